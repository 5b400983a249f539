// Single values and names, from text and to text.
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>

// ---- Names
// Matching the names that people type: keys, headings and named values.

// Ignores case, spaces and punctuation, so that "Mass (kg)" is "mass_kg". A leading sign counts.
bool names_match(const char *a, const char *b);

// The index of the matching name, or -1.
int names_find(const char *name, const char *const *valid, int count);

// The index of the valid name that `name` is most likely a typing error for, or -1 if none is near.
int names_nearest(const char *name, const char *const *valid, int count);

// Returns false with: unknown WHAT "NAME"; did you mean "NEAREST"? With none near, it lists them.
bool names_refuse(const char *what, const char *name, const char *const *valid, int count,
                  Error *error);

// ---- Parsing values
// An error holds the cause alone: the caller adds the file and line with
//
//     error_at(error, file, line, "%s", error->message)

// A finite decimal number, with a decimal point or comma. "1,234" could be either, and is refused.
bool parse_number(const char *text, double *number, Error *error);

// Whether this is a number with only a comma or point before three last digits, such as "1,234".
bool parse_might_be_thousands(const char *text, char mark);

// With a decimal point or a decimal comma, even one that could mark thousands.
bool parse_is_number(const char *text);

bool parse_integer(const char *text, int *integer, Error *error);

// Exactly `count` numbers parted by spaces, commas or semicolons, in brackets or not.
bool parse_vector(const char *text, double *numbers, int count, Error *error);

// The same for any count of numbers, each within `limit` of 0. It adds them to the list.
bool parse_list(const char *text, double limit, FloatArray *list, Error *error);

// yes or no, true or false, on or off, 1 or 0.
bool parse_boolean(const char *text, bool *value, Error *error);

// The index of a name in a list that ends with NULL.
bool parse_choice(const char *text, const char *const *choices, int *index, Error *error);

// Six hexadecimal digits, with or without #, or a plain name such as "orange".
bool parse_colour(const char *text, Colour *colour, Error *error);

// ---- Printing values

enum { NUMBER_TEXT_SIZE = 32 };

// Few digits, yet enough to read back to the same bits. Both return the text's length.
int print_float(char text[NUMBER_TEXT_SIZE], float value);
int print_double(char text[NUMBER_TEXT_SIZE], double value);

// Writes the prefix and the text on one line, with each double quote doubled (RFC 4180).
void print_quoted_text(FILE *file, const char *prefix, const char *text, bool is_quoted);

// Writes a CSV cell that a spreadsheet shows as text and never runs as a formula.
void print_text_cell(FILE *file, const char *text);

// The text that print_text_cell was given, from the cell's contents.
const char *text_of_cell(const char *cell);

// Writes a comma before each number.
void print_float_cells(FILE *file, const float *values, int count);
