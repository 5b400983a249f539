#include "io/text/version.h"

#include "io/text/names.h"
#include "io/text/parse.h"

enum { LINES_SEARCHED = 5, STAMP_WORDS = 4, STAMP_SIZE = 128 };

void version_write(FILE *file, FileVersion version) {
    fprintf(file, "# hover %s format %d\n", version.kind, version.number);
}

static bool check_line(const char *line, FileVersion newest, Error *error) {
    // A spreadsheet may have quoted the comment, and padded its row with empty cells.
    char stamp[STAMP_SIZE];
    text_copy(stamp, sizeof stamp, line + strspn(line, "\"# \t"));
    stamp[strcspn(stamp, "\",;")] = '\0';
    char *words[STAMP_WORDS];
    int number = 0;
    if (text_split_words(stamp, words, STAMP_WORDS) != STAMP_WORDS ||
        !names_match(words[0], "hover") || !names_match(words[2], "format") ||
        !parse_integer(words[3], &number, error)) {
        return true;
    }
    if (!names_match(words[1], newest.kind)) {
        return error_set(error, "this is a %s file, not a %s file", words[1], newest.kind);
    }
    return number <= newest.number ||
           error_set(error, "%s format %d needs a newer Hover; this one reads up to format %d",
                     newest.kind, number, newest.number);
}

bool version_check(const Text *text, FileVersion newest, Error *error) {
    for (int i = 0; i < min_int(text->lines.count, LINES_SEARCHED); i++) {
        if (!check_line(text->lines.items[i], newest, error)) {
            return error_at(error, text->name, i + 1, "%s", error->message);
        }
    }
    return true;
}
