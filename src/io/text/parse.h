// Single values from text. An error holds the cause alone: the caller adds the file and line with
//
//     error_at(error, file, line, "%s", error->message)
#pragma once

#include "base/colour.h"
#include "base/error.h"

// A finite decimal number, with a decimal point or comma. "1,234" could be either, and is refused.
bool parse_number(const char *text, double *number, Error *error);

// Whether this is a number with only a comma or point before three last digits, such as "1,234".
bool parse_might_be_thousands(const char *text, char mark);

// With a decimal point or a decimal comma, even one that could mark thousands.
bool parse_is_number(const char *text);

bool parse_integer(const char *text, int *integer, Error *error);

// Exactly `count` numbers parted by spaces, commas or semicolons, in brackets or not.
bool parse_vector(const char *text, double *numbers, int count, Error *error);

// yes or no, true or false, on or off, 1 or 0.
bool parse_boolean(const char *text, bool *value, Error *error);

// The index of a name in a list that ends with NULL.
bool parse_choice(const char *text, const char *const *choices, int *index, Error *error);

// Six hexadecimal digits, with or without #, or a plain name such as "orange".
bool parse_colour(const char *text, Colour *colour, Error *error);
