#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover sandbox is not built yet");
    return EXIT_FAILURE;
}

const Subcommand SANDBOX_COMMAND = {
    .name = "sandbox",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"sandbox"},
    .run = run,
};
