#include "io/text/parse.h"

#include "base/memory.h"
#include "io/text/names.h"
#include "io/text/text.h"

#include <limits.h>

enum { NUMBER_SIZE = 128, VECTOR_SIZE = 1024, MOST_COMPONENTS = 16, GROUP_DIGITS = 3 };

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
static void settle_marks(char *text) {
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
        settle_marks(copy);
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
static int split_vector(char *text, const char *separators, char *parts[MOST_COMPONENTS]) {
    int count = 0;
    char *rest = NULL;
    for (char *part = strtok_r(strip_brackets(text), separators, &rest); part != NULL;
         part = strtok_r(NULL, separators, &rest)) {
        char *last = part + strlen(part) - 1;
        if (*last == ',') {
            *last = '\0';
        }
        if (*part != '\0' && count++ < MOST_COMPONENTS) {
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
        char *parts[MOST_COMPONENTS];
        if (text_copy(copy, sizeof copy, text) && count <= MOST_COMPONENTS &&
            split_vector(copy, separators[way], parts) == count) {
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
