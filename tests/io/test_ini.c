#include "io/ini.h"
#include "io/text.h"
#include "support/test.h"

typedef struct Lamp {
    Vec3 place;
    float tilt;
    bool is_lit;
    Colour colour;
    char label[400];
} Lamp;

static const Field FIELDS[] = {
    {"place", FIELD_FLOAT, MEMBER(Lamp, place)},
    {"tilt", FIELD_ANGLE, MEMBER(Lamp, tilt), -90, 90, .optional = true},
    {"lit", FIELD_BOOLEAN, MEMBER(Lamp, is_lit), .optional = true},
    {"colour", FIELD_COLOUR, MEMBER(Lamp, colour), .optional = true},
    {"label", FIELD_TEXT, MEMBER(Lamp, label), .optional = true},
};

static bool read_lamp(Lamp *lamp, const char *contents, Error *error) {
    *lamp = (Lamp){0};
    Ini ini = {0};
    Text text;
    bool is_read = text_load(&text, test_scratch_file("lamp.ini", contents), error) &&
                   ini_read(&ini, &text, error) &&
                   ini_check_titles(&ini, FIELDS, COUNT_OF(FIELDS), error) &&
                   ini_read_fields(&ini.sections.items[0], FIELDS, COUNT_OF(FIELDS), lamp, error);
    text_free(&text);
    ini_free(&ini);
    return is_read;
}

TEST(keys_may_be_indented_commented_and_in_any_case) {
    Lamp lamp;
    Error error;
    ASSERT_THAT(read_lamp(&lamp,
                          "; a lamp\n [Lamp by the door] # here\nPLACE = (1,5 2 -3) ; m\n"
                          "    tilt: 30\n\tLit = ON\ncolour = #ff0000 # red\nlabel = lamp #2\n",
                          &error),
                "%s", error.message);
    ASSERT_VEC3_NEAR(lamp.place, (Vec3){1.5F, 2, -3}, 0);
    ASSERT_NEAR(lamp.tilt, M_PI / 6, 1e-7);
    ck_assert(lamp.is_lit && lamp.colour.r == 1 && lamp.colour.g == 0);
    ck_assert_str_eq(lamp.label, "lamp #2");
}

TEST(titles_and_comments_may_hold_any_bytes) {
    Lamp lamp;
    Error error;
    ASSERT_THAT(
        read_lamp(&lamp,
                  "Lab 3\nColour test\nCaf\xe9\n# \xd2\xf0\n[lamp]\nplace = 1 2 3 ; 20\xb0\n",
                  &error),
        "%s", error.message);
    ASSERT_VEC3_NEAR(lamp.place, (Vec3){1, 2, 3}, 0);
}

TEST(a_fault_names_its_line_and_cause) {
    static const char *const faults[][2] = {
        {"[lamp]\nplcae = 1 2 3\n", ":2: unknown key \"plcae\"; did you mean \"place\"?"},
        {"[lamp]\nplace = 1,5 2\n", ":2: place: \"1,5 2\" is not 3 numbers"},
        {"[lamp]\nlit = yes\n", ":1: this [lamp] needs the key \"place\""},
        {"[lamp]\nlit = yes\nlit = no\n", ":3: lit was given another value on line 2"},
        {"[lamp]\nplace 1 2 3\nlit = no\n", ":2: expected \"key = value\""},
        {"\n[lamp\n", ":2: a heading must end with ]"},
        {"wind 0 0 0\n[lamp]\nplace = 1 2 3\n", ":1: expected \"key = value\""},
        {"time step 0.01\n[lamp]\nplace = 1 2 3\n", ":1: expected \"key = value\""},
        {"world]\n[lamp]\nplace = 1 2 3\n", ":1: expected \"key = value\""},
        {"Lit yes\n[lamp]\nplace = 1 2 3\n", ":1: write \"lit = yes\" under its [heading]"},
        {"[lamp]\nlabel = \xd2\xf0\n", ":2: this is not UTF-8 text; save the file as UTF-8"},
        {"[lamp \xd2\xf0]\n", ":1: this is not UTF-8 text"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        Lamp lamp;
        Error error;
        ck_assert(!read_lamp(&lamp, faults[i][0], &error));
        ASSERT_CONTAINS(error.message, faults[i][1]);
    }
}

PROPERTY(what_is_written_reads_back_to_the_bit, 10) {
    Random random = random_seeded(SEED);
    Lamp lamp = {.colour = colour_from_hex(0x12abef)};
    lamp.place = random_in_ball(&random, 1000);
    lamp.tilt = random_between(&random, -1, 1);
    for (int i = 0; i < 300; i++) {
        lamp.label[i] = " #;\"=[]a1"[random_below(&random, 9)];
    }
    char contents[2048] = "";
    FILE *file = fmemopen(contents, sizeof contents, "w");
    ini_write_heading(file, "lamp", lamp.label);
    ini_write_fields(file, FIELDS, COUNT_OF(FIELDS), &lamp, NULL);
    fclose(file);

    Lamp again;
    Error error;
    ASSERT_THAT(read_lamp(&again, contents, &error), "%s", error.message);
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        ASSERT_THAT(field_is_equal(&FIELDS[i], &lamp, &again), "%s changed", FIELDS[i].name);
    }
}

TEST(a_newer_version_or_another_kind_is_refused) {
    const char stamp[] = "\"# hover lamp format 2\",,\n";
    Text text;
    Error error;
    ck_assert(text_from_bytes(&text, "a", stamp, strlen(stamp), &error));
    ck_assert(version_check(&text, (FileVersion){"lamp", 2}, &error));
    ck_assert(!version_check(&text, (FileVersion){"lamp", 1}, &error));
    ASSERT_CONTAINS(error.message, "a:1: lamp format 2 needs a newer Hover");
    ck_assert(!version_check(&text, (FileVersion){"scene", 2}, &error));
    text_free(&text);
}
