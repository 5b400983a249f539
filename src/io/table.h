// Tables, as spreadsheets and people save them, read into an array of structs.
//
// Cells may be parted by commas, semicolons, tabs or spaces, and be quoted or have decimal commas.
// Titles, comments and empty rows are passed over. Columns are found by their headings, which
// may stand in a comment; with no headings they are in the order of the fields, and a first
// column that could be row numbers is refused.
#pragma once

#include "io/field.h"
#include "io/text.h"

typedef struct TableFormat {
    const Field *fields;
    int field_count;
    size_t row_size;
    const void *defaults;      // What a row holds where an optional cell is missing. NULL: zeros.
    int max_rows;              // 0: only the text's limits.
    bool drop_repeated_rows;   // A row with the same cells as the one above it.
    bool ignore_other_columns; // Otherwise only a column of notes may be unknown.
    const Field *unused;       // Its name and aliases are columns to pass over, or it is NULL.
    const char *option;        // A column of this name is refused, since only --OPTION is read.
} TableFormat;

typedef struct Table {
    void *rows;                  // `count` structs.
    int count;                   // May be 0.
    IntArray lines;              // The line number of each row.
    bool has_column[MAX_FIELDS]; // By field.
} Table;

// On failure there is nothing to free.
bool table_read(Table *table, const Text *text, const TableFormat *format, Error *error);

// Whether headings name every column that the format needs.
bool table_has_headings(const Text *text, const TableFormat *format);

void table_free(Table *table);

// Writes the headings and the rows, parted by commas.
void table_write(FILE *file, const TableFormat *format, const void *rows, int count);
