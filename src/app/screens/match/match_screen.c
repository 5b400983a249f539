#include "app/screens/match/match_screen.h"

#include "app/interrupt.h"
#include "app/screens/match/cameras.h"
#include "app/screens/pages/pause_page.h"
#include "app/screens/pages/results_page.h"

#define COOL_DOWN_SECONDS 2.0F  // From the players' finish to the results.
#define UNATTENDED_SECONDS 3.0F // For which the results show where no key is to be waited for.
#define KEY_HINT_SECONDS 5.0F   // After the start signal.
#define RESULTS_ASIDE 0.24F     // Of the width: the craft stands clear of the table.

enum { KEY_BAR_WIDTH = 460 };

typedef enum MatchState { STATE_PLAYING, STATE_PAUSED, STATE_RESULTS } MatchState;

typedef struct MatchScreen {
    Contest *contest;
    Stage *stage;
    Driving driving;
    Spectacle spectacle;
    CameraChoices cameras;
    unsigned overlays;
    Pause pause;
    MatchState state;
    MatchState shown; // The state that this frame began in, and is drawn as.
    bool results_have_shown;
    float since_finish; // s of real time since the players' part ended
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
    if (!run_is_over(contest->run)) {
        return;
    }
    screen->state = STATE_RESULTS;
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
    screen->results_have_shown = false;
}

static void update_playing(MatchScreen *screen, Stage *stage) {
    const Contest *contest = screen->contest;
    const Input *input = &stage->input;
    bool pauses = pause_is_asked_for(input);
    if (contest->return_key != KEY_NONE && (pauses || input_pressed(input, contest->return_key))) {
        stage_close(stage);
    } else if (pauses && players_have_finished(screen)) {
        screen->since_finish = COOL_DOWN_SECONDS; // Leaving from a pause would lose the result.
    } else if (pauses ||
               (contest->pauses_out_of_focus && !stage->focused && screen->since_finish == 0)) {
        screen->state = STATE_PAUSED;
        screen->pause = (Pause){0};
    } else {
        cameras_read_keys(&screen->cameras, &screen->driving, &input->keys);
        overlays_read_keys(&screen->overlays, input, stage->ui);
        driving_advance(&screen->driving, input, (double)stage->seconds);
        screen->since_finish += players_have_finished(screen) ? stage->seconds : 0;
    }
    if (screen->since_finish >= COOL_DOWN_SECONDS) {
        show_results(screen);
    }
    if (run_is_out_of_time(contest->run)) {
        stage_close(stage);
    }
}

static void update_paused(MatchScreen *screen, Stage *stage) {
    const Contest *contest = screen->contest;
    PauseChoice choice =
        pause_update(&screen->pause, stage, contest->shell, &screen->driving, contest->way_out);
    if (choice == PAUSE_RESUME) {
        screen->state = STATE_PLAYING;
    } else if (choice == PAUSE_RESTART) {
        restart(screen);
    } else if (choice == PAUSE_LEAVE) {
        stage_close(stage);
    }
}

static void update_results(MatchScreen *screen, Stage *stage) {
    Contest *contest = screen->contest;
    Run *run = contest->run;
    Rect column = results_draw(stage, &run->kit, &run->result, screen->driving.player_count);
    if (contest->class->draw_verdict != NULL) {
        contest->class->draw_verdict(contest, stage->canvas, &column);
    }
    ui_menu_begin(stage->ui, column, "results");
    if (!screen->results_have_shown) {
        ui_focus_next(stage->ui);
    }
    screen->results_have_shown = true;
    bool again = !contest->counts_once && ui_button(stage->ui, "Play again");
    bool leaves = ui_button(stage->ui, contest->counts_once ? "Continue" : contest->way_out);
    ui_panel_end(stage->ui);
    page_key_hints(stage, "Leave");

    if (!stage->headless) {
        driving_advance(&screen->driving, &(Input){0}, (double)stage->seconds);
    }
    screen->since_finish += stage->seconds;
    bool unattended = screen->driving.player_count == 0 || run->options.limited;
    if (again) {
        restart(screen);
    } else if (leaves || page_wants_back(stage) ||
               (unattended && screen->since_finish > COOL_DOWN_SECONDS + UNATTENDED_SECONDS)) {
        stage_close(stage);
    }
}

// With no window there is one frame, and it is the match's last.
static void update(void *self, Stage *stage) {
    MatchScreen *screen = self;
    if (stage->headless) {
        show_results(screen);
        stage_close(stage);
    }
    screen->shown = screen->state;
    if (screen->state == STATE_RESULTS) {
        update_results(screen, stage);
    } else if (screen->state == STATE_PAUSED) {
        update_paused(screen, stage);
    } else if (!stage->headless) {
        update_playing(screen, stage);
    }
}

// Under the craft, or on a split screen, where there is no room there, beside the map.
static void draw_key_hints(const MatchScreen *screen, Canvas *canvas) {
    const Contest *contest = screen->contest;
    int players = screen->driving.player_count;
    Caption leaving_keys = caption_format("%s Esc", key_name(contest->return_key).text);
    KeyHelp way_out = {"Esc", "Pause"};
    if (contest->return_key != KEY_NONE) {
        way_out = (KeyHelp){leaving_keys.text, contest->way_out};
    }
    canvas_zoom(canvas, players > 1 ? SPLIT_ZOOM : 1);
    Rect bounds = canvas_bounds(canvas);
    float left = players > 1 ? HUD_MAP_SIZE + 2 * HUD_MARGIN : (bounds.width - KEY_BAR_WIDTH) / 2;
    for (int player = 0; player < players; player++) {
        float foot = bounds.height * (float)(player + 1) / (float)players - HUD_MARGIN / 2.0F;
        keys_bar_draw(canvas, (Rect){left, 0, KEY_BAR_WIDTH, foot},
                      driving_bindings(&screen->driving, player), way_out);
    }
    canvas_zoom(canvas, 1);
}

static void arrange_spectacle(MatchScreen *screen, const GameFrame *frame) {
    Contest *contest = screen->contest;
    Spectacle *spectacle = &screen->spectacle;
    cameras_apply(&screen->cameras, &screen->driving, contest->shell->settings.shake, spectacle);
    spectacle->shows_hud = screen->shown == STATE_PLAYING;
    spectacle->aside = screen->shown == STATE_RESULTS ? RESULTS_ASIDE : 0;
    if (screen->shown == STATE_RESULTS) {
        spectacle->viewer_count = 1;
    }
    spectacle->ghost = contest->class->ghost != NULL ? contest->class->ghost(contest, frame) : NULL;
    spectacle->lines.count = 0;
    if (screen->overlays != 0) {
        match_debug_lines(contest->run->match, screen->overlays, &spectacle->lines);
    }
}

static void draw(void *self, Stage *stage) {
    MatchScreen *screen = self;
    Contest *contest = screen->contest;
    Spectacle *spectacle = &screen->spectacle;
    const GameFrame *frame = driving_frame(&screen->driving);
    arrange_spectacle(screen, frame);
    shell_follow_stage(contest->shell, stage);
    spectacle_draw(spectacle, contest->shell->renderer, stage->canvas, frame, stage->width,
                   stage->height);
    spectacle_sound(spectacle, stage->sound, frame);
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
    stage_push(stage, (Screen){.self = screen, .update = update, .draw = draw, .destroy = destroy});
    return true;
}
