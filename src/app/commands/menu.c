#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/screens/menu/menu_screen.h"
#include "app/screens/play.h"

static const Option MENU_OPTIONS[] = {
    {"--seconds", "S", OPTION_NUMBER, "Quit after S seconds", 0, 3600},
    {"--seed", "N", OPTION_INTEGER, "Repeat the demo and the matches that follow", 0, INT32_MAX},
    {0},
};

static int run(const Arguments *arguments, Error *error) {
    WindowOptions options = window_options_from(arguments, "Hover");
    options.seconds = (float)arguments_number(arguments, "--seconds", 0);
    bool done = menu_run(options, own_craft_from(arguments), arguments_seed(arguments), error);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand MENU_COMMAND = {
    .name = "menu",
    .summary = "Open the menu, as `hover` alone does",
    .options = {MENU_OPTIONS, PICTURE_OPTIONS, OWN_CRAFT_OPTIONS},
    .examples = {"menu", "menu --size 1920x1080 --quality high",
                 "menu --headless --seconds 5 --screenshot title.png"},
    .run = run,
};
