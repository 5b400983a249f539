#include "app/cli/arguments.h"

#include "base/random.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

static bool is_word(const char *word, const char *text, size_t length) {
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

static const Option *find_option(const Subcommand *command, const char *text, size_t length) {
    for (int group = 0; group < MOST_OPTION_GROUPS && command->options[group] != NULL; group++) {
        for (const Option *option = command->options[group]; option->name != NULL; option++) {
            if (is_word(option->name, text, length)) {
                return option;
            }
        }
    }
    return NULL;
}

static bool is_in_range(const Option *option, double number) {
    return number >= option->lowest && number <= option->highest;
}

// Reads a whole number in range that is followed by `ending`; returns what comes after, or NULL.
static const char *read_integer(const Option *option, const char *text, char ending,
                                int64_t *integer) {
    char *end = NULL;
    errno = 0;
    *integer = strtoll(text, &end, 10);
    bool is_good = end != text && *end == ending && errno == 0;
    return is_good && is_in_range(option, (double)*integer) ? end + 1 : NULL;
}

static bool read_number(OptionValue *value) {
    char *end = NULL;
    value->number = strtod(value->text, &end);
    return end != value->text && *end == '\0' && is_in_range(value->option, value->number);
}

static bool read_size(OptionValue *value) {
    const char *height = read_integer(value->option, value->text, 'x', &value->integer);
    return height != NULL && read_integer(value->option, height, '\0', &value->height) != NULL;
}

static int find_choice(const Option *option, const char *text, size_t length) {
    for (int i = 0; option->choices[i] != NULL; i++) {
        if (is_word(option->choices[i], text, length)) {
            return i;
        }
    }
    return -1;
}

static bool read_choices(OptionValue *value) {
    for (const char *text = value->text; *text != '\0';) {
        size_t length = strcspn(text, ",");
        int choice = find_choice(value->option, text, length);
        if (choice < 0) {
            return false;
        }
        value->integer |= 1 << choice;
        text += length + (text[length] == ',');
    }
    return true;
}

static bool read_value(OptionValue *value, Error *error) {
    const Option *option = value->option;
    const char *text = value->text;
    switch (option->kind) {
    case OPTION_INTEGER:
        return read_integer(option, text, '\0', &value->integer) != NULL ||
               error_set(error, "%s takes a whole number from %.0f to %.0f, not \"%s\"",
                         option->name, option->lowest, option->highest, text);
    case OPTION_NUMBER:
        return read_number(value) || error_set(error, "%s takes a number from %g to %g, not \"%s\"",
                                               option->name, option->lowest, option->highest, text);
    case OPTION_SIZE:
        return read_size(value) ||
               error_set(error, "%s takes WxH, each from %.0f to %.0f, not \"%s\"", option->name,
                         option->lowest, option->highest, text);
    case OPTION_CHOICE:
        value->integer = find_choice(option, text, strlen(text));
        return value->integer >= 0 || error_set(error, "%s cannot be \"%s\"", option->name, text);
    case OPTION_CHOICES:
        return read_choices(value) || error_set(error, "%s cannot be \"%s\"", option->name, text);
    default:
        return true;
    }
}

// Reads the option at words[0]; returns how many words it took, or 0 on an error.
static int parse_option(Arguments *arguments, const Subcommand *command, const char *const *words,
                        int word_count, Error *error) {
    size_t name_length = strcspn(words[0], "=");
    OptionValue value = {.option = find_option(command, words[0], name_length)};
    if (value.option == NULL) {
        return error_set(error, "unknown option %s", words[0]);
    }
    bool is_joined = words[0][name_length] == '=';
    bool is_flag = value.option->kind == OPTION_FLAG;
    if (is_flag && is_joined) {
        return error_set(error, "%s takes no value", value.option->name);
    }
    int taken = is_flag || is_joined ? 1 : 2;
    if (taken > word_count) {
        return error_set(error, "%s needs a value", value.option->name);
    }
    value.text = is_joined ? &words[0][name_length + 1] : words[taken - 1];
    if (!read_value(&value, error)) {
        return 0;
    }
    ARRAY_PUSH(&arguments->values, value);
    return taken;
}

static bool check_operands(const Arguments *arguments, const Subcommand *command, Error *error) {
    if (arguments->operands.count < command->fewest_operands) {
        return error_set(error, "%s needs %s", command->name, command->operands);
    }
    if (arguments->operands.count > command->most_operands) {
        return error_set(error, "unexpected \"%s\"",
                         arguments->operands.items[command->most_operands]);
    }
    return true;
}

bool arguments_parse(Arguments *arguments, const Subcommand *command, const char *const *words,
                     int word_count, Error *error) {
    *arguments = (Arguments){0};
    bool options_ended = false;
    int at = 0;
    while (at < word_count) {
        int taken = 1;
        if (options_ended || words[at][0] != '-' || words[at][1] == '\0') {
            ARRAY_PUSH(&arguments->operands, words[at]);
        } else if (strcmp(words[at], "--") == 0) {
            options_ended = true;
        } else {
            taken = parse_option(arguments, command, &words[at], word_count - at, error);
        }
        if (taken == 0) {
            return false;
        }
        at += taken;
    }
    return check_operands(arguments, command, error);
}

void arguments_free(Arguments *arguments) {
    ARRAY_FREE(&arguments->operands);
    ARRAY_FREE(&arguments->values);
}

static const OptionValue *find_value(const Arguments *arguments, const char *name) {
    for (int i = arguments->values.count - 1; i >= 0; i--) {
        if (strcmp(arguments->values.items[i].option->name, name) == 0) {
            return &arguments->values.items[i];
        }
    }
    return NULL;
}

bool arguments_has(const Arguments *arguments, const char *name) {
    return find_value(arguments, name) != NULL;
}

const char *arguments_operand(const Arguments *arguments, int index, const char *otherwise) {
    return index < arguments->operands.count ? arguments->operands.items[index] : otherwise;
}

const char *arguments_text(const Arguments *arguments, const char *name, const char *otherwise) {
    const OptionValue *value = find_value(arguments, name);
    return value != NULL ? value->text : otherwise;
}

double arguments_number(const Arguments *arguments, const char *name, double otherwise) {
    const OptionValue *value = find_value(arguments, name);
    return value != NULL ? value->number : otherwise;
}

int arguments_int(const Arguments *arguments, const char *name, int otherwise) {
    const OptionValue *value = find_value(arguments, name);
    return value != NULL ? (int)value->integer : otherwise;
}

void arguments_size(const Arguments *arguments, const char *name, int *width, int *height) {
    const OptionValue *value = find_value(arguments, name);
    if (value != NULL) {
        *width = (int)value->integer;
        *height = (int)value->height;
    }
}

uint64_t arguments_seed(const Arguments *arguments) {
    const OptionValue *value = find_value(arguments, "--seed");
    if (value != NULL) {
        return (uint64_t)value->integer;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    Random random = random_seeded((uint64_t)(now.tv_sec ^ now.tv_nsec ^ getpid()));
    return (uint64_t)random_below(&random, INT32_MAX); // Short enough to type again.
}
