#include "app/screens/pages/keys_page.h"

#include "app/screens/pages/page.h"

enum { CARD_PADDING = 18, CARD_TITLE = 34, CARD_ROW = 27, CAP_GAP = 6, KEYS_COLUMN = 700 };

// An arrow reads faster than its name.
static KeyName cap_name(Key key) {
    static const KeyName ARROWS[] = {{"←"}, {"→"}, {"↑"}, {"↓"}};
    return key >= KEY_LEFT && key <= KEY_DOWN ? ARROWS[key - KEY_LEFT] : key_name(key);
}

static void listen(KeysPage *page, Bindings seats[SEAT_COUNT], Stage *stage) {
    Caption title = caption_format("Press a key for: %s", ACTION_NAMES[page->action]);
    ui_dialog(stage->ui, (Dialog){title.text, "Esc keeps the old key, and Delete leaves none."});
    Keystroke stroke = stage->input.stroke;
    if (page_wants_back(stage)) {
        page->listening = false;
    } else if (stroke.key != KEY_NONE && !stroke.repeated && key_can_be_bound(stroke.key)) {
        Key key = stroke.key == KEY_DELETE ? KEY_NONE : stroke.key;
        bindings_assign(seats, (Seat)page->seat, page->action, page->slot, key);
        page->listening = false;
    }
}

static void action_row(KeysPage *page, const Bindings *bindings, Action action, Ui *ui) {
    ui_columns(ui, KEYS_PER_ACTION);
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        Key key = bindings->keys[action][slot];
        if (ui_button_with_value(ui, slot == 0 ? ACTION_NAMES[action] : "or",
                                 key == KEY_NONE ? "–" : key_name(key).text)) {
            *page =
                (KeysPage){.seat = page->seat, .listening = true, .action = action, .slot = slot};
        }
    }
}

bool keys_page_update(KeysPage *page, Bindings seats[SEAT_COUNT], Stage *stage) {
    bool was_listening = page->listening;
    Rect column =
        page_begin(stage, "KEYS", "A key that is already in use swaps places.", KEYS_COLUMN);
    ui_menu_begin(stage->ui, column, "keys");
    ui_choice(stage->ui, "Keys for", &page->seat, SEAT_NAMES, SEAT_COUNT);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        action_row(page, &seats[page->seat], action, stage->ui);
    }
    if (ui_button(stage->ui, "Restore all the usual keys")) {
        memcpy(seats, DEFAULT_BINDINGS, sizeof DEFAULT_BINDINGS);
        ui_toast(stage->ui, "The usual keys are back.");
    }
    bool leaves = ui_button(stage->ui, "Back") || page_wants_back(stage);
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Back");
    if (was_listening) {
        listen(page, seats, stage);
    }
    return leaves && !was_listening;
}

float keys_card_draw(Canvas *canvas, Rect area, const char *title, const Bindings *bindings) {
    area.height = 2 * CARD_PADDING + CARD_TITLE + ACTION_COUNT * CARD_ROW;
    canvas_rect(canvas, area, THEME_PANEL);
    Rect room = rect_inset(area, CARD_PADDING);
    canvas_text_in(canvas, rect_cut_top(&room, CARD_TITLE),
                   (TextStyle){TEXT_LARGE, FONT_DISPLAY, .colour = THEME_ACCENT}, title);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        Rect row = rect_cut_top(&room, CARD_ROW);
        canvas_text_in(canvas, rect_cut_left(&row, row.width * 0.47F), (TextStyle){TEXT_BODY - 1},
                       ACTION_NAMES[action]);
        Vec2 at = {row.x, rect_centre(row).y};
        for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
            Key key = bindings->keys[action][slot];
            at.x += key != KEY_NONE ? canvas_key_cap(canvas, at, cap_name(key).text) + CAP_GAP : 0;
        }
    }
    return area.height;
}

void keys_bar_draw(Canvas *canvas, Rect area, const Bindings *bindings, KeyHelp way_out) {
    KeyName names[ACTION_COUNT];
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const Key *keys = bindings->keys[action];
        names[action] = cap_name(keys[0] != KEY_NONE ? keys[0] : keys[1]);
    }
    Caption steer = caption_format("%s %s", names[ACTION_LEFT].text, names[ACTION_RIGHT].text);
    Caption air = caption_format("%s %s", names[ACTION_LEFT_AIR_BRAKE].text,
                                 names[ACTION_RIGHT_AIR_BRAKE].text);
    const KeyHelp help[] = {
        {names[ACTION_THRUST].text, "Thrust"}, {steer.text, "Steer"},
        {names[ACTION_BRAKE].text, "Brake"},   {air.text, "Air brakes"},
        {names[ACTION_BOOST].text, "Boost"},   {names[ACTION_FIRE].text, "Fire"},
        {names[ACTION_RESCUE].text, "Rescue"}, way_out,
    };
    canvas_key_bar(canvas, area, help, COUNT_OF(help));
}
