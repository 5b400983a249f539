// Single values and names, from text and to text.
#include "io/parse.h"

#include "io/text.h"

#include <ctype.h>
#include <float.h>
#include <limits.h>

// ---- Names

enum { KEY_SIZE = 128 };

// All that counts in a name.
typedef struct NameKey {
    char letters[KEY_SIZE];
    int length;
} NameKey;

static NameKey key_of(const char *name) {
    NameKey key = {.length = 0};
    const unsigned char *start = (const unsigned char *)name + strspn(name, " \t");
    for (const unsigned char *at = start; *at != '\0' && key.length < KEY_SIZE - 1; at++) {
        bool is_leading_sign = at == start && (*at == '-' || *at == '+');
        if (isalnum(*at) || *at >= 0x80 || is_leading_sign) {
            key.letters[key.length++] = (char)tolower(*at);
        }
    }
    return key;
}

bool names_match(const char *a, const char *b) {
    return strcmp(key_of(a).letters, key_of(b).letters) == 0;
}

int names_find(const char *name, const char *const *valid, int count) {
    for (int i = 0; i < count; i++) {
        if (names_match(name, valid[i])) {
            return i;
        }
    }
    return -1;
}

// The fewest letters to add, drop, change or swap with a neighbour to turn a into b: the restricted
// Damerau-Levenshtein distance, by dynamic programming (Wagner and Fischer, "The String-to-String
// Correction Problem", 1974).
static int edit_distance(const NameKey *a, const NameKey *b) {
    int edits[KEY_SIZE][KEY_SIZE]; // Between the first i letters of a and the first j of b.
    for (int i = 0; i <= a->length; i++) {
        for (int j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            int changed = edits[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]);
            edits[i][j] = min_int(changed, min_int(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                edits[i][j] = min_int(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[a->length][b->length];
}

int names_nearest(const char *name, const char *const *valid, int count) {
    const int letters_per_edit = 3;
    NameKey key = key_of(name);
    int nearest = -1;
    int min_edits = KEY_SIZE;
    for (int i = 0; i < count; i++) {
        NameKey other = key_of(valid[i]);
        int edits = edit_distance(&key, &other);
        int common = min_int(key.length, other.length);
        bool starts_alike =
            common >= letters_per_edit && memcmp(key.letters, other.letters, (size_t)common) == 0;
        bool is_near = edits <= max_int(key.length, other.length) / letters_per_edit;
        if ((is_near || starts_alike) && edits < min_edits) {
            nearest = i;
            min_edits = edits;
        }
    }
    return nearest;
}

bool names_refuse(const char *what, const char *name, const char *const *valid, int count,
                  Error *error) {
    int nearest = names_nearest(name, valid, count);
    error_set(error, "unknown %s \"%.80s\"", what, name);
    if (nearest >= 0) {
        return error_set(error, "%s; did you mean \"%s\"?", error->message, valid[nearest]);
    }
    const int max_listed = 40;
    for (int i = 0; i < min_int(count, max_listed); i++) {
        error_set(error, "%s%s%s", error->message, i == 0 ? "; use one of: " : ", ", valid[i]);
    }
    return false;
}

// ---- Parsing values

enum { NUMBER_SIZE = 128, VECTOR_SIZE = 1024, MAX_COMPONENTS = 16, GROUP_DIGITS = 3 };

static const char DIGITS[] = "0123456789";
static const char TYPESET_MINUS[] = "\u2212";

// Copies a number's text without the blanks round it, and with a plain minus sign.
static bool copy_number(char copy[NUMBER_SIZE], const char *text) {
    text += strspn(text, " \t");
    bool is_typeset = strncmp(text, TYPESET_MINUS, strlen(TYPESET_MINUS)) == 0;
    size_t sign_length = is_typeset ? 1 : 0;
    text += is_typeset ? strlen(TYPESET_MINUS) : 0;
    if (strlen(text) + sign_length >= NUMBER_SIZE) {
        return false;
    }
    copy[0] = '-';
    memcpy(copy + sign_length, text, strlen(text) + 1);
    text_trim(copy);
    return true;
}

// Passes over digits in groups, such as 12,345,678. NULL where the text does not start so.
static const char *skip_groups(const char *text, char mark) {
    text += strspn(text, "+-");
    size_t leading = strspn(text, DIGITS);
    if (leading == 0 || leading > GROUP_DIGITS || text[0] == '0' || text[leading] != mark) {
        return NULL;
    }
    for (text += leading; *text == mark; text += 1 + GROUP_DIGITS) {
        if (strspn(text + 1, DIGITS) != GROUP_DIGITS) {
            return NULL;
        }
    }
    return text;
}

bool parse_might_be_thousands(const char *text, char mark) {
    char copy[NUMBER_SIZE];
    const char *rest = copy_number(copy, text) ? skip_groups(copy, mark) : NULL;
    return rest != NULL && *rest == '\0' && strchr(copy, mark) == strrchr(copy, mark);
}

// 1,234.5 and 1.234,5 and 1234,5 all become 1234.5: with both marks there is no doubt.
static void normalise_marks(char *text) {
    char first = text[strcspn(text, ".,")];
    const char *rest = skip_groups(text, first);
    bool is_grouped = rest != NULL && *rest == (first == ',' ? '.' : ',');
    char *kept = text;
    for (const char *at = text; *at != '\0'; at++) {
        if (!is_grouped || at >= rest || *at != first) {
            *kept++ = *at == ',' && at[1] != '\0' ? (char)'.' : *at;
        }
    }
    *kept = '\0';
}

bool parse_number(const char *text, double *number, Error *error) {
    char copy[NUMBER_SIZE];
    if (!copy_number(copy, text)) {
        return error_set(error, "\"%.20s...\" is too long for a number", text);
    }
    if (copy[0] == '\0') {
        return error_set(error, "a number is missing");
    }
    if (strchr(copy, ',') != NULL) {
        if (parse_might_be_thousands(copy, ',')) {
            return error_set(error,
                             "the comma in \"%s\" could mark decimals or thousands; write a "
                             "decimal point, or no mark",
                             copy);
        }
        normalise_marks(copy);
    }
    char *end = NULL;
    double value = strtod(copy, &end);
    // strtod would also take hexadecimal, "inf" and "nan".
    if (*end != '\0' || copy[strspn(copy, "0123456789+-.eE")] != '\0' || !isfinite(value)) {
        return error_set(error, "\"%s\" is not a finite number", text);
    }
    *number = value;
    return true;
}

bool parse_is_number(const char *text) {
    double number = 0;
    Error ignored;
    return parse_number(text, &number, &ignored) || parse_might_be_thousands(text, ',');
}

bool parse_integer(const char *text, int *integer, Error *error) {
    double number = 0;
    if (!parse_number(text, &number, error)) {
        return false;
    }
    if (fabs(number) > INT_MAX) {
        return error_set(error, "%s is too large", text);
    }
    if (number != floor(number) || parse_might_be_thousands(text, '.')) {
        return error_set(error, "\"%s\" is not a whole number", text);
    }
    *integer = (int)number;
    return true;
}

static char *strip_brackets(char *text) {
    text = text_trim(text);
    size_t length = strlen(text);
    if (length >= 2 && strchr("([{<", text[0]) && strchr(")]}>", text[length - 1])) {
        text[length - 1] = '\0';
        text++;
    }
    return text;
}

// Returns how many parts there are, and stores those that fit.
static int split_vector(char *text, const char *separators, char **parts, int room) {
    int count = 0;
    char *rest = NULL;
    for (char *part = strtok_r(strip_brackets(text), separators, &rest); part != NULL;
         part = strtok_r(NULL, separators, &rest)) {
        char *last = part + strlen(part) - 1;
        if (*last == ',') {
            *last = '\0';
        }
        if (*part != '\0' && count++ < room) {
            parts[count - 1] = part;
        }
    }
    return count;
}

bool parse_vector(const char *text, double *numbers, int count, Error *error) {
    // Spaces are tried first, so that a comma between digits can be a decimal mark: "1,5 2 0".
    static const char *const separators[] = {" \t;", ","};
    for (int way = 0; way < COUNT_OF(separators); way++) {
        char copy[VECTOR_SIZE];
        char *parts[MAX_COMPONENTS];
        if (text_copy(copy, sizeof copy, text) && count <= MAX_COMPONENTS &&
            split_vector(copy, separators[way], parts, MAX_COMPONENTS) == count) {
            bool is_parsed = true;
            for (int i = 0; is_parsed && i < count; i++) {
                is_parsed = parse_number(parts[i], &numbers[i], error);
            }
            if (is_parsed || way == 0) {
                return is_parsed;
            }
        }
    }
    return error_set(error, "\"%.80s\" is not %d numbers", text, count);
}

bool parse_list(const char *text, double limit, FloatArray *list, Error *error) {
    char *copy = memory_copy_text(text);
    int room = (int)strlen(text) / 2 + 1;
    char **parts = NEW(char *, room);
    bool has_spaces = strpbrk(text, " \t;") != NULL;
    int count = split_vector(copy, has_spaces ? " \t;" : ",", parts, room);
    bool is_parsed = true;
    for (int i = 0; is_parsed && i < count; i++) {
        double number = 0;
        is_parsed = parse_number(parts[i], &number, error) &&
                    (fabs(number) <= limit ||
                     error_set(error, "%g is not from %g to %g", number, -limit, limit));
        ARRAY_PUSH(list, is_parsed ? (float)number : 0);
    }
    free(parts);
    free(copy);
    return is_parsed;
}

bool parse_boolean(const char *text, bool *value, Error *error) {
    static const char *const names[] = {"no", "yes", "false", "true", "off",
                                        "on", "0",   "1",     "n",    "y"};
    int index = strchr(text, '.') == NULL ? names_find(text, names, COUNT_OF(names)) : -1;
    if (index < 0) {
        return error_set(error, "\"%.80s\" is neither yes nor no", text);
    }
    *value = index % 2 == 1;
    return true;
}

bool parse_choice(const char *text, const char *const *choices, int *index, Error *error) {
    int count = 0;
    while (choices[count] != NULL) {
        count++;
    }
    int found = names_find(text, choices, count);
    if (found < 0) {
        return names_refuse("value", text, choices, count, error);
    }
    *index = found;
    return true;
}

static const char *const COLOUR_NAMES[] = {"black",  "white",  "grey",    "gray", "red",
                                           "orange", "yellow", "green",   "cyan", "blue",
                                           "purple", "pink",   "magenta", "brown"};
static const unsigned COLOUR_VALUES[] = {0x000000, 0xffffff, 0x8a93a3, 0x8a93a3, 0xf0484f,
                                         0xff9433, 0xffd640, 0x4fd675, 0x38d9f0, 0x4585ff,
                                         0xa070ff, 0xff7ab8, 0xf040d0, 0x9c6b43};

bool parse_colour(const char *text, Colour *colour, Error *error) {
    const size_t hex_length = 6;
    const char *digits = text + strspn(text, " \t#");
    if (strspn(digits, "0123456789abcdefABCDEF") == hex_length &&
        digits[hex_length + strspn(digits + hex_length, " \t")] == '\0') {
        *colour = colour_from_hex((unsigned)strtoul(digits, NULL, 16));
        return true;
    }
    int index = names_find(text, COLOUR_NAMES, COUNT_OF(COLOUR_NAMES));
    if (index < 0) {
        return names_refuse("colour", text, COLOUR_NAMES, COUNT_OF(COLOUR_NAMES), error);
    }
    *colour = colour_from_hex(COLOUR_VALUES[index]);
    return true;
}

// ---- Printing values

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

void print_quoted_text(FILE *file, const char *prefix, const char *text, bool is_quoted) {
    fprintf(file, "%s%s", is_quoted ? "\"" : "", prefix);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '"') {
            fputc('"', file);
        }
        fputc(*at == '\r' || *at == '\n' ? ' ' : *at, file);
    }
    fputs(is_quoted ? "\"" : "", file);
}

void print_text_cell(FILE *file, const char *text) {
    print_quoted_text(file, needs_mark(text) ? "'" : "", text,
                      strpbrk(text, " ,;#\"\t\r\n") != NULL);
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
