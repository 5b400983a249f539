#include "io/text/print.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// A spreadsheet runs a cell that starts with one of the first six, and our readers take # and ;
// for a comment. An apostrophe in front marks the cell as text, so it needs marking too.
static const char NEEDS_MARK[] = "=+-@\t\r#;'";

int print_float(char text[NUMBER_TEXT_SIZE], float value) {
    for (int digits = FLT_DIG;; digits++) {
        int length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, (double)value);
        if (digits == FLT_DECIMAL_DIG || (float)strtod(text, NULL) == value) {
            return length;
        }
    }
}

int print_double(char text[NUMBER_TEXT_SIZE], double value) {
    for (int digits = DBL_DIG;; digits++) {
        int length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(text, NULL) == value) {
            return length;
        }
    }
}

static bool needs_mark(const char *text) {
    char first = text[strspn(text, " ")];
    return first != '\0' && strchr(NEEDS_MARK, first) != NULL;
}

void print_text_cell(FILE *file, const char *text) {
    bool is_quoted = strpbrk(text, " ,;#\"\t\r\n") != NULL;
    fputs(is_quoted ? "\"" : "", file);
    fputs(needs_mark(text) ? "'" : "", file);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '"') {
            fputc('"', file);
        }
        fputc(*at == '\r' || *at == '\n' ? ' ' : *at, file);
    }
    fputs(is_quoted ? "\"" : "", file);
}

const char *text_of_cell(const char *cell) {
    return cell[0] == '\'' && needs_mark(cell + 1) ? cell + 1 : cell;
}

void print_float_cells(FILE *file, const float *values, int count) {
    // Traces are long, so this spends digits to spare the search for the fewest.
    for (int i = 0; i < count; i++) {
        fprintf(file, ",%.*g", FLT_DECIMAL_DIG, (double)values[i]);
    }
}
