#include "io/parse.h"
#include "io/text.h"
#include "support/test.h"

#include <unistd.h>

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

TEST(every_line_end_gives_the_same_lines) {
    static const struct {
        const char *bytes;
        size_t size;
    } forms[] = {
        BYTES("\xc3\xa9\n\xe2\x82\xac\n"),
        BYTES("\xef\xbb\xbf\xc3\xa9\r\n\xe2\x82\xac"),
        BYTES("\xc3\xa9\r\xe2\x82\xac\r"),
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        Text text;
        Error error;
        ck_assert(text_from_bytes(&text, "a", forms[i].bytes, forms[i].size, &error));
        ck_assert_int_eq(text.lines.count, 2);
        ck_assert_str_eq(text.lines.items[0], "é");
        ck_assert_str_eq(text.lines.items[1], "€");
        text_free(&text);
    }
}

TEST(what_is_not_text_or_past_a_limit_is_refused) {
    Text text;
    Error error;
    ck_assert(!text_from_bytes(&text, "a", "abc\nPK\0\0\1", 9, &error));
    ASSERT_CONTAINS(error.message, "a:2: this is not UTF-8 text");
    ck_assert(!text_from_bytes(&text, "a", "\xff\xfex\0\n\0", 6, &error));
    ASSERT_CONTAINS(error.message, "a:1: this is not UTF-8 text; save the file as UTF-8");
    ck_assert(!text_load(&text, ".", &error));
    ASSERT_CONTAINS(error.message, "not a file");

    static char line[MAX_TEXT_LINE_LENGTH + 1];
    memset(line, 'x', sizeof line);
    ck_assert(!text_from_bytes(&text, "a", line, sizeof line, &error));
    ASSERT_CONTAINS(error.message, "a:1: the line is longer than the limit");

    const char *huge = test_scratch_file("huge", "");
    ck_assert_int_eq(truncate(huge, MAX_TEXT_FILE_SIZE + 1), 0);
    ck_assert(!text_load(&text, huge, &error));
    ASSERT_CONTAINS(error.message, "limit of 64 MB");
}

TEST(a_copy_never_cuts_a_character_in_two) {
    char copy[4];
    ck_assert(!text_copy(copy, sizeof copy, "a\né"));
    ck_assert_str_eq(copy, "a ");
}

TEST(a_copy_guesses_no_encoding) {
    char copy[16];
    ck_assert(text_copy(copy, sizeof copy, "caf\xe9"));
    ck_assert_str_eq(copy, "caf\ufffd");
}

PROPERTY(a_stray_byte_marks_its_own_line_and_no_other, 20) {
    Random random = random_seeded(SEED);
    char bytes[] = "é a b\né a b\né a b\n";
    int stray_line = random_below(&random, 3);
    bytes[stray_line * 7 + 2 + random_below(&random, 4)] =
        (char)(0x80 + random_below(&random, 0x80));
    Text text;
    Error error;
    ck_assert(text_from_bytes(&text, "a", bytes, strlen(bytes), &error));
    ck_assert_int_eq(text.lines.count, 3);
    for (int i = 0; i < 3; i++) {
        ck_assert(text_check_utf8(text.lines.items[i], &error) == (i != stray_line));
    }
    text_free(&text);
}

TEST(numbers_are_read_as_people_write_them) {
    static const char *const same[] = {"-1234.5",  " -1234,5 ",  "-1,234.5",
                                       "-1.234,5", "-1.2345E+3", "\u22121234.5"};
    static const char *const refused[] = {"", "1,234", "nan", "inf", "0x10", "1e999", "2 kg", "-"};
    double number = 0;
    Error error;
    for (int i = 0; i < COUNT_OF(same); i++) {
        ASSERT_THAT(parse_number(same[i], &number, &error) && number == -1234.5, "%s", same[i]);
    }
    for (int i = 0; i < COUNT_OF(refused); i++) {
        ASSERT_THAT(!parse_number(refused[i], &number, &error), "%s passed", refused[i]);
    }
}

TEST(vectors_are_read_with_any_separator) {
    static const char *const same[] = {"1.5 2 0",   "1.5,2,0",   "1.5, 2, 0",    "1,5 2 0",
                                       "1,5; 2; 0", "1,5, 2, 0", "[1.5 , 2 , 0]"};
    for (int i = 0; i < COUNT_OF(same); i++) {
        double v[3];
        Error error;
        ASSERT_THAT(parse_vector(same[i], v, 3, &error) && v[0] == 1.5 && v[1] == 2 && v[2] == 0,
                    "%s", same[i]);
    }
}
