// The first step of every reader: a UTF-8 file, with or without a byte-order mark and with any line
// ends, becomes lines with no control characters but tabs and the marks of text_check_utf8.
#pragma once

#include "base/array.h"
#include "base/error.h"

enum {
    TEXT_SIZE_LIMIT = 64 << 20, // bytes
    TEXT_LINE_LENGTH_LIMIT = 64 << 10,
    TEXT_LINE_COUNT_LIMIT = 4000000,
};

typedef struct Text {
    char *name;          // What messages call it: the path as the user gave it.
    ARRAY(char *) lines; // Without their ends. Line number n is lines.items[n - 1].
    char *storage;
} Text;

// Reads a whole ordinary file of at most `limit` bytes; a folder, pipe or device is refused.
// The bytes start empty, and stay so on failure.
bool file_read(ByteArray *bytes, const char *path, int limit, Error *error);

// On failure there is nothing to free.
bool text_load(Text *text, const char *path, Error *error);
bool text_from_bytes(Text *text, const char *name, const void *bytes, size_t size, Error *error);

void text_free(Text *text);

// A byte that is not UTF-8 leaves a mark in its line, since it does no harm in a comment or a
// title. A reader calls this on each part of a line that it uses, and adds the file and line.
bool text_check_utf8(const char *part, Error *error);

// Cuts the spaces and tabs from both ends, in place, and returns the new start.
char *text_trim(char *line);

// Cuts a line in place at spaces and tabs. Returns how many words it has, and stores the first
// `capacity` of them.
int text_split_words(char *line, char **words, int capacity);

// Copies as many whole characters as fit in `size` bytes, and says whether that was all. A byte
// that is not UTF-8 becomes U+FFFD, and a control character becomes a space.
bool text_copy(char *to, size_t size, const char *from);
