// The program as its user meets it: its commands, their help, the man page and completion.
#pragma once

#include "app/cli/arguments.h"

#include <stdio.h>

// ---- Help
// The usage and the help, written from the commands' descriptions.

// ---- Manual
// The commands' part of the man page, written from their descriptions.

// ---- Completion
// What the Tab key offers in a shell, worked out from the commands' descriptions.

// ---- Program
// The program as its user meets it: finds the command, parses its options, runs it and reports.

#define HOVER_VERSION "1.0.0"

// `commands` ends with NULL, and the first runs when none is named. Returns the exit status.
int program_run(const Subcommand *const *commands, int argc, char **argv);

// ---- Commands
// The program's commands. Each is described and run by the file of its name.

extern const Subcommand MENU_COMMAND;
extern const Subcommand RACE_COMMAND;
extern const Subcommand ARENA_COMMAND;
extern const Subcommand SANDBOX_COMMAND;
extern const Subcommand EDITOR_COMMAND;
extern const Subcommand SIMULATE_COMMAND;
extern const Subcommand REPLAY_COMMAND;
extern const Subcommand TOURNAMENT_COMMAND;
extern const Subcommand LIST_COMMAND;
extern const Subcommand TRACK_INFO_COMMAND;
extern const Subcommand TRACK_LINE_COMMAND;
extern const Subcommand NAV_PATH_COMMAND;
extern const Subcommand MODEL_INFO_COMMAND;
