#include "io/text/table.h"

#include "io/text/detail/layout.h"
#include "io/text/parse.h"
#include "io/text/print.h"

// What the rows of a table with no headings show of its first column.
typedef struct FirstColumn {
    double last;           // In the row above.
    bool has_other_cells;  // Than whole numbers.
    bool has_fallen;       // Or stood still.
    bool has_spare_number; // Some row would still be whole without its first cell.
    bool has_required_fraction, has_spare_fraction;
} FirstColumn;

typedef struct TableReading {
    Table *table;
    const TableFormat *format;
    Layout layout;
    Cells cells;
    int capacity; // rows
    FirstColumn first;
} TableReading;

// The rest of the table says what the mark in "1,234" or "1.234" means.
static bool settle_decimal_mark(const Layout *layout, char *cell, Error *error) {
    if (layout->has_decimal_commas && parse_might_be_thousands(cell, '.')) {
        return error_set(error,
                         "among decimal commas, the point in \"%s\" could mark thousands; write "
                         "a decimal comma, or no mark",
                         cell);
    }
    if (layout->has_decimal_commas && parse_might_be_thousands(cell, ',')) {
        *strchr(cell, ',') = '.';
    }
    return true;
}

static bool read_cell(TableReading *reading, int column, void *row, Error *error) {
    const Layout *layout = &reading->layout;
    char *cell = cells_at(&reading->cells, column);
    int index = column < layout->columns.count ? layout->columns.items[column] : COLUMN_UNNAMED;
    if (index < 0) {
        bool may_skip = index == COLUMN_IGNORED || cell[0] == '\0' ||
                        (reading->format->ignore_other_columns && !layout->has_headings);
        return may_skip ||
               error_set(error, "cell %d, \"%.80s\", belongs to no column", column + 1, cell);
    }
    const Field *field = &reading->format->fields[index];
    if (cell[0] == '\0') {
        return field->optional || error_set(error, "the row has no %s", field->name);
    }
    if (!text_check_utf8(cell, error)) {
        return false;
    }
    reading->table->has_column[index] = true;
    if (field->type == FIELD_TEXT) {
        return field_parse(field, text_of_cell(cell), row, error);
    }
    return settle_decimal_mark(layout, cell, error) && field_parse(field, cell, row, error);
}

// Two tables joined end to end have the headings twice.
static bool repeats_headings(const TableReading *reading) {
    const TableFormat *format = reading->format;
    const IntArray *columns = &reading->layout.columns;
    for (int i = 0; i < columns->count; i++) {
        if (columns->items[i] >= 0 &&
            fields_find(format->fields, format->field_count, cells_at(&reading->cells, i)) !=
                columns->items[i]) {
            return false;
        }
    }
    return true;
}

static char *start_row(TableReading *reading) {
    Table *table = reading->table;
    size_t size = reading->format->row_size;
    table->rows = array_reserve(table->rows, &reading->capacity, table->count + 1, size);
    char *row = (char *)table->rows + (size_t)table->count * size;
    memset(row, 0, size);
    if (reading->format->defaults != NULL) {
        memcpy(row, reading->format->defaults, size);
    }
    return row;
}

static bool is_whole_number(const char *cell, double *number) {
    Error ignored;
    return parse_number(cell, number, &ignored) && *number == floor(*number);
}

static void watch_first_column(TableReading *reading) {
    FirstColumn *first = &reading->first;
    double number = 0;
    first->has_other_cells |= !is_whole_number(cells_at(&reading->cells, 0), &number);
    first->has_fallen |= reading->table->count > 0 && number <= first->last;
    first->last = number;
    int column = 1;
    for (; column < reading->format->field_count && !reading->format->fields[column].optional;
         column++) {
        first->has_required_fraction |=
            !is_whole_number(cells_at(&reading->cells, column), &number);
    }
    const char *spare = cells_at(&reading->cells, column);
    if (parse_is_number(spare)) {
        first->has_spare_number = true;
        first->has_spare_fraction |= !is_whole_number(spare, &number);
    }
}

