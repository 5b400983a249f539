// Reads, checks and prints the members of a struct, by their Fields.
#include "io/field.h"

#include "io/parse.h"
#include "io/text.h"

#include <assert.h>
#include <float.h>

enum { MAX_NUMBERS = 16 }; // In one field.

#define RADIANS_PER_DEGREE (M_PI / 180)

static int count_numbers(const Field *field) {
    return (int)(field->size / (field->type == FIELD_DOUBLE ? sizeof(double) : sizeof(float)));
}

// ---- Parsing

static bool check_range(const Field *field, double value, Error *error) {
    bool is_limited = field->low != 0 || field->high != 0;
    // A limit such as 0.1 must admit the float nearest to it, on whichever side that falls.
    double slack = field->type == FIELD_FLOAT ? (double)FLT_EPSILON * fabs(value) : 0;
    if (is_limited && (value + slack < field->low || value - slack > field->high)) {
        return error_set(error, "%.9g is out of range: it must be from %.9g to %.9g%s%s", value,
                         field->low, field->high, field->unit != NULL ? " " : "",
                         field->unit != NULL ? field->unit : "");
    }
    if (field->type != FIELD_DOUBLE && fabs(value) > (double)FLT_MAX) {
        return error_set(error, "%g is too large", value);
    }
    return true;
}

static bool parse_numbers(const Field *field, const char *text, void *member, Error *error) {
    double numbers[MAX_NUMBERS];
    int count = count_numbers(field);
    assert(count >= 1 && count <= MAX_NUMBERS);
    bool is_valid =
        count == 1 ? parse_number(text, numbers, error) : parse_vector(text, numbers, count, error);
    for (int i = 0; is_valid && i < count; i++) {
        is_valid = check_range(field, numbers[i], error);
    }
    for (int i = 0; is_valid && i < count; i++) {
        if (field->type == FIELD_DOUBLE) {
            ((double *)member)[i] = numbers[i];
        } else {
            double scale = field->type == FIELD_ANGLE ? RADIANS_PER_DEGREE : 1;
            ((float *)member)[i] = (float)(numbers[i] * scale);
        }
    }
    return is_valid;
}

static bool parse_place(const Field *field, const char *text, Vec3 *member, Error *error) {
    double plan[2];
    Error ignored;
    if (!parse_vector(text, plan, COUNT_OF(plan), &ignored)) {
        return parse_numbers(field, text, member, error);
    }
    if (!check_range(field, plan[0], error) || !check_range(field, plan[1], error)) {
        return false;
    }
    *member = (Vec3){(float)plan[0], 0, (float)plan[1]};
    return true;
}

static bool parse_whole_number(const Field *field, const char *text, int *member, Error *error) {
    int value = 0;
    if (!parse_integer(text, &value, error) || !check_range(field, value, error)) {
        return false;
    }
    *member = value;
    return true;
}

static bool parse_text(const Field *field, const char *text, char *member, Error *error) {
    char *copy = NEW(char, field->size); // The member keeps its value on failure.
    bool fits = text_copy(copy, field->size, text);
    if (fits) {
        memcpy(member, copy, field->size);
    }
    free(copy);
    return fits || error_set(error, "longer than the limit of %zu bytes", field->size - 1);
}

static bool parse_member(const Field *field, const char *text, void *member, Error *error) {
    switch (field->type) {
    case FIELD_INTEGER:
        return parse_whole_number(field, text, member, error);
    case FIELD_BOOLEAN:
        return parse_boolean(text, member, error);
    case FIELD_CHOICE:
        return parse_choice(text, field->choices, member, error);
    case FIELD_TEXT:
        return parse_text(field, text, member, error);
    case FIELD_COLOUR:
        return parse_colour(text, member, error);
    case FIELD_PLACE:
        return parse_place(field, text, member, error);
    default:
        return parse_numbers(field, text, member, error);
    }
}

