#include "io/text/detail/comments.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static bool is_failed_formula(const char *cell) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                         "#NUM!", "#NULL!",  "#SPILL!", "#CALC!", "#ERROR!"};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        if (strncmp(cell, errors[i], strlen(errors[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool starts_value(const char *mark) {
    const size_t colour_digits = 6;
    return mark[0] == '#' && (isdigit((unsigned char)mark[1]) ||
                              strspn(mark + 1, "0123456789abcdefABCDEF") == colour_digits);
}

void comment_cut(char *line, const char *marks) {
    bool is_quoted = false;
    for (char *at = line; *at != '\0'; at++) {
        if (*at == '"') {
            is_quoted = !is_quoted && strchr(at + 1, '"') != NULL;
        } else if (!is_quoted && at > line && isblank((unsigned char)at[-1]) &&
                   strchr(marks, *at) != NULL && !starts_value(at) && !is_failed_formula(at)) {
            *at = '\0';
            return;
        }
    }
}
