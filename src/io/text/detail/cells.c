#include "io/text/detail/cells.h"

#include "io/text/detail/comments.h"
#include "io/text/parse.h"
#include "io/text/text.h"

#include <csv.h>

static void add_cell(void *bytes, size_t size, void *context) {
    Cells *cells = context;
    int start = cells->text.count;
    ARRAY_RESIZE(&cells->text, start + (int)size + 1);
    memory_copy(cells->text.items + start, bytes, size);
    ARRAY_LAST(&cells->text) = '\0';
    ARRAY_PUSH(&cells->starts, (int)(text_trim(cells->text.items + start) - cells->text.items));
}

// Turns each run of blanks outside quotes into one tab.
static void merge_blanks(char *line) {
    char *to = line;
    bool is_quoted = false;
    for (const char *from = text_trim(line); *from != '\0'; from++) {
        is_quoted ^= *from == '"';
        if (!is_quoted && strspn(from, " \t") > 0) {
            from += strspn(from, " \t") - 1;
            *to++ = '\t';
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
}

static bool parse_line(Cells *cells, const char *line, char separator) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    bool is_whole = csv_parse(&parser, line, strlen(line), add_cell, NULL, cells) == strlen(line) &&
                    csv_fini(&parser, add_cell, NULL, cells) == 0;
    csv_free(&parser);
    return is_whole;
}

bool cells_split(Cells *cells, const char *line, char separator) {
    ARRAY_RESIZE(&cells->line, (int)strlen(line) + 1);
    COPY_ITEMS(cells->line.items, line, cells->line.count);
    comment_cut(cells->line.items, separator == ';' ? "#" : "#;");
    if (separator == SEPARATOR_BLANKS) {
        merge_blanks(cells->line.items);
        separator = '\t';
    }
    cells->text.count = cells->starts.count = 0;
    bool is_whole = parse_line(cells, cells->line.items, separator);
    ARRAY_PUSH(&cells->text, '\0');
    while (cells_count(cells) > 0 && cells_at(cells, cells_count(cells) - 1)[0] == '\0') {
        cells->starts.count--;
    }
    return is_whole;
}

void cells_free(Cells *cells) {
    ARRAY_FREE(&cells->line);
    ARRAY_FREE(&cells->text);
    ARRAY_FREE(&cells->starts);
}

int cells_count_filled(const Cells *cells) {
    int count = 0;
    for (int i = 0; i < cells_count(cells); i++) {
        count += cells_at(cells, i)[0] != '\0';
    }
    return count;
}

int cells_count_numbers(const Cells *cells) {
    int count = 0;
    for (int i = 0; i < cells_count(cells); i++) {
        count += parse_is_number(cells_at(cells, i));
    }
    return count;
}
