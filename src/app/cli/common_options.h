// Groups of options that several commands share.
#pragma once

#include "app/cli/subcommand.h"

#include <jansson.h>

// The largest whole number that every JSON reader keeps exactly.
#define LARGEST_SEED 9007199254740991.0

extern const Option JSON_OPTIONS[];    // --json
extern const Option SCALE_OPTIONS[];   // --scale
extern const Option RUN_OPTIONS[];     // --seconds --threads --trace --every
extern const Option MATCH_OPTIONS[];   // --seed --opponents --difficulty --items --record ...
extern const Option PICTURE_OPTIONS[]; // --headless --screenshot --size --quality --debug

// The indices of an on|off choice and of --quality.
enum { SWITCH_OFF, SWITCH_ON };
enum { QUALITY_CHOICE_LOW, QUALITY_CHOICE_HIGH };
extern const char *const SWITCH_NAMES[];

// Prints a result as one line on standard output, and releases it.
void print_json(json_t *result);
