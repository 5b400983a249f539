// The one rule for every file that a command line asks for. An output replaces only an empty file
// or an earlier output of its own kind, unless --force is given. It never replaces an input, and
// two outputs never share a file.
#pragma once

#include "app/cli/arguments.h"

// Applies the rule before the command runs, proves that each output can be written, and reserves
// it (see save_reserve) against the inputs that only other inputs name.
bool outputs_prepare(const Arguments *arguments, Error *error);
