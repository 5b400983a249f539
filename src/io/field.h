// Describes the members of a struct, so that one table of Fields reads it from a file, checks
// it and writes it back:
//
//     static const Field CRAFT_FIELDS[] = {
//         {"name", FIELD_TEXT, MEMBER(Craft, name)},
//         {"mass_kg", FIELD_FLOAT, MEMBER(Craft, mass), .low = 1, .high = 1e4, .aliases = "mass"},
//         {"grip", FIELD_CHOICE, MEMBER(Craft, grip), .choices = GRIP_NAMES, .optional = true},
//     };
#pragma once

#include "base/colour.h"
#include "base/error.h"

#include <stddef.h>

#define MEMBER(Type, member) offsetof(Type, member), sizeof(((Type *)0)->member)

enum {
    MAX_FIELDS = 64,        // In one struct.
    FIELD_TEXT_SIZE = 1024, // Holds any value as text.
};

typedef enum FieldType {
    FIELD_FLOAT,   // A float, or several, such as a Vec3: the member's size says how many.
    FIELD_DOUBLE,  // Likewise for doubles.
    FIELD_ANGLE,   // A float in radians; the text and the range are in degrees.
    FIELD_INTEGER, // int
    FIELD_BOOLEAN, // bool
    FIELD_CHOICE,  // An enum or int: the index into `choices`.
    FIELD_TEXT,    // An array of char. Longer text is refused.
    FIELD_COLOUR,  // Colour
    FIELD_PLACE,   // A Vec3: "x y z", or "x z" where y is 0.
} FieldType;

typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset, size;        // From MEMBER.
    double low, high;           // Allowed values, ends included. Both 0: any.
    const char *const *choices; // Ends with NULL.
    const char *aliases;        // Other names, parted by |.
    const char *unit;           // For messages and labels.
    bool optional;              // Where a file leaves it out, the member keeps its value.
} Field;

// Sets the member of `record`, or leaves it alone and gives the cause, with the field's name.
bool field_parse(const Field *field, const char *text, void *record, Error *error);

// Text that field_parse reads back to the same value.
void field_print(const Field *field, const void *record, char text[FIELD_TEXT_SIZE]);

bool field_is_equal(const Field *field, const void *record, const void *other_record);

// The index of the field with this name or alias, or -1.
int fields_find(const Field *fields, int count, const char *name);

// Returns false, with the nearest field's name in the message. `what` is "key" or "column".
bool fields_refuse(const Field *fields, int count, const char *what, const char *name,
                   Error *error);
