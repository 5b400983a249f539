#include "base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

// A message quotes users' text, and a terminal would obey any control character in it.
static void disarm_controls(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at != '\0'; at++) {
        bool starts_utf8_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f;
        if (starts_utf8_control) {
            at[0] = at[1] = '?';
        } else if (iscntrl(*at)) {
            *at = '?';
        }
    }
}

bool error_set(Error *error, const char *format, ...) {
    Error formatted;
    va_list values;
    va_start(values, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, values);
    va_end(values);
    disarm_controls(formatted.message);
    *error = formatted;
    return false;
}

bool error_at(Error *error, const char *file, int line, const char *format, ...) {
    char cause[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return line > 0 ? error_set(error, "%s:%d: %s", file, line, cause)
                    : error_set(error, "%s: %s", file, cause);
}
