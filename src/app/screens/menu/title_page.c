#include "app/screens/menu/menu.h"

enum { LOGO_HEIGHT = 118, TITLE_COLUMN = 380 };

static const struct {
    const char *label, *explanation;
} GAMES[] = {
    [GAME_SINGLE_RACE] = {"Single race", "Pick a track and a craft, and race to the flag."},
    [GAME_CHAMPIONSHIP] = {"Championship",
                           "Every track in turn, for points. Leave and come back at will."},
    [GAME_TIME_TRIAL] = {"Time trial", "Alone against the clock, the medals and your own ghost."},
    [GAME_TWO_PLAYERS] = {"Two players", "Race a friend on a split screen, at one keyboard."},
    [GAME_ARENA] = {"Arena", "Battle seven rivals, or survive wave after wave."},
};

static void draw_logo(Canvas *canvas, Rect area) {
    TextStyle style = {92, FONT_DISPLAY, .colour = THEME_HOT, .spacing = 3};
    Vec2 at = {area.x + 2, area.y + 36};
    canvas_text(canvas, (Vec2){at.x - 4, at.y + 4}, style, "HOVER");
    style.colour = THEME_TEXT;
    float width = canvas_text(canvas, at, style, "HOVER");
    Rect streak = {area.x, at.y + 48, width, 5};
    canvas_slab_fade(canvas, streak, colour_with_alpha(THEME_ACCENT, 0), THEME_ACCENT);
    canvas_slab_fade(canvas, (Rect){streak.x, streak.y + 9, width * 0.8F, 3},
                     colour_with_alpha(THEME_HOT, 0), THEME_HOT);
}

static void settings_page(Menu *menu, Stage *stage) {
    if (settings_page_update(&menu->settings_page, &menu->career.shell, stage)) {
        menu->page = title_page;
    }
}

static void choose_game(Menu *menu, GameKind game) {
    bool resumes =
        game == GAME_CHAMPIONSHIP && championship_is_under_way(&menu->career.championship);
    menu_refresh_tracks(menu);
    menu->game = game;
    menu->page = resumes ? standings_page : setup_page;
}

void title_page(Menu *menu, Stage *stage) {
    static const struct {
        const char *label, *explanation;
        MenuPage page;
    } PAGES[] = {
        {"Workshop", "Play with the physics, or make a track of your own.", workshop_page},
        {"Replays", "Watch your matches again, from any camera.", replays_page},
        {"Records", "Your best laps, medals and scores.", records_page},
        {"Settings", "Keys, graphics, sound and difficulty.", settings_page},
    };
    Rect column = page_shade(stage, TITLE_COLUMN);
    draw_logo(stage->canvas, rect_cut_top(&column, LOGO_HEIGHT));
    page_menu_begin(stage, column, "title");
    for (int game = 0; game < COUNT_OF(GAMES); game++) {
        if (ui_button(stage->ui, GAMES[game].label)) {
            choose_game(menu, (GameKind)game);
        }
        page_explain(stage, column, GAMES[game].explanation);
    }
    for (int i = 0; i < COUNT_OF(PAGES); i++) {
        if (ui_button(stage->ui, PAGES[i].label)) {
            menu_refresh_tracks(menu);
            menu->page = PAGES[i].page;
        }
        page_explain(stage, column, PAGES[i].explanation);
    }
    if (page_wants_back(stage)) {
        ui_focus_next(stage->ui);
    }
    if (ui_button(stage->ui, "Quit")) {
        stage_quit(stage);
    }
    ui_panel_end(stage->ui);
    page_key_hints(stage, NULL);
}
