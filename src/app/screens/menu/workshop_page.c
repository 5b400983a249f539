// The ways out of the game proper, each with a choice of what to open.
#include "app/screens/editor_screen.h"
#include "app/screens/menu/menu.h"

static Caption name_track_to_edit(const Menu *menu, int index) {
    return index == 0 ? caption_format("A plain oval") : menu_name_track(menu, index - 1);
}

static void editor_rows(Menu *menu, Stage *stage, Rect column) {
    bool opens = ui_button_with_value(stage->ui, "Track editor", "▶");
    page_explain(stage, column, "Shape a track and test-drive it. Once saved, it can be raced.");
    menu_choose(menu, stage, "Start from", &menu->track_to_edit, menu->tracks.count + 1,
                name_track_to_edit);
    int track = min_int(menu->track_to_edit, menu->tracks.count) - 1;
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
    editor_rows(menu, stage, column);
    menu_page_end(menu, stage);
}
