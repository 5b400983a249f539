// Works out how a table was saved: what parts its cells, which line holds the headings, and which
// column is which field.
#pragma once

#include "io/text/detail/cells.h"
#include "io/text/table.h"

// In place of a field's index.
enum { COLUMN_IGNORED = -1, COLUMN_UNNAMED = -2 };

typedef struct Layout {
    char separator;
    bool has_decimal_commas; // Some cell, such as "0,25", leaves no doubt of it.
    bool has_headings;
    int first_row;    // Index of the first line that may be a row.
    IntArray columns; // The field that each holds.
} Layout;

// Free `columns` afterwards, also on failure.
bool layout_detect(Layout *layout, const Text *text, const TableFormat *format, Error *error);

// Uses `cells` as working room.
bool layout_is_comment(const char *line, char separator, Cells *cells);
