#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover race is not built yet");
    return EXIT_FAILURE;
}

const Subcommand RACE_COMMAND = {
    .name = "race",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"race"},
    .run = run,
};
