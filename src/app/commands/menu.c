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
    MenuOptions options = {.window = window_options_from(arguments, "Hover"),
                           .own_craft = own_craft_from(arguments),
                           .seed = arguments_seed(arguments),
                           .overlays = (unsigned)arguments_int(arguments, "--debug", 0)};
    options.window.seconds = (float)arguments_number(arguments, "--seconds", 0);
    return menu_run(options, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand MENU_COMMAND = {
    .name = "menu",
    .summary = "Open the menu, as `hover` alone does",
    .options = {MENU_OPTIONS, PICTURE_OPTIONS, OWN_CRAFT_OPTIONS},
    .examples = {"menu", "menu --size 1920x1080 --quality high",
                 "menu --headless --seconds 5 --screenshot title.png"},
    .run = run,
};
