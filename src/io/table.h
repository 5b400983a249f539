// Tables, as spreadsheets and people save them, read into an array of structs.
#pragma once

#include "base/memory.h"
#include "io/field.h"
#include "io/text.h"

#include <stdbool.h>
#include <stdio.h>

// ---- Cells
// Cuts one line of a table into its cells, with libcsv.

// Any run of spaces and tabs.
#define SEPARATOR_BLANKS ' '

// Zeroed, it is ready; it may be used again for each line.
typedef struct Cells {
    ARRAY(char) line; // A working copy.
    ARRAY(char) text; // Each cell and its terminator.
    IntArray starts;  // Into `text`. Empty cells at the end of the line are left out.
} Cells;

static inline int cells_count(const Cells *cells) {
    return cells->starts.count;
}

// "" past the last cell.
static inline char *cells_at(const Cells *cells, int index) {
    int last_terminator = cells->text.count - 1;
    return cells->text.items +
           (index < cells_count(cells) ? cells->starts.items[index] : last_terminator);
}

// ---- Table
// Tables, as spreadsheets and people save them, read into an array of structs.
//
// Cells may be parted by commas, semicolons, tabs or spaces, and be quoted or have decimal commas.
// Titles, comments and empty rows are passed over. Columns are found by their headings, which
// may stand in a comment; with no headings they are in the order of the fields, and a first
// column that could be row numbers is refused.

typedef struct TableFormat {
    const Field *fields;
    int field_count;
    size_t row_size;
    const void *defaults;      // What a row holds where an optional cell is missing. NULL: zeros.
    int max_rows;              // 0: only the text's limits.
    bool drop_repeated_rows;   // A row with the same cells as the one above it.
    bool ignore_other_columns; // Otherwise only a column of notes may be unknown.
    const char *option;        // A column of this name is refused, since only --OPTION is read.
} TableFormat;

typedef struct Table {
    void *rows;                  // `count` structs.
    int count;                   // May be 0.
    IntArray lines;              // The line number of each row.
    bool has_column[MAX_FIELDS]; // By field.
} Table;

// On failure there is nothing to free.
bool table_load(Table *table, const char *path, const TableFormat *format, Error *error);
bool table_read(Table *table, const Text *text, const TableFormat *format, Error *error);

void table_free(Table *table);

// Writes the headings and the rows, parted by commas.
void table_write(FILE *file, const TableFormat *format, const void *rows, int count);

// ---- Layout
// Works out how a table was saved: what parts its cells, which line holds the headings, and which
// column is which field.

// In place of a field's index.
enum { COLUMN_IGNORED = -1, COLUMN_UNNAMED = -2 };

typedef struct TableLayout {
    char separator;
    bool has_decimal_commas; // Some cell, such as "0,25", leaves no doubt of it.
    bool has_headings;
    int first_row;    // Index of the first line that may be a row.
    IntArray columns; // The field that each holds.
} TableLayout;
