#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover track line is not built yet");
    return EXIT_FAILURE;
}

const Subcommand TRACK_LINE_COMMAND = {
    .name = "track line",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"track line"},
    .run = run,
};
