// Numbers and names as text for files.
#pragma once

#include <stdio.h>

enum { NUMBER_TEXT_SIZE = 32 };

// Few digits, yet enough to read back to the same bits. Both return the text's length.
int print_float(char text[NUMBER_TEXT_SIZE], float value);
int print_double(char text[NUMBER_TEXT_SIZE], double value);

// Writes a CSV cell that a spreadsheet shows as text and never runs as a formula.
void print_text_cell(FILE *file, const char *text);

// The text that print_text_cell was given, from the cell's contents.
const char *text_of_cell(const char *cell);

// Writes a comma before each number.
void print_float_cells(FILE *file, const float *values, int count);
