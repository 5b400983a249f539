// Parses a command line with getopt_long, and holds the options that several commands share.
#include "app/cli/arguments.h"

#include "base/random.h"
#include "game/frame.h"
#include "game/timeline.h"
#include "platform/platform.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <stdint.h>

// ---- Arguments

enum { OPERAND_CODE = 1, FIRST_OPTION_CODE = 256 }; // As getopt_long returns them.

static bool is_word(const char *word, const char *text, size_t length) {
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

static bool is_in_range(const Option *option, double number) {
    return number >= option->min && number <= option->max;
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
                         option->name, option->min, option->max, text);
    case OPTION_NUMBER:
        return read_number(value) || error_set(error, "%s takes a number from %g to %g, not \"%s\"",
                                               option->name, option->min, option->max, text);
    case OPTION_SIZE:
        return read_size(value) ||
               error_set(error, "%s takes WxH, each from %.0f to %.0f, not \"%s\"", option->name,
                         option->min, option->max, text);
    case OPTION_CHOICE:
        value->integer = find_choice(option, text, strlen(text));
        return value->integer >= 0 || error_set(error, "%s cannot be \"%s\"", option->name, text);
    case OPTION_CHOICES:
        return read_choices(value) || error_set(error, "%s cannot be \"%s\"", option->name, text);
    default:
        return true;
    }
}

static OptionValue *find_value(const Arguments *arguments, const char *name) {
    for (int i = 0; i < arguments->values.count; i++) {
        if (strcmp(arguments->values.items[i].option->name, name) == 0) {
            return &arguments->values.items[i];
        }
    }
    return NULL;
}

// `code` is what getopt_long made of `word`. It would take an abbreviation too, but a script that
// used one would break as soon as a new option began in the same way.
static bool add_option(Arguments *arguments, const OptionList *options, int code, const char *word,
                       Error *error) {
    int index = (code >= FIRST_OPTION_CODE ? code : optopt) - FIRST_OPTION_CODE;
    if (index < 0 || !is_word(options->items[index]->name, word, strcspn(word, "="))) {
        return error_set(error, "unknown option %s", word);
    }
    OptionValue value = {.option = options->items[index], .text = optarg};
    if (code < FIRST_OPTION_CODE) {
        return error_set(error, "%s %s value", value.option->name,
                         code == ':' ? "needs a" : "takes no");
    }
    if (find_value(arguments, value.option->name) == NULL) {
        ARRAY_PUSH(&arguments->values, value);
    }
    OptionValue *stored = find_value(arguments, value.option->name);
    *stored = value;
    return read_value(stored, error);
}

static bool check_operands(const Arguments *arguments, const Subcommand *command, Error *error) {
    if (arguments->operands.count < command->min_operands) {
        return error_set(error, "%s needs %s", command->name, command->operands);
    }
    if (arguments->operands.count > command->max_operands) {
        return error_set(error, "unexpected \"%s\"",
                         arguments->operands.items[command->max_operands]);
    }
    return true;
}

bool arguments_parse(Arguments *arguments, const Subcommand *command, int argc, char *const *argv,
                     Error *error) {
    *arguments = (Arguments){0};
    OptionList options = subcommand_options(command);
    struct option table[MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < options.count; i++) {
        table[i] =
            (struct option){options.items[i]->name + strlen("--"),
                            options.items[i]->kind != OPTION_FLAG, NULL, FIRST_OPTION_CODE + i};
    }
    // "-" returns operands in their place, whatever POSIXLY_CORRECT says; ":" leaves errors to us.
    optind = 0;
    for (int at = 1, code = 0; (code = getopt_long(argc, argv, "-:", table, NULL)) != -1;
         at = optind) {
        if (code == OPERAND_CODE) {
            ARRAY_PUSH(&arguments->operands, optarg);
        } else if (!add_option(arguments, &options, code, argv[at], error)) {
            return false;
        }
    }
    for (int at = optind; at < argc; at++) {
        ARRAY_PUSH(&arguments->operands, argv[at]);
    }
    return check_operands(arguments, command, error);
}

