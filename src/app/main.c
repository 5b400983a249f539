// Hover begins here: program_run finds the command that was typed, parses its options and runs it.
// To follow a race, read app/cli/play_commands.c, then game/race/race.c, then game/engine.h.
#include "app/cli/program.h"

// The first runs when none is named.
static const Subcommand *const COMMANDS[] = {
    &MENU_COMMAND,       &RACE_COMMAND,
    &ARENA_COMMAND,      &SANDBOX_COMMAND,
    &EDITOR_COMMAND,     &SIMULATE_COMMAND,
    &REPLAY_COMMAND,     &TOURNAMENT_COMMAND,
    &LIST_COMMAND,       &TRACK_INFO_COMMAND,
    &TRACK_LINE_COMMAND, &NAV_PATH_COMMAND,
    &MODEL_INFO_COMMAND, NULL,
};

int main(int argc, char **argv) {
    return program_run(COMMANDS, argc, argv);
}
