#include "app/screens/match/match_screen.h"

#include "app/interrupt.h"
#include "app/screens/match/driving.h"
#include "app/screens/match/results.h"
#include "app/screens/match/spectacle.h"
#include "app/screens/pages/settings_page.h"

#define COOL_DOWN_SECONDS 2.0F  // From the players' finish to the results.
#define UNATTENDED_SECONDS 3.0F // For which the results show where no key is to be waited for.
#define KEY_HINT_SECONDS 5.0F   // After the start signal.
#define RESULTS_ASIDE 0.24F

enum { FIRST_OVERLAY_KEY = KEY_F1 + 1, KEYS_CARD_WIDTH = 320, KEY_BAR_WIDTH = 460 };

typedef enum MatchState { STATE_PLAYING, STATE_PAUSED, STATE_SETTINGS, STATE_RESULTS } MatchState;

typedef struct MatchScreen {
    Contest *contest;
    Stage *stage;
    Driving driving;
    Spectacle spectacle;
    MatchState state;
    float since_finish; // s of real time since the players' part ended
    unsigned overlays;
    bool in_cockpit[MOST_VIEWERS];
    SettingsPage settings_page;
    int visits; // To a menu; each begins on its first row.
} MatchScreen;

static void on_tick(void *listener, const GameFrame *frame) {
    MatchScreen *screen = listener;
    spectacle_notice(&screen->spectacle, frame);
    if (screen->contest->class->notice != NULL) {
        screen->contest->class->notice(screen->contest, screen->stage, frame);
    }
}

static void tick_to_the_end(MatchScreen *screen) {
    while (!driving_is_done(&screen->driving) && !interrupt_requested()) {
        driving_tick(&screen->driving, NULL);
    }
}

// Rivals who are still racing finish at once, so that nobody waits for the table to fill.
static void show_results(MatchScreen *screen) {
    Contest *contest = screen->contest;
    tick_to_the_end(screen);
    if (contest->run->match->phase != PHASE_OVER) {
        return;
    }
    screen->state = STATE_RESULTS;
    screen->visits++;
    if (contest->class->conclude != NULL) {
        contest->class->conclude(contest, screen->stage);
    }
}

static bool players_have_finished(const MatchScreen *screen) {
    const GameFrame *frame = &screen->contest->run->current;
    bool finished = true;
    for (int id = 0; id < max_int(screen->driving.player_count, 1); id++) {
        finished = finished && frame->craft.items[id].race.finished;
    }
    return finished || frame->phase == PHASE_OVER;
}

static void restart(MatchScreen *screen) {
    Error error;
    if (!run_restart(screen->contest->run, &error)) {
        stage_fail(screen->stage, &error);
        return;
    }
    screen->state = STATE_PLAYING;
    screen->since_finish = 0;
}

static void switch_cameras_and_overlays(MatchScreen *screen, const Input *input) {
    for (int player = 0; player < max_int(screen->driving.player_count, 1); player++) {
        const Bindings *bindings = driving_bindings(&screen->driving, player);
        screen->in_cockpit[player] ^= action_was_tapped(&input->keys, bindings, ACTION_CAMERA);
    }
    for (int i = 0; OVERLAY_NAMES[i] != NULL; i++) {
        if (input_pressed(input, FIRST_OVERLAY_KEY + i)) {
            screen->overlays ^= 1U << i;
            ui_toast(screen->stage->ui, "Overlay \"%s\" is %s", OVERLAY_NAMES[i],
                     screen->overlays & 1U << i ? "on" : "off");
        }
    }
}

// Escape counts under Ctrl too, which a player may be holding to fire.
static bool wants_pause(const MatchScreen *screen, const Stage *stage) {
    const Input *input = &stage->input;
    return input->keys.tapped[KEY_ESCAPE] || input->keys.tapped[KEY_F1] ||
           (input->joystick.pressed & BUTTON_PAUSE) != 0 ||
           (screen->contest->pauses_out_of_focus && !stage->focused);
}

