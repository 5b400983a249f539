// What a command of the program, such as `hover race`, says about itself. Its parsing, its usage,
// its help and its completion all come from this one description.
#pragma once

#include "base/error.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_INTEGER, // From `min` to `max`.
    OPTION_NUMBER,  // Likewise.
    OPTION_TEXT,
    OPTION_INPUT,   // The path of a file to read.
    OPTION_OUTPUT,  // The path of a file to write, of the kind `output`.
    OPTION_CHOICE,  // One of `choices`.
    OPTION_CHOICES, // Some of `choices`, with commas between.
    OPTION_SIZE,    // WxH, each from `min` to `max`.
} OptionKind;

typedef enum OutputKind {
    OUTPUT_TRACE,
    OUTPUT_REPLAY,
    OUTPUT_SCREENSHOT,
    OUTPUT_NAV_PICTURE,
    OUTPUT_LEAGUE_TABLE,
} OutputKind;

typedef struct Option {
    const char *name;  // "--laps"
    const char *value; // "N"; a flag has none, and a choice shows its choices.
    OptionKind kind;
    const char *help;
    double min, max;
    const char *const *choices; // Ends with NULL.
    OutputKind output;
} Option;

typedef struct Arguments Arguments;

enum { MAX_OPTION_GROUPS = 8, MAX_OPTIONS = 64, MAX_EXAMPLES = 4 };

typedef struct Subcommand {
    const char *name;     // One or two words: "race", "track info".
    const char *operands; // As the usage shows them: "[TRACK]".
    int fewest_operands, most_operands;
    const char *summary;
    const Option *options[MAX_OPTION_GROUPS]; // Each group ends with a zeroed Option.
    const char *examples[MAX_EXAMPLES];       // What follows "hover ".

    // Returns the exit status. On any but success, `error` says why, and the caller prints it.
    int (*run)(const Arguments *arguments, Error *error);
} Subcommand;

typedef struct OptionList {
    const Option *items[MAX_OPTIONS];
    int count;
} OptionList;

// The options of all its groups, and --force if any of them is an output.
OptionList subcommand_options(const Subcommand *command);
