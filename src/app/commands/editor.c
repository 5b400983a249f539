#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"

static int run(const Arguments *arguments, Error *error) {
    (void)arguments;
    error_set(error, "hover editor is not built yet");
    return EXIT_FAILURE;
}

const Subcommand EDITOR_COMMAND = {
    .name = "editor",
    .summary = "Not built yet",
    .options = {JSON_OPTIONS},
    .examples = {"editor"},
    .run = run,
};