static void update_playing(MatchScreen *screen, Stage *stage) {
    Key return_key = screen->contest->return_key;
    if (return_key != KEY_NONE &&
        (input_pressed(&stage->input, return_key) || input_pressed(&stage->input, KEY_ESCAPE))) {
        stage_close(stage);
    } else if (return_key == KEY_NONE && wants_pause(screen, stage)) {
        screen->state = STATE_PAUSED;
        screen->visits++;
    } else {
        switch_cameras_and_overlays(screen, &stage->input);
        driving_advance(&screen->driving, &stage->input, (double)stage->seconds);
        screen->since_finish += players_have_finished(screen) ? stage->seconds : 0;
        if (screen->since_finish >= COOL_DOWN_SECONDS) {
            show_results(screen);
        }
    }
}

static void draw_key_cards(const MatchScreen *screen, Stage *stage) {
    int players = max_int(screen->driving.player_count, 1);
    float zoom = players > 1 ? 0.76F : 1;
    Rect side = page_side(stage, 0);
    canvas_zoom(stage->canvas, zoom);
    for (int player = 0; player < players; player++) {
        float left = side.x / zoom - (float)(players - player) * (KEYS_CARD_WIDTH + 8);
        keys_card_draw(stage->canvas, (Rect){left, (side.y + 102) / zoom, KEYS_CARD_WIDTH},
                       players > 1 ? SEAT_NAMES[SEAT_FIRST + player] : "Keys",
                       driving_bindings(&screen->driving, player));
    }
    canvas_zoom(stage->canvas, 1);
}

static void update_paused(MatchScreen *screen, Stage *stage) {
    const Contest *contest = screen->contest;
    Rect column = page_begin(stage, "PAUSED", match_caption(&contest->run->kit).text, PAGE_COLUMN);
    draw_key_cards(screen, stage);
    ui_menu_begin(stage->ui, column, caption_format("pause %d", screen->visits).text);
    if (ui_button(stage->ui, "Resume") || page_wants_back(stage) ||
        (stage->input.joystick.pressed & BUTTON_PAUSE) != 0) {
        screen->state = STATE_PLAYING;
    }
    if (ui_button(stage->ui, "Restart")) {
        restart(screen);
    }
    if (ui_button(stage->ui, "Settings")) {
        screen->state = STATE_SETTINGS;
    }
    if (ui_button(stage->ui, contest->way_out)) {
        stage_close(stage);
    }
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Resume");
}

static void update_results(MatchScreen *screen, Stage *stage) {
    Contest *contest = screen->contest;
    Run *run = contest->run;
    Rect column = results_draw(stage, &run->kit, &run->current, screen->driving.player_count);
    if (contest->class->draw_verdict != NULL) {
        contest->class->draw_verdict(contest, stage->canvas, &column);
    }
    ui_menu_begin(stage->ui, column, caption_format("results %d", screen->visits).text);
    bool again = !contest->counts_once && ui_button(stage->ui, "Play again");
    bool leaves = ui_button(stage->ui, contest->counts_once ? "Continue" : contest->way_out);
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Leave");

    screen->since_finish += stage->seconds;
    bool unattended = screen->driving.player_count == 0 || run->options.limited;
    if (again) {
        restart(screen);
    } else if (leaves || page_wants_back(stage) ||
               (unattended && screen->since_finish > COOL_DOWN_SECONDS + UNATTENDED_SECONDS)) {
        stage_close(stage);
    }
}

static void update(void *self, Stage *stage) {
    MatchScreen *screen = self;
    MatchState state = screen->state;
    if (stage->headless) {
        show_results(screen);
        state = screen->state == STATE_RESULTS ? STATE_RESULTS : STATE_PLAYING;
        stage_close(stage);
    } else if (state == STATE_PLAYING) {
        update_playing(screen, stage);
    } else if (state == STATE_PAUSED) {
        update_paused(screen, stage);
    } else if (state == STATE_SETTINGS &&
               settings_page_update(&screen->settings_page, screen->contest->shell, stage)) {
        screen->state = STATE_PAUSED;
    }
    if (state == STATE_RESULTS) {
        update_results(screen, stage);
    } else if (!stage->failed && run_is_out_of_time(screen->contest->run)) {
        stage_close(stage);
    }
    screen->spectacle.shows_hud = state == STATE_PLAYING;
}

