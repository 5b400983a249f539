#include "base/error.h"
#include "support/test.h"

TEST(a_message_names_the_file_and_line_and_disarms_escapes) {
    Error error;
    ck_assert(!error_at(&error, "a.csv", 8, "\"%s\" is no number", "\x1b[2Jé"));
    ck_assert_str_eq(error.message, "a.csv:8: \"?[2Jé\" is no number");
}
