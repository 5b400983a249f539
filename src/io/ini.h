// INI files: `[kind name]` headings over `key = value` lines.
//
// Lines may be indented. # and ; start a comment at the start of a line or after a space; a value
// in double quotes may hold them, and "" inside it is one quote.
#pragma once

#include "io/field.h"
#include "io/text.h"

typedef struct IniEntry {
    char *key, *value;
    int line;
} IniEntry;

typedef ARRAY(IniEntry) IniEntries;

typedef struct IniSection {
    const char *file; // For messages.
    char *kind;       // The heading's first word; "" for keys above the first heading.
    char *name;       // The rest of the heading, or "".
    int line;
    IniEntries entries;
} IniSection;

typedef struct Ini {
    char *file;
    ARRAY(IniSection) sections;
    IniEntries titles; // Plain lines above the first heading: the first word, and the rest.
} Ini;

// On failure there is nothing to free.
bool ini_read(Ini *ini, const Text *text, Error *error);

void ini_free(Ini *ini);

// NULL where the section lacks the key.
const IniEntry *ini_find(const IniSection *section, const char *key);

// The line of a key, or else of its section's heading.
int ini_line_of(const IniSection *section, const char *key);

// Sets the members of `record` that the section gives. Refuses an unknown key, a bad value, a
// key given two different values, and a missing key that is not optional.
bool ini_read_fields(const IniSection *section, const Field *fields, int count, void *record,
                     Error *error);

// Refuses a title that reads as one of these keys and its value, with the = left out.
bool ini_check_titles(const Ini *ini, const Field *fields, int count, Error *error);

// `name` may be "".
void ini_write_heading(FILE *file, const char *kind, const char *name);

// Quotes the value where it must.
void ini_write_entry(FILE *file, const char *key, const char *value);

// Leaves out each optional field that is the same in `defaults`, which may be NULL.
void ini_write_fields(FILE *file, const Field *fields, int count, const void *record,
                      const void *defaults);
