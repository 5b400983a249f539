// The ways out of the game proper, each with a choice of what to open.
#include "app/screens/editor_screen.h"
#include "app/screens/menu/menu.h"
#include "app/screens/sandbox_screen.h"

static Caption name_track_to_edit(const Menu *menu, int index) {
    return index == 0 ? caption_format("A plain oval") : menu_name_track(menu, index - 1);
}

static void sandbox_row(Stage *stage, Rect column) {
    Error error;
    if (ui_button_with_value(stage->ui, "Physics sandbox", "▶") &&
        !sandbox_screen_open(stage, NULL, &error)) {
        shell_report(stage, &error);
    }
    page_explain(stage, column,
                 "Throw things, rewind, and see the forces, in the game's own engine.");
    ui_space(stage->ui, PAGE_GROUP_GAP);
}

static void come_back_from_the_editor(Menu *menu, Stage *stage) {
    menu_refresh_tracks(menu);
    menu->page = workshop_page;
    workshop_page(menu, stage);
}

static void editor_rows(Menu *menu, Stage *stage, Rect column) {
    bool opens = ui_button_with_value(stage->ui, "Track editor", "▶");
    page_explain(stage, column, "Shape a track and test-drive it. Once saved, it can be raced.");
    menu_choose(menu, stage, "Start from", &menu->track_to_edit, menu->tracks.count + 1,
                name_track_to_edit);
    int track = min_int(menu->track_to_edit, menu->tracks.count) - 1;
    if (opens) {
        menu->page = come_back_from_the_editor;
    }
    Error error;
    if (opens &&
        !editor_screen_open(stage, track >= 0 ? menu->tracks.items[track].path : NULL, &error)) {
        shell_report(stage, &error);
    }
    ui_space(stage->ui, PAGE_GROUP_GAP);
}

void workshop_page(Menu *menu, Stage *stage) {
    Rect column = page_begin(stage, "WORKSHOP", NULL, PAGE_COLUMN);
    page_menu_begin(stage, column, "workshop");
    sandbox_row(stage, column);
    editor_rows(menu, stage, column);
    menu_page_end(menu, stage);
}
