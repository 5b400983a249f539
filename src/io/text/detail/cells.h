// Cuts one line of a table into its cells, with libcsv.
#pragma once

#include "base/array.h"

#include <stdbool.h>

// Any run of spaces and tabs.
#define SEPARATOR_BLANKS ' '

// Zeroed, it is ready; it may be used again for each line.
typedef struct Cells {
    ARRAY(char) line; // A working copy.
    ARRAY(char) text; // Each cell and its terminator.
    IntArray starts;  // Into `text`. Empty cells at the end of the line are left out.
} Cells;

// Returns false where a double quote is left open or stands inside an unquoted cell.
bool cells_split(Cells *cells, const char *line, char separator);

void cells_free(Cells *cells);

static inline int cells_count(const Cells *cells) {
    return cells->starts.count;
}

// "" past the last cell.
static inline char *cells_at(const Cells *cells, int index) {
    int last_terminator = cells->text.count - 1;
    return cells->text.items +
           (index < cells_count(cells) ? cells->starts.items[index] : last_terminator);
}

int cells_count_filled(const Cells *cells);
int cells_count_numbers(const Cells *cells);
