// The usage and the help, written from the commands' descriptions.
#pragma once

#include "app/cli/subcommand.h"

#include <stdio.h>

// `commands` ends with NULL.
void help_print_overview(FILE *out, const Subcommand *const *commands);

// The synopsis and the options.
void help_print_usage(FILE *out, const Subcommand *command);

// The summary, the usage and the examples.
void help_print_command(FILE *out, const Subcommand *command);
