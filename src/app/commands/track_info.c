#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover track info is not built yet");
    return EXIT_FAILURE;
}

const Subcommand TRACK_INFO_COMMAND = {
    .name = "track info",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"track info"},
    .run = run,
};
