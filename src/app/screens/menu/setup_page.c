// One page sets up every kind of game; each kind shows the rows that it needs.
#include "app/screens/menu/menu.h"

typedef struct Form {
    Menu *menu;
    Stage *stage;
    Settings *settings;
    Rect column;
    int shown_player; // Whose craft is on the stand.
} Form;

static Caption name_craft(const Menu *menu, int index) {
    return caption_of_name(menu->tuning.craft[index].name);
}

static Caption name_number(const Menu *menu, int index) {
    (void)menu;
    return caption_format("%d", index);
}

static Caption name_number_from_one(const Menu *menu, int index) {
    return name_number(menu, index + 1);
}

static void track_row(const Form *form) {
    Menu *menu = form->menu;
    int track = menu_chosen_track(menu);
    if (menu_choose(form->menu, form->stage, "Track", &track, menu->tracks.count,
                    menu_name_track)) {
        memcpy(form->settings->track, menu->tracks.items[track].name, NAME_SIZE);
    }
}

static void craft_rows(Form *form) {
    int players = menu_player_count(form->menu);
    for (int player = 0; player < players; player++) {
        int *craft = &form->settings->craft[player];
        *craft = wrap_int(*craft, form->menu->tuning.craft_count);
        menu_choose(form->menu, form->stage,
                    players > 1 ? SEAT_NAMES[SEAT_FIRST + player] : "Craft", craft,
                    form->menu->tuning.craft_count, name_craft);
        if (ui_last_has_focus(form->stage->ui)) {
            form->shown_player = player;
        }
    }
}

static void difficulty_row(const Form *form) {
    static const char *const NAMES[DIFFICULTIES] = {"Easy", "Normal", "Hard", "Expert"};
    static const char *const EXPLANATIONS[DIFFICULTIES] = {
        "For a first game: there is time to make mistakes.",
        "A fair fight, once you know the keys.", "Rivals who brake late and shoot straight.",
        "Flat out, and they never wait for you."};
    int difficulty = (int)form->settings->difficulty;
    ui_choice(form->stage->ui, "Difficulty", &difficulty, NAMES, DIFFICULTIES);
    page_explain(form->stage, form->column, EXPLANATIONS[difficulty]);
    form->settings->difficulty = (Difficulty)difficulty;
}

static void race_rows(Form *form) {
    GameKind game = form->menu->game;
    if (game != GAME_CHAMPIONSHIP) {
        track_row(form);
    }
    craft_rows(form);
    int laps_less_one = form->settings->laps - 1;
    menu_choose(form->menu, form->stage, "Laps", &laps_less_one, MOST_MENU_LAPS,
                name_number_from_one);
    form->settings->laps = laps_less_one + 1;
    if (game == GAME_SINGLE_RACE || game == GAME_TWO_PLAYERS) {
        menu_choose(form->menu, form->stage, "Rivals", &form->settings->opponents,
                    MOST_MENU_OPPONENTS + 1, name_number);
    }
    if (game != GAME_TIME_TRIAL) {
        difficulty_row(form);
        ui_toggle(form->stage->ui, "Items", &form->settings->items);
        page_explain(form->stage, form->column, "Boost pads, bumpers, pick-ups and weapons.");
    }
}

static void arena_rows(Form *form) {
    static const char *const MODES[] = {"Battle", "Survival"};
    Menu *menu = form->menu;
    ui_choice(form->stage->ui, "Mode", &menu->arena_mode, MODES, COUNT_OF(MODES));
    if (menu->arena_mode == ARENA_BATTLE) {
        menu_choose(form->menu, form->stage, "Players", &menu->arena_players, MOST_PLAYERS,
                    name_number_from_one);
    }
    craft_rows(form);
    difficulty_row(form);
}

static void begin_championship(Menu *menu, Stage *stage) {
    MatchSetup setup = menu_match_setup(menu);
    Championship *championship = &menu->career.championship;
    *championship = championship_begin(&setup);
    for (int i = 0; i < menu->tracks.count && championship->round_count < MOST_ROUNDS; i++) {
        if (menu->tracks.items[i].built_in) {
            memcpy(championship->tracks[championship->round_count++], menu->tracks.items[i].name,
                   NAME_SIZE);
        }
    }
    Error error;
    if (!championship_save(championship, championship_path().text, &error)) {
        shell_report(stage, &error);
    }
    menu->page = standings_page;
}

static void show_rules(const Menu *menu, Stage *stage) {
    if (menu->game == GAME_CHAMPIONSHIP) {
        showroom_show_words(stage, "Every track in turn",
                            "The same seven rivals race you for 10, 8, 6, 5, 4, 3, 2 and 1 points. "
                            "The leader starts each round from the back.\n\n"
                            "The table is saved after every race.");
    } else if (menu->arena_mode == ARENA_BATTLE) {
        showroom_show_words(stage, "Battle",
                            "Eight craft and a clock, in a new maze of rooms each time. Pick up "
                            "weapons, use the cover, and wreck the others.\n\nThe most kills win.");
    } else {
        showroom_show_words(stage, "Survival",
                            "You alone against rising waves of drones, heavies and flying hunters. "
                            "Look after your fuel, your weapons and your hull.\n\n"
                            "You have one life.");
    }
}

static void show_choices(const Form *form) {
    Menu *menu = form->menu;
    const char *track = menu->tracks.items[menu_chosen_track(menu)].path;
    if (menu->game == GAME_ARENA || menu->game == GAME_CHAMPIONSHIP) {
        showroom_fly_round(&menu->showroom, menu->tracks.items[0].path, &menu->tuning);
        show_rules(menu, form->stage);
    } else {
        showroom_show_track(&menu->showroom, form->stage, track, &menu->tuning,
                            &menu->career.records);
    }
    showroom_show_craft(&menu->showroom, form->stage, &menu->tuning, form->shown_player,
                        form->settings->craft[form->shown_player]);
}

void setup_page(Menu *menu, Stage *stage) {
    static const char *const TITLES[] = {[GAME_SINGLE_RACE] = "SINGLE RACE",
                                         [GAME_CHAMPIONSHIP] = "CHAMPIONSHIP",
                                         [GAME_TIME_TRIAL] = "TIME TRIAL",
                                         [GAME_TWO_PLAYERS] = "TWO PLAYERS",
                                         [GAME_ARENA] = "ARENA"};
    Form form = {.menu = menu,
                 .stage = stage,
                 .settings = &menu->career.shell.settings,
                 .column = page_begin(stage, TITLES[menu->game], NULL, PAGE_COLUMN)};
    page_menu_begin(stage, form.column, TITLES[menu->game]);
    bool starts = ui_button_with_value(stage->ui, "Start", "▶");
    ui_space(stage->ui, PAGE_GROUP_GAP);
    if (menu->game == GAME_ARENA) {
        arena_rows(&form);
    } else {
        race_rows(&form);
    }
    ui_space(stage->ui, PAGE_GROUP_GAP);
    menu_page_end(menu, stage);
    show_choices(&form);
    if (starts && menu->game == GAME_CHAMPIONSHIP) {
        begin_championship(menu, stage);
    } else if (starts) {
        menu_launch(menu, stage);
    }
}
