#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/screens/editor_screen.h"
#include "app/window/window.h"

static bool open_editor(Stage *stage, void *track, Error *error) {
    return editor_screen_open(stage, *(const char **)track, error);
}

static int run(const Arguments *arguments, Error *error) {
    const char *track = arguments_operand(arguments, 0, NULL);
    WindowOptions options = window_options_from(arguments, "Hover track editor");
    return window_run(&options, open_editor, &track, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand EDITOR_COMMAND = {
    .name = "editor",
    .operands = "[TRACK]",
    .most_operands = 1,
    .summary = "Make a track, from an oval or from any other",
    .options = {PICTURE_OPTIONS},
    .examples = {"editor", "editor gemini", "editor circuit.csv"},
    .run = run,
};
