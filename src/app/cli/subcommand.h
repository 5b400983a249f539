// What a command of the program, such as `hover race`, says about itself. Its parsing, its usage,
// its help and its completion all come from this one description.
#pragma once

#include "base/error.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

typedef enum OptionKind {
    OPTION_FLAG,
    OPTION_INTEGER, // From `lowest` to `highest`.
    OPTION_NUMBER,  // Likewise.
    OPTION_TEXT,
    OPTION_CHOICE,  // One of `choices`.
    OPTION_CHOICES, // Some of `choices`, with commas between.
    OPTION_SIZE,    // WxH, each from `lowest` to `highest`.
} OptionKind;

typedef struct Option {
    const char *name;  // "--laps"
    const char *value; // "N"; a flag has none, and a choice shows its choices.
    OptionKind kind;
    const char *help;
    double lowest, highest;
    const char *const *choices; // Ends with NULL.
} Option;

typedef struct Arguments Arguments;

enum { MOST_OPTION_GROUPS = 8, MOST_EXAMPLES = 4 };

typedef struct Subcommand {
    const char *name;     // One or two words: "race", "track info".
    const char *operands; // As the usage shows them: "[TRACK]".
    int fewest_operands, most_operands;
    const char *summary;
    const Option *options[MOST_OPTION_GROUPS]; // Each group ends with a zeroed Option.
    const char *examples[MOST_EXAMPLES];       // What follows "hover ".

    // Returns the exit status. On any but success, `error` says why, and the caller prints it.
    int (*run)(const Arguments *arguments, Error *error);
} Subcommand;