void arguments_free(Arguments *arguments) {
    ARRAY_FREE(&arguments->operands);
    ARRAY_FREE(&arguments->values);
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

uint64_t arguments_seed(const Arguments *arguments) {
    const OptionValue *value = find_value(arguments, "--seed");
    if (value != NULL) {
        return (uint64_t)value->integer;
    }
    Random random = random_seeded(platform_entropy());
    return (uint64_t)random_below(&random, INT32_MAX); // Short enough to type again.
}

// ---- Common options

enum { MAX_THREADS = 256, MIN_PICTURE_SIZE = 16, MAX_PICTURE_SIZE = 8192, MAX_RUN_S = 1000000 };

const char *const SWITCH_NAMES[] = {"off", "on", NULL};
static const char *const QUALITY_NAMES[] = {"low", "high", NULL};

const Option JSON_OPTIONS[] = {
    {"--json", NULL, OPTION_FLAG, "Print the result as one JSON object"},
    {0},
};

const Option SCALE_OPTIONS[] = {
    {"--scale", "F", OPTION_NUMBER, "Multiply the track's lengths by F", 0.001, 1000},
    {WIDTH_OPTION},
    {0},
};

TrackOptions track_options_from(const Arguments *arguments) {
    return (TrackOptions){.scale = arguments_number(arguments, "--scale", 1),
                          .width = arguments_number(arguments, "--width", 0)};
}

const Option RUN_OPTIONS[] = {
    {"--seconds", "S", OPTION_NUMBER, "End after S simulated seconds", 0, MAX_RUN_S},
    {"--threads", "N", OPTION_INTEGER, "Threads to use; never changes a result", 1, MAX_THREADS},
    {"--trace", "FILE", OPTION_OUTPUT, "Write what moves to a CSV file", .output = OUTPUT_TRACE},
    {"--every", "N", OPTION_INTEGER, "Ticks between the trace's rows", 1, INT32_MAX},
    {0},
};

const Option SYNC_TEST_OPTIONS[] = {
    {"--sync-test", "N", OPTION_INTEGER, "Each second, run N wrong ticks and roll them back", 1,
     MAX_SYNC_TEST_TICKS},
    {0},
};

const Option MATCH_OPTIONS[] = {
    {"--seed", "N", OPTION_INTEGER, "Repeat a match (default: a new one)", 0, MAX_SEED},
    {"--opponents", "N", OPTION_INTEGER, "How many opponents (default 7)", 0, MAX_CRAFT - 1},
    {"--difficulty", NULL, OPTION_CHOICE, "The opponents' level (default normal)",
     .choices = DIFFICULTY_NAMES},
    {"--adaptive", NULL, OPTION_CHOICE, "Whether opponents below expert adapt to you",
     .choices = SWITCH_NAMES},
    {"--items", NULL, OPTION_CHOICE, "Pads, bumpers, pick-ups and weapons (default on)",
     .choices = SWITCH_NAMES},
    {"--craft", "NAME", OPTION_TEXT, "Your craft: a name from `hover list craft`"},
    {"--tables", "FOLDER", OPTION_TEXT, "Prefer the tuning tables in this folder"},
    {"--autopilot", NULL, OPTION_FLAG, "Let an expert drive your craft"},
    {"--record", "FILE", OPTION_OUTPUT, "Save a replay", .output = OUTPUT_REPLAY},
    {0},
};

const Option PICTURE_OPTIONS[] = {
    {"--headless", NULL, OPTION_FLAG, "No window, as fast as it can"},
    {"--screenshot", "FILE.png", OPTION_OUTPUT, "Save the last frame; needs no display",
     .output = OUTPUT_SCREENSHOT},
    {"--size", "WxH", OPTION_SIZE, "The picture's size in pixels", MIN_PICTURE_SIZE,
     MAX_PICTURE_SIZE},
    {"--quality", NULL, OPTION_CHOICE, "The graphics preset (default: low on software GL)",
     .choices = QUALITY_NAMES},
    {"--debug", NULL, OPTION_CHOICES, "Overlays to draw", .choices = OVERLAY_NAMES},
    {0},
};

static const Option FORCE_OPTION = {"--force", NULL, OPTION_FLAG,
                                    "Let an output replace any file but an input"};

OptionList subcommand_options(const Subcommand *command) {
    OptionList list = {0};
    bool has_output = false;
    for (int group = 0; group < MAX_OPTION_GROUPS && command->options[group] != NULL; group++) {
        for (const Option *option = command->options[group]; option->name != NULL; option++) {
            assert(list.count < MAX_OPTIONS - 1);
            list.items[list.count++] = option;
            has_output = has_output || option->kind == OPTION_OUTPUT;
        }
    }
    if (has_output) {
        list.items[list.count++] = &FORCE_OPTION;
    }
    return list;
}

AppOptions app_options_from(const Arguments *arguments, const char *title) {
    AppOptions options = {.title = title,
                          .screenshot = arguments_text(arguments, "--screenshot", NULL),
                          .headless = arguments_has(arguments, "--headless")};
    const OptionValue *size = find_value(arguments, "--size");
    if (size != NULL) {
        options.width = (int)size->integer;
        options.height = (int)size->height;
    }
    if (arguments_has(arguments, "--quality")) {
        options.quality =
            (QualityChoice)(QUALITY_FORCE_LOW + arguments_int(arguments, "--quality", 0));
    }
    return options;
}

void print_json(json_t *result) {
    const int enough_digits = 15; // Prints 0.1 as 0.1, and keeps a micrometre at 10,000 km.
    json_dumpf(result, stdout, JSON_REAL_PRECISION(enough_digits));
    putchar('\n');
    json_decref(result);
}
