#include "app/screens/replay/replay_screen.h"

#include "app/screens/match/spectacle.h"
#include "app/screens/replay/transport.h"
#include "app/screens/shell.h"
#include "io/replay/playhead.h"

// After a seek, this many ticks are shown to the view unseen, so that trails and smoke are there.
enum { LEAD_IN_TICKS = 2 * TICKS_PER_SECOND };
enum { BAR_WIDTH = 440, BAR_HEIGHT = 14, BAR_RISE = 92, KEY_BAR_RISE = 12 };

static const CameraMode CAMERAS[] = {CAMERA_CHASE, CAMERA_TRACKSIDE, CAMERA_COCKPIT, CAMERA_ORBIT};

static const KeyHelp KEYS[] = {{"Space", "Pause"}, {"Left Right", "Seek"}, {"Up Down", "Speed"},
                               {"N", "Craft"},     {"C", "Camera"},        {"H", "Hide"},
                               {"Esc", "Leave"}};

typedef struct ReplayScreen {
    Replay own_replay; // Zeroed, unless the screen has loaded one itself.
    char *name;
    Shell shell;
    Spectacle spectacle;
    Playhead playhead;
    Transport transport;
    int stop_tick;
    int shown_tick; // The last that the view was told of.
    int camera;
    GameFrame earlier, later, blend;
} ReplayScreen;

// Leaves `later` at this tick and `earlier` at the one before. The view is told of each on the way.
static bool play_up_to(ReplayScreen *screen, int tick) {
    if (tick < screen->shown_tick || tick > screen->shown_tick + LEAD_IN_TICKS) {
        screen->shown_tick = max_int(tick - LEAD_IN_TICKS, screen->playhead.replay->first_tick) - 1;
    }
    while (screen->shown_tick < tick) {
        frame_copy(&screen->earlier, &screen->later);
        if (!playhead_frame(&screen->playhead, ++screen->shown_tick, &screen->later)) {
            return false;
        }
        spectacle_notice(&screen->spectacle, &screen->later);
    }
    return true;
}

static void choose_view(ReplayScreen *screen, const Input *input) {
    CameraRig *rig = &screen->spectacle.viewers[0].rig;
    int step = input_pressed(input, 'n') - input_pressed(input, 'p');
    rig->craft = wrap_int(rig->craft + step, screen->playhead.replay->kit.setup.entrant_count);
    screen->camera = (screen->camera + input_pressed(input, 'c')) % COUNT_OF(CAMERAS);
    rig->mode = CAMERAS[screen->camera];
    screen->spectacle.shows_hud ^= input_pressed(input, 'h');
}

static void show_controls(ReplayScreen *screen, Stage *stage) {
    Rect bounds = canvas_bounds(stage->canvas);
    float left = (bounds.width - BAR_WIDTH) / 2;
    transport_draw(&screen->transport, stage,
                   (Rect){left, bounds.height - BAR_RISE, BAR_WIDTH, BAR_HEIGHT});
    canvas_key_bar(stage->canvas, (Rect){left, 0, BAR_WIDTH, bounds.height - KEY_BAR_RISE}, KEYS,
                   COUNT_OF(KEYS));
}

static void update(void *self, Stage *stage) {
    ReplayScreen *screen = self;
    Transport *transport = &screen->transport;
    transport_advance(transport, &stage->input, stage->seconds);
    choose_view(screen, &stage->input);
    double stop = fmin(screen->stop_tick, transport->last);
    if (stage->headless || (screen->stop_tick != PLAY_TO_THE_END && transport->position >= stop)) {
        transport->position = stop;
        stage_close(stage);
    } else if (input_pressed(&stage->input, KEY_ESCAPE)) {
        stage_close(stage);
    }
    if (!play_up_to(screen, (int)ceil(transport->position))) {
        Error error;
        error_at(&error, screen->name, 0, "the frame at tick %d is damaged", screen->shown_tick);
        stage_fail(stage, &error);
    } else if (screen->spectacle.shows_hud) {
        show_controls(screen, stage);
    }
}

static void draw(void *self, Stage *stage) {
    ReplayScreen *screen = self;
    if (stage->failed) {
        return;
    }
    double behind = fmin(fmax(screen->shown_tick - screen->transport.position, 0), 1);
    frame_blend(&screen->blend, &screen->earlier, &screen->later, (float)(1 - behind));
    shell_follow_stage(&screen->shell, stage);
    spectacle_draw(&screen->spectacle, screen->shell.renderer, stage->canvas, &screen->blend,
                   stage->width, stage->height);
    spectacle_sound(&screen->spectacle, stage->sound, &screen->blend);
}

static void destroy(void *self) {
    ReplayScreen *screen = self;
    spectacle_free(&screen->spectacle);
    shell_close(&screen->shell);
    playhead_free(&screen->playhead);
    frame_free(&screen->earlier);
    frame_free(&screen->later);
    frame_free(&screen->blend);
    replay_free(&screen->own_replay);
    free(screen->name);
    free(screen);
}

// What a screen needs before there is a window.
typedef struct Showing {
    const Replay *replay;
    const char *name;
    int stop_tick;
    Shell shell;
} Showing;

// Takes over the screen, also when it fails.
static bool push_screen(Stage *stage, ReplayScreen *screen, const Showing *showing, Error *error) {
    const Replay *replay = showing->replay;
    screen->name = memory_copy_text(showing->name);
    screen->shell = showing->shell;
    screen->playhead.replay = replay;
    screen->transport = (Transport){
        .first = replay->first_tick, .last = replay->last_tick, .position = replay->first_tick};
    screen->stop_tick = showing->stop_tick;
    screen->shown_tick = replay->first_tick - 1;
    if (!shell_open(&screen->shell, stage, (OwnCraft){0}, error) ||
        !spectacle_init(&screen->spectacle, screen->shell.art, &replay->kit, error)) {
        destroy(screen);
        return false;
    }
    if (replay->cut_short) {
        ui_toast(stage->ui, "This replay is cut short; it plays up to the cut");
    }
    stage_push(stage, (Screen){.self = screen, .update = update, .draw = draw, .destroy = destroy});
    return true;
}

static bool open_showing(Stage *stage, void *showing, Error *error) {
    return push_screen(stage, NEW(ReplayScreen, 1), showing, error);
}

bool replay_watch(const Replay *replay, const char *name, int stop_tick, WindowOptions options,
                  Error *error) {
    Showing showing = {.replay = replay, .name = name, .stop_tick = stop_tick};
    shell_init(&showing.shell, &options);
    return window_run(&options, open_showing, &showing, error);
}

bool replay_screen_open(Stage *stage, const char *path, Error *error) {
    ReplayScreen *screen = NEW(ReplayScreen, 1);
    if (!replay_load(&screen->own_replay, path, error)) {
        free(screen);
        return false;
    }
    Showing showing = {.replay = &screen->own_replay, .name = path, .stop_tick = PLAY_TO_THE_END};
    shell_init(&showing.shell, &(WindowOptions){.headless = stage->headless});
    return push_screen(stage, screen, &showing, error);
}
