#include "app/cli/arguments.h"
#include "app/commands/commands.h"
#include "io/text/folders.h"
#include "io/text/names.h"
#include "io/track/catalogue.h"
#include "io/tuning/tuning_file.h"

static bool list_tracks(Error *error) {
    (void)error;
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; i < catalogue.count; i++) {
        if (catalogue.items[i].built_in) {
            puts(catalogue.items[i].name);
        }
    }
    ARRAY_FREE(&catalogue);
    return true;
}

static bool list_scenes(Error *error) {
    (void)error;
    NameList names = {0};
    folder_list(&names, data_path("models/scenes").text, ".ini");
    for (int i = 0; i < names.count; i++) {
        puts(names.items[i]);
    }
    name_list_free(&names);
    return true;
}

static bool list_craft(Error *error) {
    Tuning tuning;
    if (!tuning_load(&tuning, NULL, error)) {
        return false;
    }
    for (int i = 0; i < tuning.craft_count; i++) {
        puts(tuning.craft[i].name);
    }
    return true;
}

static int run(const Arguments *arguments, Error *error) {
    static const char *const NAMES[] = {"tracks", "scenes", "craft"};
    static bool (*const LISTERS[])(Error *) = {list_tracks, list_scenes, list_craft};
    const char *wanted = arguments_operand(arguments, 0, "");
    int index = names_find(wanted, NAMES, COUNT_OF(NAMES));
    if (index < 0) {
        names_refuse("list", wanted, NAMES, COUNT_OF(NAMES), error);
        return EXIT_USAGE;
    }
    return LISTERS[index](error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand LIST_COMMAND = {
    .name = "list",
    .operands = "tracks|scenes|craft",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Print the built-in names, one a line",
    .examples = {"list tracks", "list scenes"},
    .run = run,
};
