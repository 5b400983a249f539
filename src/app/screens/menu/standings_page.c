// A championship between its rounds, and at its end.
#include "app/screens/menu/menu.h"
#include "view/hud/parts.h"
#include "view/livery.h"

enum { STANDINGS_COLUMN = 450, STANDINGS_CELL = 84 };

static Rect draw_heading(const Championship *championship, Stage *stage) {
    const char *level = DIFFICULTY_NAMES[championship->difficulty];
    if (championship_is_under_way(championship)) {
        Caption round =
            caption_format("Round %d of %d  ·  %s  ·  saved after each race",
                           championship->rounds_run + 1, championship->round_count, level);
        return page_begin(stage, "CHAMPIONSHIP", round.text, STANDINGS_COLUMN);
    }
    int order[CHAMPIONSHIP_DRIVERS];
    championship_order(championship, order);
    int place = 1;
    while (order[place - 1] != 0) {
        place++;
    }
    Caption title = caption_format("%d%s OVERALL", place, hud_ordinal_ending(place));
    return page_begin(stage, place == 1 ? "CHAMPION!" : title.text,
                      caption_format("The final table  ·  %s", level).text, STANDINGS_COLUMN);
}

static void draw_table(const Menu *menu, Canvas *canvas, Rect *area) {
    const Championship *championship = &menu->career.championship;
    int order[CHAMPIONSHIP_DRIVERS];
    championship_order(championship, order);
    page_table_row(canvas, area, STANDINGS_CELL,
                   (TableRow){.is_heading = true, .cells = {"PILOT", "CRAFT", "LAST", "POINTS"}});
    for (int rank = 0; rank < CHAMPIONSHIP_DRIVERS; rank++) {
        const Contender *driver = &championship->drivers[order[rank]];
        Caption craft = caption_of_name(tuning_craft(&menu->tuning, driver->variant)->name);
        Caption last = caption_format("+%d", race_points_for_place(driver->last_place));
        Caption points = caption_format("%d", driver->points);
        TableRow row = {rank + 1, livery_of(order[rank]).body, order[rank] == 0,
                        .cells = {driver->name, craft.text,
                                  driver->last_place > 0 ? last.text : "–", points.text}};
        page_table_row(canvas, area, STANDINGS_CELL, row);
    }
    rect_cut_top(area, 2 * PAGE_GROUP_GAP);
}

static void ask_to_abandon(Menu *menu, Stage *stage) {
    enum { SET_UP, KEEP };
    Dialog dialog = {.title = "Set up a new championship?",
                     .message = "Starting it will replace this one and its points.",
                     .buttons = {[SET_UP] = "Set one up", [KEEP] = "Keep this one"}};
    int answer = ui_dialog(stage->ui, dialog);
    menu->asks_to_abandon = answer == DIALOG_OPEN;
    if (answer == SET_UP) {
        menu->page = setup_page;
    }
}

void standings_page(Menu *menu, Stage *stage) {
    const Championship *championship = &menu->career.championship;
    bool is_under_way = championship_is_under_way(championship);
    const char *next = championship->tracks[is_under_way ? championship->rounds_run : 0];
    Rect column = draw_heading(championship, stage);
    draw_table(menu, stage->canvas, &column);
    Caption name = caption_format("round %d %d", championship->seed, championship->rounds_run);
    ui_menu_begin(stage->ui, column, name.text);
    bool races =
        is_under_way && ui_button_with_value(stage->ui, "Race", caption_of_name(next).text);
    if (ui_button(stage->ui, "Back") || (page_wants_back(stage) && !menu->asks_to_abandon)) {
        menu->page = title_page;
    }
    if (ui_button(stage->ui, "New championship")) {
        menu->asks_to_abandon = is_under_way;
        menu->page = is_under_way ? standings_page : setup_page;
    }
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Back");
    if (is_under_way) {
        showroom_show_track(&menu->showroom, stage, next, &menu->tuning, &menu->career.records);
    }
    if (menu->asks_to_abandon) {
        ask_to_abandon(menu, stage);
    } else if (races) {
        menu_launch(menu, stage);
    }
}
