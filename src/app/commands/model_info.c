#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover model info is not built yet");
    return EXIT_FAILURE;
}

const Subcommand MODEL_INFO_COMMAND = {
    .name = "model info",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"model info"},
    .run = run,
};
