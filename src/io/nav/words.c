#include "io/nav/words.h"

#include "hover/nav.h"
#include "io/text/names.h"
#include "io/text/parse.h"

#include <stdarg.h>
#include <stdio.h>

bool words_next(Words *words) {
    words->words.count = 0;
    while (words->words.count == 0 && words->line < words->text->lines.count) {
        const char *line = words->text->lines.items[words->line++];
        int size = (int)strlen(line) + 1;
        ARRAY_RESIZE(&words->storage, size);
        COPY_ITEMS(words->storage.items, line, size);
        ARRAY_RESERVE(&words->words, size);
        words->words.count = text_split_words(words->storage.items, words->words.items, size);
    }
    return words->words.count > 0;
}

bool words_require(Words *words, const char *wanted, Error *error) {
    return words_next(words) ||
           words_refuse(words, error, "the file ends where %s should be", wanted);
}

bool words_match(const Words *words, int index, const char *name) {
    return index < words->words.count && names_match(words->words.items[index], name);
}

static bool has_word(const Words *words, int index, const char *what, Error *error) {
    return index < words->words.count || words_refuse(words, error, "the line has no %s", what);
}

bool words_integer(const Words *words, int index, const char *what, int low, int high, int *value,
                   Error *error) {
    if (!has_word(words, index, what, error)) {
        return false;
    }
    if (!parse_integer(words->words.items[index], value, error)) {
        return words_refuse(words, error, "%s: %s", what, error->message);
    }
    return (*value >= low && *value <= high) ||
           words_refuse(words, error, "%s is %d, but must be from %d to %d", what, *value, low,
                        high);
}

bool words_coordinate(const Words *words, int index, const char *what, float *value, Error *error) {
    double number = 0;
    if (!has_word(words, index, what, error)) {
        return false;
    }
    if (!parse_number(words->words.items[index], &number, error)) {
        return words_refuse(words, error, "%s: %s", what, error->message);
    }
    if (fabs(number) > NAV_RANGE) {
        return words_refuse(words, error, "%s is %g, but must be from %d to %d", what, number,
                            -NAV_RANGE, NAV_RANGE);
    }
    *value = (float)number;
    return true;
}

bool words_end_at(const Words *words, int count, Error *error) {
    return words->words.count <= count || strchr("#;", words->words.items[count][0]) != NULL ||
           words_refuse(words, error, "the line should end before \"%.40s\"",
                        words->words.items[count]);
}

bool words_refuse(const Words *words, Error *error, const char *format, ...) {
    if (words->line > 0 && !text_check_utf8(words->text->lines.items[words->line - 1], error)) {
        return error_at(error, words->text->name, words->line, "%s", error->message);
    }
    char cause[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return error_at(error, words->text->name, words->line, "%s", cause);
}

void words_free(Words *words) {
    ARRAY_FREE(&words->words);
    ARRAY_FREE(&words->storage);
}
