// Reads a text a line of words at a time, and names the line in every error.
#pragma once

#include "io/text/text.h"

// Set `text`, and leave the rest zeroed. The text itself is not changed.
typedef struct Words {
    const Text *text;
    int line; // The number of the line at hand.
    ARRAY(char *) words;
    ARRAY(char) storage;
} Words;

// Moves to the next line that is not blank. False at the end of the text.
bool words_next(Words *words);

// The same, but the end is an error: "the file ends where WANTED should be".
bool words_require(Words *words, const char *wanted, Error *error);

// Whether the line has a word at this index that is `name`, in any case.
bool words_match(const Words *words, int index, const char *name);

// These read one word, which `what` names in messages, and check that it is from low to high.
bool words_integer(const Words *words, int index, const char *what, int low, int high, int *value,
                   Error *error);
bool words_coordinate(const Words *words, int index, const char *what, float *value, Error *error);

// Refuses a line with more than `count` words before any remark.
bool words_end_at(const Words *words, int count, Error *error);

// Returns false, with the file and line before the cause.
bool words_refuse(const Words *words, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

void words_free(Words *words);
