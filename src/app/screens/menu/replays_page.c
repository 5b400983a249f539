// The replays in the player's folder. Every match from the menu is recorded as the latest.
#include "app/screens/menu/menu.h"
#include "app/screens/replay/replay_screen.h"

#include <errno.h>
#include <time.h>

static void list_replays(Menu *menu) {
    name_list_free(&menu->replays);
    folder_list(&menu->replays, path_beside(replay_path(LATEST_REPLAY).text, ".").text,
                REPLAY_EXTENSION);
}

// It is named for the time, to the second.
static void keep_latest(Menu *menu, Stage *stage) {
    char name[NAME_SIZE];
    time_t now = time(NULL);
    strftime(name, sizeof name, "%Y-%m-%d_%H-%M-%S", localtime(&now));
    Path kept = replay_path(name);
    errno = EEXIST;
    if (!path_exists(kept.text) && rename(replay_path(LATEST_REPLAY).text, kept.text) == 0) {
        ui_toast(stage->ui, "Kept as %s", path_base_name(kept.text));
    } else {
        Error error;
        error_at(&error, kept.text, 0, "cannot write: %s", strerror(errno));
        shell_report(stage, &error);
    }
    list_replays(menu);
}

static void replay_row(Stage *stage, const char *label, const char *name) {
    Error error;
    if (ui_button_with_value(stage->ui, label, "▶") &&
        !replay_screen_open(stage, replay_path(name).text, &error)) {
        shell_report(stage, &error);
    }
}

static void show_replays(Menu *menu, Stage *stage) {
    const char *advice = "None yet. Each match that you play is recorded.";
    Rect column =
        page_begin(stage, "REPLAYS", menu->replays.count == 0 ? advice : NULL, PAGE_COLUMN);
    page_menu_begin(stage, column, "replays");
    if (path_exists(replay_path(LATEST_REPLAY).text)) {
        replay_row(stage, "The latest match", LATEST_REPLAY);
        if (ui_button(stage->ui, "Keep the latest match")) {
            keep_latest(menu, stage);
        }
        page_explain(stage, column, "Otherwise the next match takes its place.");
        ui_space(stage->ui, PAGE_GROUP_GAP);
    }
    for (int i = menu->replays.count - 1; i >= 0; i--) {
        const char *name = menu->replays.items[i];
        if (strcmp(name, LATEST_REPLAY) != 0) {
            replay_row(stage, name, name);
        }
    }
    menu_page_end(menu, stage);
}

void replays_page(Menu *menu, Stage *stage) {
    list_replays(menu);
    menu->page = show_replays;
    show_replays(menu, stage);
}
