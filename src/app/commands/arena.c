#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/run/match_command.h"
#include "app/screens/play.h"

// In the order of the modes, from MODE_BATTLE.
static const char *const MODE_NAMES[] = {"battle", "survival", NULL};

static const Option ARENA_OPTIONS[] = {
    {"--mode", NULL, OPTION_CHOICE, "What to play (default battle)", .choices = MODE_NAMES},
    {"--span", "M", OPTION_INTEGER, "The level's width in metres (default 260)", 1,
     ARENA_LARGEST_SPAN},
    {"--rooms", "N", OPTION_INTEGER, "How many rooms (default: as suits the width)", 1,
     ARENA_MOST_ROOMS},
    {0},
};

static int run(const Arguments *arguments, Error *error) {
    MatchMode mode = (MatchMode)(MODE_BATTLE + arguments_int(arguments, "--mode", 0));
    MatchKit kit = {
        .arena = {arguments_int(arguments, "--span", 0), arguments_int(arguments, "--rooms", 0)}};
    if (!match_command_read_kit(&kit, mode, arguments, error)) {
        return EXIT_FAILURE;
    }
    if (mode == MODE_SURVIVAL && !arguments_has(arguments, "--opponents")) {
        kit.setup.entrant_count = 1;
    }
    return match_command_play(&kit, arguments, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand ARENA_COMMAND = {
    .name = "arena",
    .summary = "Fight a battle, or survive waves, on a level drawn from the seed",
    .options = {ARENA_OPTIONS, MATCH_OPTIONS, RUN_OPTIONS, PICTURE_OPTIONS, OWN_CRAFT_OPTIONS,
                JSON_OPTIONS},
    .examples = {"arena", "arena --mode survival --difficulty hard --seed 7",
                 "arena --headless --difficulty expert --seconds 120 --json",
                 "arena --mode survival --autopilot --debug packs,flight"},
    .run = run,
};
