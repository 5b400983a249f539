// The text layer: encodings, INI files, tables, version lines and every type of value.
#include "io/text.h"

#include "fuzz/fuzz.h"
#include "io/ini.h"
#include "io/parse.h"
#include "io/table.h"

typedef struct Sample {
    char name[32];
    float mass;
    Vec3 position;
    double origin;
    float bank;
    int laps;
    bool sleep;
    int shape;
    Colour colour;
} Sample;

static const char *const SHAPES[] = {"box", "sphere", NULL};

static const Field FIELDS[] = {
    {"name", FIELD_TEXT, MEMBER(Sample, name)},
    {"mass_kg", FIELD_FLOAT, MEMBER(Sample, mass), .aliases = "mass|x_m"},
    {"position", FIELD_FLOAT, MEMBER(Sample, position), .optional = true},
    {"origin", FIELD_DOUBLE, MEMBER(Sample, origin), .optional = true},
    {"bank_deg", FIELD_ANGLE, MEMBER(Sample, bank), -90, 90, .optional = true},
    {"laps", FIELD_INTEGER, MEMBER(Sample, laps), .optional = true},
    {"sleep", FIELD_BOOLEAN, MEMBER(Sample, sleep), .optional = true},
    {"shape", FIELD_CHOICE, MEMBER(Sample, shape), .choices = SHAPES, .optional = true},
    {"colour", FIELD_COLOUR, MEMBER(Sample, colour), .optional = true},
};

static bool rewrite_ini(const Text *text, FILE *file, const void *format, Error *error) {
    (void)format;
    Ini ini;
    if (!ini_read(&ini, text, error)) {
        return false;
    }
    for (int i = 0; i < ini.sections.count; i++) {
        const IniSection *section = &ini.sections.items[i];
        Sample sample = {0};
        if (fuzz_check_outcome(ini_read_fields(section, FIELDS, COUNT_OF(FIELDS), &sample, error),
                               error)) {
            ini_write_heading(file, "body", "");
            ini_write_fields(file, FIELDS, COUNT_OF(FIELDS), &sample, NULL);
        }
    }
    ini_free(&ini);
    return true;
}

static void read_table(const Text *text, bool is_lenient) {
    const TableFormat format = {FIELDS, COUNT_OF(FIELDS), sizeof(Sample),
                                .drop_repeated_rows = is_lenient,
                                .ignore_other_columns = is_lenient};
    Table table;
    Error error = {0};
    if (fuzz_check_outcome(table_read(&table, text, &format, &error), &error)) {
        table_free(&table);
    }
}

// A value that is printed reads back the same.
static void read_as_each_type(const char *value) {
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        Sample sample = {0};
        Sample again = {0};
        Error error = {0};
        char printed[FIELD_TEXT_SIZE];
        if (field_parse(&FIELDS[i], value, &sample, &error)) {
            field_print(&FIELDS[i], &sample, printed);
            REQUIRE(field_parse(&FIELDS[i], printed, &again, &error), error.message);
            REQUIRE(field_is_equal(&FIELDS[i], &sample, &again), printed);
        }
    }
    names_nearest(value, SHAPES, COUNT_OF(SHAPES) - 1);
}

void fuzz_input(const unsigned char *bytes, size_t size) {
    Text text;
    if (!fuzz_text(&text, bytes, size)) {
        return;
    }
    Error error = {0};
    fuzz_check_outcome(version_check(&text, (FileVersion){"scene", 1}, &error), &error);
    fuzz_round_trip(&text, rewrite_ini, NULL);
    read_table(&text, false);
    read_table(&text, true);
    if (text.lines.count > 0) {
        read_as_each_type(text.lines.items[0]);
    }
    text_free(&text);
}
