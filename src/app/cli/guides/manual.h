// The commands' part of the man page, written from their descriptions.
#pragma once

#include "app/cli/subcommand.h"

#include <stdio.h>

// `commands` ends with NULL.
void manual_print_commands(FILE *out, const Subcommand *const *commands);
