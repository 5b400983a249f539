// What the Tab key offers in a shell, worked out from the commands' descriptions.
#pragma once

#include "app/cli/subcommand.h"

// Prints, one a line, what the last of the words could become. It prints nothing where a file is
// wanted. `commands` ends with NULL.
void completion_print(const Subcommand *const *commands, char *const *words, int word_count);
