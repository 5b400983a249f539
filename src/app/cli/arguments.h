// A command line, checked against its command's options.
#pragma once

#include "app/cli/subcommand.h"
#include "base/array.h"

typedef struct OptionValue {
    const Option *option;
    const char *text;
    int64_t integer; // A whole number, a choice's index, the choices' bits, or a size's width.
    int64_t height;
    double number;
} OptionValue;

struct Arguments {
    ARRAY(const char *) operands;
    ARRAY(OptionValue) values;
};

// Options may stand anywhere, as "--laps 2" or "--laps=2"; after "--" all words are operands.
// As for main, argv[0] is a name and is skipped.
bool arguments_parse(Arguments *arguments, const Subcommand *command, int argc, char *const *argv,
                     Error *error);
void arguments_free(Arguments *arguments);

// Each gives `otherwise` where the option or operand was not given. Of two values, the last counts.
bool arguments_has(const Arguments *arguments, const char *name);
const char *arguments_operand(const Arguments *arguments, int index, const char *otherwise);
const char *arguments_text(const Arguments *arguments, const char *name, const char *otherwise);
double arguments_number(const Arguments *arguments, const char *name, double otherwise);

// For a whole number, a choice (its index) or choices (a bit for each).
int arguments_int(const Arguments *arguments, const char *name, int otherwise);

// Leaves both as they were where the option was not given.
void arguments_size(const Arguments *arguments, const char *name, int *width, int *height);

// --seed, or else a new seed each time.
uint64_t arguments_seed(const Arguments *arguments);
