// Characters to and from UTF-8.
#pragma once

#include <stdbool.h>

enum { UTF8_LONGEST = 4, UTF8_REPLACEMENT = 0xfffd };

// Returns the character at `*text` and steps past it. A stray byte reads as UTF8_REPLACEMENT.
int utf8_next(const char **text);

// Writes at most UTF8_LONGEST bytes, with no terminator, and returns how many.
int utf8_encode(int character, char *bytes);

// Whether this byte is the second or a later one of its character.
static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}
