// What a frame costs in CPU time, over all threads, through the first lap of a race on each
// built-in track.
#include "bench/bench.h"
#include "bench/frame/showing.h"
#include "io/track_file.h"
#include "platform/files.h"
#include "render/gl.h"

#include <GL/glew.h>

enum { TICKS_PER_FRAME = 2, FRAMES_PER_SAMPLE = 20 }; // Of 60 frames a second, 3 are drawn.

// All of one frame: its ticks, the scene and the HUD, until the last pixel is done.
static bool app_frame(Showing *showing, Canvas *canvas, Error *error) {
    showing_step(showing, TICKS_PER_FRAME);
    canvas_begin(canvas, SHOWING_WIDTH, SHOWING_HEIGHT);
    showing_draw(showing, canvas);
    bool drawn = canvas_draw(canvas, error);
    glFinish();
    return drawn;
}

typedef struct LapCost {
    double mean_ms, median_ms, slowest_hundredth_ms;
    double triangles; // A frame, on average.
    int frames;
} LapCost;

static bool time_first_lap(Showing *showing, Canvas *canvas, LapCost *lap, Error *error) {
    const GameFrame *frame = &showing->run->current;
    ARRAY(double) costs = {0};
    double total = 0;
    double triangles = 0;
    bool drawn = app_frame(showing, canvas, error); // This one compiles the shaders.
    showing_step(showing, COUNTDOWN_TICKS);
    while (drawn && frame->craft.items[0].race.lap < 2 && frame->phase != PHASE_OVER) {
        showing_step(showing, TICKS_PER_FRAME * (FRAMES_PER_SAMPLE - 1));
        double began = bench_cpu_ms();
        drawn = app_frame(showing, canvas, error);
        ARRAY_PUSH(&costs, bench_cpu_ms() - began);
        total += ARRAY_LAST(&costs);
        triangles += renderer_counts(showing->renderer).triangles;
    }
    if (costs.count > 0) {
        double median = bench_median(costs.items, costs.count); // This sorts them.
        *lap = (LapCost){total / costs.count, median, costs.items[costs.count * 99 / 100],
                         triangles / costs.count, costs.count};
    }
    ARRAY_FREE(&costs);
    return drawn && (triangles > 0 || error_set(error, "nothing was drawn"));
}

static bool time_track(const char *track, Canvas *canvas, LapCost *lap, Error *error) {
    Showing showing = {0};
    bool measured =
        showing_start(&showing, track, error) && time_first_lap(&showing, canvas, lap, error);
    showing_stop(&showing);
    return measured;
}

static bool time_tracks(Bench *bench, const TrackCatalogue *tracks, Canvas *canvas) {
    LapCost worst = {0};
    double total = 0;
    for (int i = 0; i < tracks->count; i++) {
        LapCost lap = {0};
        if (!time_track(tracks->items[i].path, canvas, &lap, &bench->error)) {
            return false;
        }
        bench_figure(bench, path_format("%s_ms", tracks->items[i].name).text, lap.mean_ms);
        total += lap.mean_ms;
        worst = lap.mean_ms > worst.mean_ms ? lap : worst;
    }
    bench_figure(bench, "ours_ms", worst.mean_ms);
    bench_figure(bench, "median_ms", worst.median_ms);
    bench_figure(bench, "slowest_hundredth_ms", worst.slowest_hundredth_ms);
    bench_figure(bench, "frames", worst.frames);
    bench_figure(bench, "mean_triangles", worst.triangles);
    bench_figure(bench, "mean_of_tracks_ms", total / tracks->count);
    return true;
}

// The greatest peak of the real program, over ten seconds of a race and one picture.
static bool weigh_program(Bench *bench, const TrackCatalogue *tracks) {
    double peak_mb = 0;
    for (int i = 0; i < tracks->count; i++) {
        const char *const words[] = {"race", tracks->items[i].path, "--headless", "--seconds",
                                     "10",   "--screenshot",        "/dev/null",  NULL};
        ProgramCost cost;
        if (!bench_run_program(bench, words, &cost)) {
            return false;
        }
        peak_mb = fmax(peak_mb, cost.peak_mb);
    }
    bench_figure(bench, "peak_mb", peak_mb);
    return true;
}

static bool time_offscreen(Bench *bench, const TrackCatalogue *tracks) {
    Offscreen *offscreen = offscreen_create(SHOWING_WIDTH, SHOWING_HEIGHT, &bench->error);
    if (offscreen == NULL) {
        return false;
    }
    Canvas *canvas = canvas_create(data_path("shaders").text, &bench->error);
    bool measured = canvas != NULL && time_tracks(bench, tracks, canvas);
    canvas_destroy(canvas);
    offscreen_destroy(offscreen);
    return measured;
}

BENCHMARK(frame, "frame") {
    TrackCatalogue tracks = track_catalogue();
    while (tracks.count > 0 && !ARRAY_LAST(&tracks).built_in) {
        tracks.count--;
    }
    bool measured = (tracks.count > 0 || error_set(&bench->error, "there are no tracks")) &&
                    weigh_program(bench, &tracks) && time_offscreen(bench, &tracks);
    ARRAY_FREE(&tracks);
    return measured;
}