static void aim_viewer(MatchScreen *screen, int player) {
    const Bindings *bindings = driving_bindings(&screen->driving, player);
    Viewer *viewer = &screen->spectacle.viewers[player];
    viewer->rig.craft = player;
    viewer->rig.shake = screen->contest->shell->settings.shake;
    viewer->rig.mode = screen->in_cockpit[player] ? CAMERA_COCKPIT : CAMERA_CHASE;
    if (screen->state == STATE_RESULTS || screen->contest->run->current.phase == PHASE_OVER) {
        viewer->rig.mode = CAMERA_ORBIT;
    } else if (screen->state == STATE_PLAYING &&
               action_is_down(&screen->stage->input.keys, bindings, ACTION_LOOK_BACK)) {
        viewer->rig.mode = CAMERA_LOOK_BACK;
    }
    viewer->keys =
        (HudKeys){action_key_name(bindings, ACTION_FIRE), action_key_name(bindings, ACTION_BOOST),
                  action_key_name(bindings, ACTION_RESCUE)};
}

static void draw_key_hints(const MatchScreen *screen, Canvas *canvas) {
    int players = screen->driving.player_count;
    Rect bounds = canvas_bounds(canvas);
    for (int player = 0; player < players; player++) {
        float foot = bounds.height * (float)(player + 1) / (float)players - HUD_MARGIN / 2.0F;
        Rect bar = {(bounds.width - KEY_BAR_WIDTH) / 2, 0, KEY_BAR_WIDTH, foot};
        keys_bar_draw(canvas, bar, driving_bindings(&screen->driving, player),
                      screen->contest->return_key != KEY_NONE ? screen->contest->way_out : "Pause");
    }
}

static void draw(void *self, Stage *stage) {
    MatchScreen *screen = self;
    Contest *contest = screen->contest;
    Spectacle *spectacle = &screen->spectacle;
    GameFrame *frame = driving_frame(&screen->driving);
    if (frame->phase == PHASE_OVER) {
        frame->time += screen->since_finish; // The match stands still while the camera circles.
    }
    bool is_over = screen->state == STATE_RESULTS && !spectacle->shows_hud;
    spectacle->viewer_count = is_over ? 1 : max_int(screen->driving.player_count, 1);
    spectacle->aside = is_over ? RESULTS_ASIDE : 0;
    for (int player = 0; player < spectacle->viewer_count; player++) {
        aim_viewer(screen, player);
    }
    spectacle->ghost = contest->class->ghost != NULL ? contest->class->ghost(contest, frame) : NULL;
    spectacle->lines.count = 0;
    if (screen->overlays != 0) {
        match_debug_lines(contest->run->match, screen->overlays, &spectacle->lines);
    }
    shell_follow_stage(contest->shell, stage);
    spectacle_draw(spectacle, contest->shell->renderer, stage->canvas, frame, stage->width,
                   stage->height);
    if (spectacle->shows_hud && contest->class->draw_hud != NULL) {
        contest->class->draw_hud(contest, stage->canvas, frame);
    }
    if (spectacle->shows_hud && frame->time < KEY_HINT_SECONDS) {
        draw_key_hints(screen, stage->canvas);
    }
}

static void destroy(void *self) {
    MatchScreen *screen = self;
    spectacle_free(&screen->spectacle);
    driving_free(&screen->driving);
    if (screen->contest->class->destroy != NULL) {
        screen->contest->class->destroy(screen->contest);
    }
    free(screen);
}

bool match_screen_open(Stage *stage, Contest *contest, Error *error) {
    MatchScreen *screen = NEW(MatchScreen, 1);
    *screen = (MatchScreen){.contest = contest, .stage = stage, .overlays = contest->overlays};
    screen->driving = driving_begin(contest->run, contest->shell->settings.bindings);
    screen->driving.on_tick = on_tick;
    screen->driving.listener = screen;
    if (!spectacle_init(&screen->spectacle, contest->shell->art, &contest->run->kit, error)) {
        destroy(screen);
        return false;
    }
    stage_push(stage, (Screen){screen, update, draw, .destroy = destroy});
    return true;
}
