#include "io/text/detail/layout.h"

#include "io/text/names.h"
#include "io/text/parse.h"

#include <ctype.h>

enum { MAX_LINES_ABOVE_ROWS = 1000 };

// Where two fit equally well the earlier wins, so that "1,5;2,5" is two numbers.
static const char SEPARATORS[] = {'\t', ';', ',', SEPARATOR_BLANKS};

static const char *const NOTE_HEADINGS[] = {"note",   "notes",   "comment",    "comments",
                                            "remark", "remarks", "description"};

typedef struct Survey {
    const Text *text;
    const TableFormat *format;
    Layout *layout;
    Cells cells;
} Survey;

typedef struct Headings {
    int index; // Of the line.
    char separator;
    int score; // 0: there are none.
} Headings;

// What a spreadsheet saves for a failed formula, or for a number too wide for its column.
static bool is_spreadsheet_error(const char *cell) {
    size_t length = strspn(cell, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    bool is_all_hashes = length > 2 && length == strspn(cell, "#");
    if (is_all_hashes) {
        return cell[length] != '\0' && strchr(",;\t", cell[length]) && strpbrk(cell, "0123456789");
    }
    return strncmp(cell, "#N/A", strlen("#N/A")) == 0 ||
           (length > 3 && (cell[length] == '!' || cell[length] == '?'));
}

bool layout_is_comment(const char *line, char separator, Cells *cells) {
    const char *start = line + strspn(line, " \t\"");
    if (start[0] == ';' && separator == ';' && strchr(start + 1, ';') != NULL) {
        // This may be a row whose first cell is empty.
        return !cells_split(cells, line, separator) || cells_count_numbers(cells) == 0;
    }
    return (start[0] == '#' && !is_spreadsheet_error(start)) || start[0] == ';';
}

static int count_known_names(const Survey *survey) {
    int count = 0;
    for (int i = 0; i < cells_count(&survey->cells); i++) {
        const char *cell = cells_at(&survey->cells, i);
        count += fields_find(survey->format->fields, survey->format->field_count, cell) >= 0;
    }
    return count;
}

// Splits a line that is neither a comment nor empty.
static bool split_content(Survey *survey, int index, char separator) {
    const char *line = survey->text->lines.items[index];
    return !layout_is_comment(line, separator, &survey->cells) &&
           cells_split(&survey->cells, line, separator) && cells_count(&survey->cells) > 0;
}

static int count_required_numbers(const TableFormat *format) {
    int count = 0;
    for (int i = 0; i < format->field_count; i++) {
        const Field *field = &format->fields[i];
        count += !field->optional && field->type <= FIELD_INTEGER;
    }
    return count;
}

// The first separator that cuts a line into a row's numbers; failing that, into the most.
static char choose_separator(Survey *survey) {
    int wanted = max_int(2, count_required_numbers(survey->format));
    char best = ',';
    int best_count = 1;
    for (int i = 0; i < survey->text->lines.count && i < MAX_LINES_ABOVE_ROWS; i++) {
        for (int j = 0; j < COUNT_OF(SEPARATORS); j++) {
            int count =
                split_content(survey, i, SEPARATORS[j]) ? cells_count_numbers(&survey->cells) : 0;
            if (count >= wanted) {
                return SEPARATORS[j];
            }
            if (count > best_count) {
                best = SEPARATORS[j];
                best_count = count;
            }
        }
    }
    return best;
}

static bool shows_decimal_comma(const char *cell) {
    const char *comma = strrchr(cell, ',');
    return comma != NULL && strchr(comma, '.') == NULL && !parse_might_be_thousands(cell, ',') &&
           parse_is_number(cell);
}

static bool find_decimal_comma(Survey *survey) {
    char separator = survey->layout->separator;
    for (int i = survey->layout->first_row; i < survey->text->lines.count; i++) {
        if (strchr(survey->text->lines.items[i], separator == ',' ? '"' : ',') == NULL ||
            !split_content(survey, i, separator)) {
            continue;
        }
        for (int j = 0; j < cells_count(&survey->cells); j++) {
            if (shows_decimal_comma(cells_at(&survey->cells, j))) {
                return true;
            }
        }
    }
    return false;
}

// Headings may stand in a comment, and have a separator of their own there.
static bool split_headings(Survey *survey, int index, char separator) {
    const char *line = survey->text->lines.items[index];
    const char *start = line + strspn(line, " \t");
    if (start[0] == '#' || (start[0] == ';' && (separator != ';' || start[1] == ' '))) {
        line = start + strspn(start, start[0] == '#' ? "# " : "; ");
    }
    return cells_split(&survey->cells, line, separator);
}

// Whether a known heading stands elsewhere than its column does in a table with no headings.
static bool moves_column(const Survey *survey) {
    for (int i = 0; i < cells_count(&survey->cells); i++) {
        const char *cell = cells_at(&survey->cells, i);
        int field = fields_find(survey->format->fields, survey->format->field_count, cell);
        if (field >= 0 && field != i) {
            return true;
        }
    }
    return false;
}

static int score_headings(Survey *survey, int index, char separator) {
    bool is_comment = !split_content(survey, index, survey->layout->separator);
    if (!split_headings(survey, index, separator)) {
        return 0;
    }
    int known = count_known_names(survey);
    if (is_comment && separator != SEPARATOR_BLANKS && moves_column(survey) &&
        cells_count(&survey->cells) >= count_required_numbers(survey->format)) {
        return known;
    }
    // A remark or a title may mention a column or two.
    bool is_prose = (is_comment || separator == SEPARATOR_BLANKS) &&
                    2 * known <= cells_count_filled(&survey->cells);
    if (is_prose || known < min_int(2, survey->format->field_count)) {
        return 0;
    }
    return known + (is_comment ? 0 : FIELD_COUNT_LIMIT);
}

static Headings find_headings(Survey *survey) {
    Headings best = {0};
    int numbers_in_row = max_int(2, count_required_numbers(survey->format));
    for (int i = 0; i < min_int(survey->text->lines.count, MAX_LINES_ABOVE_ROWS); i++) {
        if (split_content(survey, i, survey->layout->separator) &&
            cells_count_numbers(&survey->cells) >= numbers_in_row) {
            break;
        }
        for (int j = 0; j < COUNT_OF(SEPARATORS); j++) {
            int score = score_headings(survey, i, SEPARATORS[j]);
            if (score > best.score) {
                best = (Headings){i, SEPARATORS[j], score};
            }
        }
    }
    return best;
}

// Whether three words or more, and most of them, start as numbers do, whatever parts them.
static bool is_mostly_figures(const char *line) {
    static const char gaps[] = " \t,;|\"";
    int words = 0;
    int figures = 0;
    for (line += strspn(line, gaps); *line != '\0'; line += strspn(line, gaps)) {
        words++;
        figures += isdigit((unsigned char)line[strspn(line, "+-.(")]) != 0;
        line += strcspn(line, gaps);
    }
    return figures >= 3 && 2 * figures > words;
}

// Whether a line starts with a capital and a later word does not, which is rare in headings.
static bool is_sentence(const Cells *words) {
    bool has_small_word = false;
    for (int i = 1; i < cells_count(words); i++) {
        has_small_word |= islower((unsigned char)cells_at(words, i)[0]) != 0;
    }
    return has_small_word && !islower((unsigned char)cells_at(words, 0)[0]);
}

// With no known headings, the rows start at the first line that has a row's share of numbers. A
// line of as many words just above must be headings after all, and is returned.
static Headings skip_titles(Survey *survey) {
    Layout *layout = survey->layout;
    int required = count_required_numbers(survey->format);
    Headings above = {0};
    int width_above = 0;
    for (int i = 0; i < survey->text->lines.count; i++) {
        if (!split_content(survey, i, layout->separator)) {
            continue;
        }
        int width = cells_count_filled(&survey->cells);
        if (2 * cells_count_numbers(&survey->cells) >= min_int(width, required)) {
            layout->first_row = i;
            return width_above == width && width > 1 ? above : (Headings){0};
        }
        bool is_prose =
            layout->separator == SEPARATOR_BLANKS && !moves_column(survey) &&
            (is_sentence(&survey->cells) || is_mostly_figures(survey->text->lines.items[i]));
        above = (Headings){i, layout->separator, is_prose ? 0 : 1};
        width_above = width;
    }
    return (Headings){0};
}

// Whether a letter of these stands by itself in the line, as x does in "x2", "goal_x" or "X (m)".
static bool has_lone_letter(const char *line, const char *letters) {
    for (const char *at = strpbrk(line, letters); at != NULL; at = strpbrk(at + 1, letters)) {
        if ((at == line || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[1])) {
            return true;
        }
    }
    return false;
}

// Neither a row with a slip in it nor headings with unknown names must pass for a title.
static bool check_titles(Survey *survey, int line_count, Error *error) {
    for (int i = 0; i < line_count; i++) {
        const char *line = survey->text->lines.items[i];
        if (layout_is_comment(line, survey->layout->separator, &survey->cells)) {
            continue;
        }
        if (!survey->layout->has_headings && has_lone_letter(line, "xX") &&
            has_lone_letter(line, "yYzZ")) {
            return error_at(error, survey->text->name, i + 1,
                            "these look like headings, but are not known; use names such as "
                            "\"%s\", or put # before a title",
                            survey->format->fields[0].name);
        }
        if (is_mostly_figures(line)) {
            return error_at(error, survey->text->name, i + 1,
                            "this looks like a row, but is not written as those below are; mend "
                            "it, or put # before a title");
        }
    }
    return true;
}

static bool has_column(const Layout *layout, int field) {
    for (int i = 0; i < layout->columns.count; i++) {
        if (layout->columns.items[i] == field) {
            return true;
        }
    }
    return false;
}

static bool add_column(Survey *survey, const char *heading, Error *error) {
    const TableFormat *format = survey->format;
    int field = fields_find(format->fields, format->field_count, heading);
    if (field >= 0 && has_column(survey->layout, field)) {
        return error_set(error, "there are two columns for \"%s\"", format->fields[field].name);
    }
    if (format->option != NULL && names_nearest(heading, &format->option, 1) == 0) {
        return error_set(error, "the column \"%.80s\" is not read; remove it, and give --%s",
                         heading, format->option);
    }
    if (heading[0] == '\0') {
        // Data frames are saved with their row numbers first, under no heading.
        field = survey->layout->columns.count == 0 ? COLUMN_IGNORED : COLUMN_UNNAMED;
    } else if (field < 0) {
        if (!format->ignore_other_columns &&
            names_find(heading, NOTE_HEADINGS, COUNT_OF(NOTE_HEADINGS)) < 0) {
            return fields_refuse(format->fields, format->field_count, "column", heading, error);
        }
        field = COLUMN_IGNORED;
    }
    ARRAY_PUSH(&survey->layout->columns, field);
    return true;
}

// Even an optional column must not be lost to a slip in its heading.
static bool may_lack_column(const Survey *survey, const Field *field, Error *error) {
    for (int i = 0; i < cells_count(&survey->cells); i++) {
        const char *heading = cells_at(&survey->cells, i);
        if (survey->layout->columns.items[i] < 0 && survey->format->ignore_other_columns &&
            names_nearest(heading, &field->name, 1) == 0) {
            return names_refuse("column", heading, &field->name, 1, error);
        }
    }
    return field->optional || error_set(error, "the column \"%s\" is missing", field->name);
}

static bool read_headings(Survey *survey, Headings headings, Error *error) {
    survey->layout->has_headings = true;
    survey->layout->first_row = headings.index + 1;
    split_headings(survey, headings.index, headings.separator);
    for (int i = 0; i < cells_count(&survey->cells); i++) {
        const char *heading = cells_at(&survey->cells, i);
        if (!text_check_utf8(heading, error) || !add_column(survey, heading, error)) {
            return false;
        }
    }
    for (int i = 0; i < survey->format->field_count; i++) {
        const Field *field = &survey->format->fields[i];
        if (!has_column(survey->layout, i) && !may_lack_column(survey, field, error)) {
            return false;
        }
    }
    return true;
}

static void number_columns(Layout *layout, const TableFormat *format) {
    for (int i = 0; i < format->field_count; i++) {
        ARRAY_PUSH(&layout->columns, i);
    }
}

bool layout_detect(Layout *layout, const Text *text, const TableFormat *format, Error *error) {
    *layout = (Layout){0};
    Survey survey = {.text = text, .format = format, .layout = layout};
    layout->separator = choose_separator(&survey);
    Headings headings = find_headings(&survey);
    bool may_be_title = headings.score == 0;
    if (may_be_title) {
        headings = skip_titles(&survey);
    }
    bool is_clear = true;
    if (headings.score == 0) {
        number_columns(layout, format);
    } else if (!read_headings(&survey, headings, error)) {
        is_clear = error_at(error, text->name, headings.index + 1, "%s%s", error->message,
                            may_be_title ? " (if this line is a title, put # before it)" : "");
    }
    is_clear =
        is_clear &&
        check_titles(&survey, headings.score > 0 ? headings.index : layout->first_row, error);
    layout->has_decimal_commas = is_clear && find_decimal_comma(&survey);
    cells_free(&survey.cells);
    return is_clear;
}
