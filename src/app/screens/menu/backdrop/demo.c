#include "app/screens/menu/backdrop/demo.h"

#include "io/track/track_file.h"

enum { DEMO_CRAFT = 8, DEMO_LAPS = 5, HEAD_START_TICKS = 2 * TICKS_PER_SECOND };

#define SHOT_SECONDS 7.0F
#define DEMO_ASIDE 0.17F

static void on_tick(void *spectacle, const GameFrame *frame) {
    spectacle_notice(spectacle, frame);
}

static void skip_the_start(Demo *demo) {
    while (demo->run->match->tick < HEAD_START_TICKS) {
        driving_tick(&demo->driving, NULL);
    }
}

bool demo_start(Demo *demo, const Shell *shell, const Tuning *tuning, uint64_t seed, Error *error) {
    *demo = (Demo){.track = track_load(NULL, 1, error)};
    MatchKit kit = {
        .setup = match_default_setup(seed, 0, DEMO_CRAFT), .tuning = *tuning, .track = demo->track};
    kit.setup.laps = DEMO_LAPS;
    kit.setup.difficulty = DIFFICULTY_EXPERT;
    demo->run = demo->track != NULL ? run_start(&kit, &(RunOptions){0}, error) : NULL;
    if (demo->run == NULL ||
        !spectacle_init(&demo->spectacle, shell->art, &demo->run->kit, error)) {
        return false;
    }
    demo->spectacle.shows_hud = false;
    demo->spectacle.hearing.is_backdrop = true;
    demo->spectacle.aside = DEMO_ASIDE;
    demo->driving = driving_begin(demo->run, shell->settings.bindings);
    demo->driving.on_tick = on_tick;
    demo->driving.listener = &demo->spectacle;
    skip_the_start(demo);
    return true;
}

void demo_free(Demo *demo) {
    spectacle_free(&demo->spectacle);
    driving_free(&demo->driving);
    run_free(demo->run);
    track_free(demo->track);
}

// Each shot follows a craft from the thick of the field, where there is most to see.
static void direct(Demo *demo) {
    static const CameraMode SHOTS[] = {CAMERA_CHASE, CAMERA_ORBIT, CAMERA_CHASE, CAMERA_TRACKSIDE};
    const int followed_place = 6;
    const GameFrame *frame = &demo->run->current;
    CameraRig *rig = &demo->spectacle.viewers[0].rig;
    CameraMode mode = SHOTS[(int)(frame->time / SHOT_SECONDS) % COUNT_OF(SHOTS)];
    if (mode != rig->mode || !rig->motion.started) {
        for (int id = 0; id < frame->craft.count; id++) {
            if (frame->craft.items[id].place == followed_place) {
                rig->craft = id;
            }
        }
        rig->mode = mode;
    }
}

void demo_update(Demo *demo, Stage *stage) {
    Error error;
    if (driving_is_done(&demo->driving)) {
        if (!run_restart(demo->run, &error)) {
            stage_fail(stage, &error);
            return;
        }
        skip_the_start(demo);
    }
    driving_advance(&demo->driving, &stage->input, (double)stage->seconds);
    direct(demo);
}

void demo_draw(Demo *demo, Renderer *renderer, Stage *stage) {
    const GameFrame *frame = driving_frame(&demo->driving);
    spectacle_draw(&demo->spectacle, renderer, stage->canvas, frame, stage->width, stage->height);
    spectacle_sound(&demo->spectacle, stage->sound, frame);
}
