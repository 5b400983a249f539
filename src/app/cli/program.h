// The program as its user meets it: finds the command, parses its options, runs it and reports.
#pragma once

#include "app/cli/subcommand.h"

#define HOVER_VERSION "1.0.0"

// `commands` ends with NULL, and the first runs when none is named. Returns the exit status.
int program_run(const Subcommand *const *commands, int argc, char **argv);
