#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/run/match_command.h"
#include "app/screens/play.h"
#include "io/track/track_file.h"

static const Option RACE_OPTIONS[] = {
    {"--laps", "N", OPTION_INTEGER, "How many laps (default 3)", 1, MOST_LAPS},
    {0},
};

static int run(const Arguments *arguments, Error *error) {
    MatchKit kit = {0};
    if (!match_command_read_kit(&kit, MODE_RACE, arguments, error)) {
        return EXIT_FAILURE;
    }
    kit.setup.laps = arguments_int(arguments, "--laps", kit.setup.laps);
    Track *track = track_load(arguments_operand(arguments, 0, NULL),
                              arguments_number(arguments, "--scale", 1), error);
    kit.track = track;
    bool played = track != NULL && match_command_play(&kit, arguments, error);
    track_free(track);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand RACE_COMMAND = {
    .name = "race",
    .operands = "[TRACK]",
    .most_operands = 1,
    .summary = "Start a race at once",
    .options = {RACE_OPTIONS, SCALE_OPTIONS, MATCH_OPTIONS, OWN_CRAFT_OPTIONS, PICTURE_OPTIONS,
                RUN_OPTIONS, JSON_OPTIONS},
    .examples = {"race", "race caldera --laps 2 --difficulty hard --craft wasp",
                 "race Spa.csv --headless --seed 7 --json --trace race.csv"},
    .run = run,
};
