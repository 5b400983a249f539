// From the choices that were made to a match on the screen.
#include "app/screens/menu/menu.h"

enum { ARENA_CRAFT = 8, CARD_WIDTH = 420, CARD_GAP = 16 };

int menu_player_count(const Menu *menu) {
    bool shares_a_battle =
        menu->game == GAME_ARENA && menu->arena_mode == ARENA_BATTLE && menu->arena_players > 0;
    return menu->game == GAME_TWO_PLAYERS || shares_a_battle ? 2 : 1;
}

int menu_chosen_track(const Menu *menu) {
    for (int i = 0; i < menu->tracks.count; i++) {
        if (strcmp(menu->tracks.items[i].name, menu->career.shell.settings.track) == 0) {
            return i;
        }
    }
    return 0;
}

static int opponent_count(const Menu *menu) {
    switch (menu->game) {
    case GAME_CHAMPIONSHIP:
        return CHAMPIONSHIP_DRIVERS - 1;
    case GAME_TIME_TRIAL:
        return 0;
    case GAME_ARENA:
        return menu->arena_mode == ARENA_BATTLE ? ARENA_CRAFT - menu_player_count(menu) : 0;
    default:
        return menu->career.shell.settings.opponents;
    }
}

static MatchMode mode_of(const Menu *menu) {
    if (menu->game != GAME_ARENA) {
        return MODE_RACE;
    }
    return menu->arena_mode == ARENA_BATTLE ? MODE_BATTLE : MODE_SURVIVAL;
}

MatchSetup menu_match_setup(Menu *menu) {
    const Settings *settings = &menu->career.shell.settings;
    int players = menu_player_count(menu);
    uint64_t seed = (uint64_t)random_below(&menu->random, INT32_MAX);
    MatchSetup setup = match_default_setup(seed, players, opponent_count(menu));
    setup.mode = mode_of(menu);
    setup.laps = settings->laps;
    setup.difficulty = settings->difficulty;
    setup.items = menu->game == GAME_ARENA || (settings->items && menu->game != GAME_TIME_TRIAL);
    for (int player = 0; player < players; player++) {
        setup.entrants[player].variant = settings->craft[player];
    }
    return setup;
}

static bool open_match(Menu *menu, Stage *stage, Error *error) {
    if (menu->game == GAME_CHAMPIONSHIP) {
        return championship_round_open(stage, &menu->career, error);
    }
    MatchSetup setup = menu_match_setup(menu);
    if (menu->game == GAME_ARENA) {
        return arena_match_open(stage, &menu->career, &setup, error);
    }
    const char *track = menu->tracks.items[menu_chosen_track(menu)].path;
    return menu->game == GAME_TIME_TRIAL
               ? time_trial_open(stage, &menu->career, &setup, track, error)
               : single_race_open(stage, &menu->career, &setup, track, error);
}

static MenuPage page_of_game(const Menu *menu) {
    return menu->game == GAME_CHAMPIONSHIP ? standings_page : setup_page;
}

static void draw_advice(Canvas *canvas, Rect area) {
    canvas_paragraph(
        canvas, rect_inset(area, CARD_GAP), (TextStyle){TEXT_BODY, .shadow = true},
        "A hovercraft slides, so turn in early.\n\n"
        "For a tight bend, brake before it, and add the air brake on its inner side.\n\n"
        "Boost refills by itself: spend it on the straights.\n\n"
        "Drive over arrows for a push, and through pick-ups for an item.\n\n"
        "Esc pauses, and shows these keys again.");
}

static void controls_page(Menu *menu, Stage *stage) {
    Settings *settings = &menu->career.shell.settings;
    int players = menu_player_count(menu);
    Rect column = page_begin(stage, "HOW TO DRIVE", NULL, 2 * CARD_WIDTH + CARD_GAP);
    Rect cards = column;
    for (int player = 0; player < players; player++) {
        Seat seat = players > 1 ? SEAT_FIRST + (Seat)player : SEAT_ALONE;
        cards.height =
            keys_card_draw(stage->canvas, rect_cut_left(&cards, CARD_WIDTH),
                           players > 1 ? SEAT_NAMES[seat] : "Keys", &settings->bindings[seat]);
        rect_cut_left(&cards, CARD_GAP);
    }
    if (players == 1) {
        canvas_rect(stage->canvas, cards, THEME_PANEL);
        draw_advice(stage->canvas, cards);
    }
    rect_cut_top(&column, cards.height + CARD_GAP);
    ui_menu_begin(stage->ui, rect_cut_left(&column, CARD_WIDTH), "controls");
    bool goes = ui_button(stage->ui, "Go");
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Back");
    if (goes) {
        settings->seen_controls[players - 1] = true;
        menu_launch(menu, stage);
    } else if (page_wants_back(stage)) {
        menu->page = page_of_game(menu);
    }
}

void menu_launch(Menu *menu, Stage *stage) {
    Shell *shell = &menu->career.shell;
    if (!shell->settings.seen_controls[menu_player_count(menu) - 1]) {
        menu->page = controls_page;
        return;
    }
    menu->page = page_of_game(menu);
    shell_save_settings(shell, stage);
    Error error;
    if (!open_match(menu, stage, &error)) {
        shell_report(stage, &error);
    }
}
