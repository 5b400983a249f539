// The ways out of the game proper: each door lists the files that it can open.
#include "app/screens/menu/menu.h"

void workshop_page(Menu *menu, Stage *stage) {
    Rect column = page_begin(stage, "WORKSHOP", NULL, PAGE_COLUMN);
    page_menu_begin(stage, column, "workshop");
    if (ui_button(stage->ui, "Back") || page_wants_back(stage)) {
        menu->page = title_page;
    }
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Back");
}
