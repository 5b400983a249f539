#include "app/cli/common_options.h"

#include "game/kinds.h"

#include <assert.h>
#include <stdint.h>

enum { MAX_THREADS = 256, MIN_PICTURE_SIZE = 16, MAX_PICTURE_SIZE = 8192, MAX_RUN_S = 1000000 };

const char *const SWITCH_NAMES[] = {"off", "on", NULL};
static const char *const QUALITY_NAMES[] = {"low", "high", NULL};

const Option JSON_OPTIONS[] = {
    {"--json", NULL, OPTION_FLAG, "Print the result as one JSON object"},
    {0},
};

const Option SCALE_OPTIONS[] = {
    {"--scale", "F", OPTION_NUMBER, "Multiply the track's lengths by F", 0.001, 1000},
    {0},
};

const Option RUN_OPTIONS[] = {
    {"--seconds", "S", OPTION_NUMBER, "End after S simulated seconds", 0, MAX_RUN_S},
    {"--threads", "N", OPTION_INTEGER, "Threads to use; never changes a result", 1, MAX_THREADS},
    {"--trace", "FILE", OPTION_OUTPUT, "Write what moves to a CSV file", .output = OUTPUT_TRACE},
    {"--every", "N", OPTION_INTEGER, "Ticks between the trace's rows", 1, INT32_MAX},
    {0},
};

const Option MATCH_OPTIONS[] = {
    {"--seed", "N", OPTION_INTEGER, "Repeat a match (default: a new one)", 0, LARGEST_SEED},
    {"--opponents", "N", OPTION_INTEGER, "How many opponents (default 7)", 0, MOST_CRAFT - 1},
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

void print_json(json_t *result) {
    const int enough_digits = 15; // Prints 0.1 as 0.1, and keeps a micrometre at 10,000 km.
    json_dumpf(result, stdout, JSON_REAL_PRECISION(enough_digits));
    putchar('\n');
    json_decref(result);
}
