#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover nav path is not built yet");
    return EXIT_FAILURE;
}

const Subcommand NAV_PATH_COMMAND = {
    .name = "nav path",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"nav path"},
    .run = run,
};