// Row numbers under no headings would put every value one column off. They rise, unless the rows
// were sorted; so where a spare number would be dropped, only grid cells and a cost are beyond
// doubt.
static bool may_have_row_numbers(const TableReading *reading) {
    const FirstColumn *first = &reading->first;
    bool is_cells_and_cost = !first->has_required_fraction && first->has_spare_fraction;
    return !first->has_other_cells && first->has_spare_number &&
           (!first->has_fallen || (reading->format->ignore_other_columns && !is_cells_and_cost));
}

static bool read_row(TableReading *reading, int line, Error *error) {
    Table *table = reading->table;
    const TableFormat *format = reading->format;
    char *row = start_row(reading);
    for (int i = 0; i < max_int(cells_count(&reading->cells), reading->layout.columns.count); i++) {
        if (!read_cell(reading, i, row, error)) {
            return repeats_headings(reading);
        }
    }
    if (format->drop_repeated_rows && table->count > 0 &&
        memcmp(row - format->row_size, row, format->row_size) == 0) {
        return true;
    }
    if (format->row_limit > 0 && table->count == format->row_limit) {
        return error_set(error, "more rows than the limit of %d", format->row_limit);
    }
    if (!reading->layout.has_headings && !reading->first.has_other_cells) {
        watch_first_column(reading);
    }
    table->count++;
    ARRAY_PUSH(&table->lines, line);
    return true;
}

static bool read_rows(TableReading *reading, const Text *text, Error *error) {
    for (int i = reading->layout.first_row; i < text->lines.count; i++) {
        char separator = reading->layout.separator;
        if (separator == '\t' && strchr(text->lines.items[i], '\t') == NULL) {
            separator = SEPARATOR_BLANKS; // A row that was typed in by hand.
        }
        if (layout_is_comment(text->lines.items[i], separator, &reading->cells)) {
            continue;
        }
        if (!cells_split(&reading->cells, text->lines.items[i], separator)) {
            return error_at(error, text->name, i + 1, "a double quote is left open or misplaced");
        }
        if (cells_count(&reading->cells) > 0 && !read_row(reading, i + 1, error)) {
            return error_at(error, text->name, i + 1, "%s", error->message);
        }
    }
    return !may_have_row_numbers(reading) ||
           error_at(error, text->name, reading->table->lines.items[0],
                    "the first column could be row numbers or %s; put headings above the columns, "
                    "with an empty one over row numbers",
                    reading->format->fields[0].name);
}

bool table_read(Table *table, const Text *text, const TableFormat *format, Error *error) {
    *table = (Table){0};
    TableReading reading = {.table = table, .format = format};
    bool is_read =
        layout_detect(&reading.layout, text, format, error) && read_rows(&reading, text, error);
    ARRAY_FREE(&reading.layout.columns);
    cells_free(&reading.cells);
    if (!is_read) {
        table_free(table);
    }
    return is_read;
}

bool table_load(Table *table, const char *path, const TableFormat *format, Error *error) {
    *table = (Table){0};
    Text text;
    bool is_read = text_load(&text, path, error) && table_read(table, &text, format, error);
    text_free(&text);
    return is_read;
}

void table_free(Table *table) {
    free(table->rows);
    ARRAY_FREE(&table->lines);
    *table = (Table){0};
}

static void write_cell(FILE *file, const Field *field, const void *row) {
    char text[FIELD_TEXT_SIZE];
    field_print(field, row, text);
    if (field->type == FIELD_TEXT) {
        print_text_cell(file, text);
    } else {
        fputs(text, file);
    }
}

void table_write(FILE *file, const TableFormat *format, const void *rows, int count) {
    for (int i = 0; i < format->field_count; i++) {
        fprintf(file, "%s%c", format->fields[i].name, i + 1 < format->field_count ? ',' : '\n');
    }
    for (int row = 0; row < count; row++) {
        for (int i = 0; i < format->field_count; i++) {
            write_cell(file, &format->fields[i],
                       (const char *)rows + (size_t)row * format->row_size);
            fputc(i + 1 < format->field_count ? ',' : '\n', file);
        }
    }
}
