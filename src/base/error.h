// A user's error is returned; a programmer's is asserted. A function that can fail returns false
// (or NULL) and fills in the Error that is its last parameter.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_value_at)                                                     \
    __attribute__((format(printf, format_at, first_value_at)))

enum { ERROR_MESSAGE_SIZE = 1024 };

typedef struct Error {
    char message[ERROR_MESSAGE_SIZE]; // One line, safe to print on a terminal.
} Error;

// Both return false, for `return error_set(...)`. The old message may be one of the values.
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// "FILE:LINE: cause", or "FILE: cause" where the line is 0.
bool error_at(Error *error, const char *file, int line, const char *format, ...) PRINTF_LIKE(4, 5);