bool field_parse(const Field *field, const char *text, void *record, Error *error) {
    return parse_member(field, text, (char *)record + field->offset, error) ||
           error_set(error, "%s: %s", field->name, error->message);
}

// ---- Printing

// The fewest digits of degrees that give back the same radians.
static void print_angle(char text[NUMBER_TEXT_SIZE], float radians) {
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, (double)radians / RADIANS_PER_DEGREE);
        if ((float)(strtod(text, NULL) * RADIANS_PER_DEGREE) == radians) {
            return;
        }
    }
}

static void print_numbers(const Field *field, const void *member, char *text) {
    for (int i = 0; i < count_numbers(field); i++) {
        if (i > 0) {
            *text++ = ' ';
        }
        if (field->type == FIELD_DOUBLE) {
            print_double(text, ((const double *)member)[i]);
        } else if (field->type == FIELD_ANGLE) {
            print_angle(text, ((const float *)member)[i]);
        } else {
            print_float(text, ((const float *)member)[i]);
        }
        text += strlen(text);
    }
}

static void print_place(const Vec3 *place, char *text) {
    Vec2 plan = vec3_to_plan(*place);
    if (place->y == 0) {
        print_numbers(&(Field){.size = sizeof plan}, &plan, text);
    } else {
        print_numbers(&(Field){.size = sizeof *place}, place, text);
    }
}

static unsigned channel_byte(float channel) {
    return (unsigned)roundf(clamp_float(channel, 0, 1) * 255);
}

static void print_colour(const Colour *colour, char text[FIELD_TEXT_SIZE]) {
    snprintf(text, FIELD_TEXT_SIZE, "#%02x%02x%02x", channel_byte(colour->r),
             channel_byte(colour->g), channel_byte(colour->b));
}

void field_print(const Field *field, const void *record, char text[FIELD_TEXT_SIZE]) {
    const void *member = (const char *)record + field->offset;
    switch (field->type) {
    case FIELD_INTEGER:
        snprintf(text, FIELD_TEXT_SIZE, "%d", *(const int *)member);
        break;
    case FIELD_BOOLEAN:
        text_copy(text, FIELD_TEXT_SIZE, *(const bool *)member ? "yes" : "no");
        break;
    case FIELD_CHOICE:
        text_copy(text, FIELD_TEXT_SIZE, field->choices[*(const int *)member]);
        break;
    case FIELD_TEXT:
        text_copy(text, FIELD_TEXT_SIZE, member);
        break;
    case FIELD_COLOUR:
        print_colour(member, text);
        break;
    case FIELD_PLACE:
        print_place(member, text);
        break;
    default:
        print_numbers(field, member, text);
    }
}

bool field_is_equal(const Field *field, const void *record, const void *other_record) {
    const char *a = (const char *)record + field->offset;
    const char *b = (const char *)other_record + field->offset;
    return (field->type == FIELD_TEXT ? strcmp(a, b) : memcmp(a, b, field->size)) == 0;
}

// ---- Finding a field by its name

static bool has_alias(const Field *field, const char *name) {
    for (const char *at = field->aliases; at != NULL && *at != '\0'; at += strspn(at, "|")) {
        char alias[FIELD_TEXT_SIZE];
        size_t length = strcspn(at, "|");
        memcpy(alias, at, length);
        alias[length] = '\0';
        if (names_match(name, alias)) {
            return true;
        }
        at += length;
    }
    return false;
}

int fields_find(const Field *fields, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        if (strcmp(name, fields[i].name) == 0) {
            return i;
        }
    }
    for (int i = 0; i < count; i++) {
        if (names_match(name, fields[i].name) || has_alias(&fields[i], name)) {
            return i;
        }
    }
    return -1;
}

bool fields_refuse(const Field *fields, int count, const char *what, const char *name,
                   Error *error) {
    const char *names[MAX_FIELDS] = {0};
    assert(count <= MAX_FIELDS);
    for (int i = 0; i < count; i++) {
        names[i] = fields[i].name;
    }
    return names_refuse(what, name, names, count, error);
}
