// What a frame costs in CPU time, over all threads, through the first lap of a race.
#include "bench/bench.h"
#include "bench/frame/showing.h"
#include "platform/files.h"
#include "render/gl.h"

#include <GL/glew.h>

enum { TICKS_PER_FRAME = 2, FRAMES_PER_SAMPLE = 6 }; // Of 60 frames a second, 10 are drawn.

// All of one frame: its ticks, the scene and the HUD, until the last pixel is done.
static bool app_frame(Showing *showing, Canvas *canvas, Error *error) {
    showing_step(showing, TICKS_PER_FRAME);
    canvas_begin(canvas, SHOWING_WIDTH, SHOWING_HEIGHT);
    showing_draw(showing, canvas);
    bool drawn = canvas_draw(canvas, error);
    glFinish();
    return drawn;
}

static bool time_first_lap(Showing *showing, Canvas *canvas, Bench *bench) {
    const GameFrame *frame = &showing->run->current;
    ARRAY(double) costs = {0};
    double total = 0;
    double triangles = 0;
    bool drawn = app_frame(showing, canvas, &bench->error); // This one compiles the shaders.
    showing_step(showing, COUNTDOWN_TICKS);
    while (drawn && frame->craft.items[0].race.lap < 2 && frame->phase != PHASE_OVER) {
        showing_step(showing, TICKS_PER_FRAME * (FRAMES_PER_SAMPLE - 1));
        double began = bench_cpu_ms();
        drawn = app_frame(showing, canvas, &bench->error);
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
    Offscreen *offscreen = offscreen_create(SHOWING_WIDTH, SHOWING_HEIGHT, &bench->error);
    if (offscreen == NULL) {
        return false;
    }
    Showing showing = {0};
    Canvas *canvas = canvas_create(data_path("shaders").text, &bench->error);
    bool measured = canvas != NULL && showing_start(&showing, &bench->error) &&
                    time_first_lap(&showing, canvas, bench);
    showing_stop(&showing);
    canvas_destroy(canvas);
    offscreen_destroy(offscreen);
    return measured;
}
