// The program's commands. Each is described and run by the file of its name.
#pragma once

#include "app/cli/subcommand.h"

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
