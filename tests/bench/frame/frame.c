// What a frame costs: a race of eight on the default track, at 1280 x 720 in the low quality.
#include "app/assets.h"
#include "app/run/run.h"
#include "app/screens/match/spectacle.h"
#include "bench/bench.h"
#include "io/text/folders.h"
#include "io/track/track_file.h"
#include "io/tuning/tuning_file.h"
#include "render/gl/offscreen.h"

#include <GL/glew.h>

enum { WIDTH = 1280, HEIGHT = 720, OPPONENTS = 7 };
enum { TICKS_PER_FRAME = 2, FRAMES_PER_SAMPLE = 6 }; // Of 60 frames a second, 10 are drawn.

typedef struct Showing {
    Offscreen *offscreen;
    Renderer *renderer;
    Canvas *canvas;
    Art *art;
    Track *track;
    Run *run;
    Spectacle spectacle;
} Showing;

static bool start_race(Showing *showing, Error *error) {
    MatchKit kit = {.setup = match_default_setup(1, 1, OPPONENTS)};
    kit.setup.entrants[0].pilot = PILOT_AUTOPILOT;
    kit.track = showing->track = track_load(NULL, 1, error);
    if (kit.track == NULL || !tuning_load(&kit.tuning, NULL, error)) {
        return false;
    }
    showing->run = run_start(&kit, &(RunOptions){0}, error);
    return showing->run != NULL;
}

static bool start_showing(Showing *showing, Error *error) {
    Path shaders = data_path("shaders");
    showing->offscreen = offscreen_create(WIDTH, HEIGHT, error);
    if (showing->offscreen == NULL) {
        return false;
    }
    showing->renderer = renderer_create(shaders.text, QUALITY_LOW, error);
    showing->canvas = canvas_create(shaders.text, error);
    showing->art = assets_load((OwnCraft){0}, error);
    return showing->renderer != NULL && showing->canvas != NULL && showing->art != NULL &&
           spectacle_init(&showing->spectacle, showing->art, &showing->run->kit, error);
}

static void stop(Showing *showing) {
    spectacle_free(&showing->spectacle);
    art_destroy(showing->art);
    canvas_destroy(showing->canvas);
    renderer_destroy(showing->renderer);
    offscreen_destroy(showing->offscreen);
    run_free(showing->run);
    track_free(showing->track);
}

static void step(Showing *showing, int ticks) {
    for (int i = 0; i < ticks; i++) {
        run_step(showing->run, NULL);
        spectacle_notice(&showing->spectacle, &showing->run->current);
    }
}

// All of one frame: its ticks, the scene and the HUD, until the last pixel is done.
static bool show_frame(Showing *showing, Error *error) {
    step(showing, TICKS_PER_FRAME);
    canvas_begin(showing->canvas, WIDTH, HEIGHT);
    spectacle_draw(&showing->spectacle, showing->renderer, showing->canvas, &showing->run->current,
                   WIDTH, HEIGHT);
    bool drawn = canvas_draw(showing->canvas, error);
    glFinish();
    return drawn;
}

static bool time_first_lap(Showing *showing, Bench *bench) {
    const GameFrame *frame = &showing->run->current;
    ARRAY(double) costs = {0};
    double total = 0;
    double triangles = 0;
    bool drawn = true;
    step(showing, COUNTDOWN_TICKS);
    while (drawn && frame->craft.items[0].race.lap < 2 && frame->phase != PHASE_OVER) {
        step(showing, TICKS_PER_FRAME * (FRAMES_PER_SAMPLE - 1));
        double began = bench_cpu_ms();
        drawn = show_frame(showing, &bench->error);
        ARRAY_PUSH(&costs, bench_cpu_ms() - began);
        total += ARRAY_LAST(&costs);
        triangles += renderer_counts(showing->renderer).triangles;
    }
    if (costs.count > 0) {
        bench_figure(bench, "ours_ms", total / costs.count);
        bench_figure(bench, "median_ms", bench_median(costs.items, costs.count));
        bench_figure(bench, "slowest_hundredth_ms", costs.items[costs.count * 99 / 100]);
        bench_figure(bench, "frames", costs.count);
        bench_figure(bench, "mean_triangles", triangles / costs.count);
    }
    ARRAY_FREE(&costs);
    return drawn && (triangles > 0 || error_set(&bench->error, "nothing was drawn"));
}

// The peak of the real program, over ten seconds of a race and one picture.
static bool weigh_program(Bench *bench) {
    const char *const words[] = {"race",         "--headless", "--seconds", "10",
                                 "--screenshot", "/dev/null",  NULL};
    ProgramCost cost;
    if (!bench_run_program(bench, words, &cost)) {
        return false;
    }
    bench_figure(bench, "peak_mb", cost.peak_mb);
    return true;
}

BENCHMARK(frame, "frame") {
    if (!weigh_program(bench)) {
        return false;
    }
    // As on a machine that has never run the game, every shader must be compiled.
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    Showing showing = {0};
    double began = bench_wall_ms();
    bool measured = start_race(&showing, &bench->error) && start_showing(&showing, &bench->error) &&
                    show_frame(&showing, &bench->error);
    bench_figure(bench, "first_frame_ms", bench_wall_ms() - began);
    measured = measured && time_first_lap(&showing, bench);
    stop(&showing);
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    return measured;
}
