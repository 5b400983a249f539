#include "app/screens/pages/pause_page.h"

#include "app/screens/pages/results_page.h"

enum { CARD_WIDTH = 330, CARD_GAP = 8 };

#define TWO_CARDS_ZOOM 0.7F

// Escape counts under Ctrl too, which a player may be holding to fire.
bool pause_is_asked_for(const Input *input) {
    Keystroke stroke = input->stroke;
    return (!stroke.repeated && (stroke.key == KEY_ESCAPE || stroke.key == KEY_F1)) ||
           (input->joystick.pressed & BUTTON_PAUSE) != 0;
}

static void draw_key_cards(Stage *stage, const Driving *driving, float top) {
    int players = driving->player_count;
    float zoom = players > 1 ? TWO_CARDS_ZOOM : 1;
    float right = page_side(stage, 0).x;
    canvas_zoom(stage->canvas, zoom);
    for (int player = 0; player < players; player++) {
        float left = right / zoom - (float)(players - player) * (CARD_WIDTH + CARD_GAP);
        keys_card_draw(stage->canvas, (Rect){left, top / zoom, CARD_WIDTH},
                       players > 1 ? SEAT_NAMES[SEAT_FIRST + player] : "Keys",
                       driving_bindings(driving, player));
    }
    canvas_zoom(stage->canvas, 1);
}

PauseChoice pause_update(Pause *pause, Stage *stage, Shell *shell, const Driving *driving,
                         const char *way_out) {
    if (pause->in_settings) {
        pause->in_settings = !settings_page_update(&pause->settings, shell, stage);
        return PAUSE_STAY;
    }
    Rect column = page_begin(stage, "PAUSED", match_caption(&driving->run->kit).text, PAGE_COLUMN);
    draw_key_cards(stage, driving, column.y);
    ui_menu_begin(stage->ui, column, "pause");
    if (!pause->has_shown) {
        ui_focus_next(stage->ui);
    }
    pause->has_shown = true;
    PauseChoice choice = PAUSE_STAY;
    if (ui_button(stage->ui, "Resume") || page_wants_back(stage) ||
        pause_is_asked_for(&stage->input)) {
        choice = PAUSE_RESUME;
    }
    if (ui_button(stage->ui, "Restart")) {
        choice = PAUSE_RESTART;
    }
    pause->in_settings = ui_button(stage->ui, "Settings");
    if (ui_button(stage->ui, way_out)) {
        choice = PAUSE_LEAVE;
    }
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Resume");
    return choice;
}
