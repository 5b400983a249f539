// The racing line, loading a circuit, and a drag in the editor.
#include "bench/bench.h"
#include "io/track_file.h"
#include "render/gl.h"
#include "support/screens.h"
#include "workbench/editor/editor_state.h"

#include <GL/glew.h>

#include <malloc.h>
#include <stdio.h>

enum { RUNS = 7, DRAG_FRAMES = 40, WIDTH = 1280, HEIGHT = 720 };

static Path longest_circuit(const Bench *bench) {
    return path_format("%s/circuits/tracks/Spa.csv", bench->data_folder);
}

BENCHMARK(racing_line, "line") {
    Track *track = track_load(longest_circuit(bench).text, 1, &bench->error);
    if (track == NULL) {
        return false;
    }
    double samples[RUNS];
    float lap_time = 0;
    for (int run = 0; run < RUNS; run++) {
        double start = bench_cpu_ms();
        RacingLine line = racing_line_build(track, RACING_LINE_MARGIN);
        SpeedProfile profile = speed_profile_build(track, &line, speed_limits_typical());
        samples[run] = bench_cpu_ms() - start;
        lap_time = profile.lap_time;
        speed_profile_free(&profile);
        racing_line_free(&line);
    }
    bench_figure(bench, "ours_ms", bench_median(samples, RUNS));
    bench_figure(bench, "lap_time_s", lap_time);
    float flat_out = track->length / speed_limits_typical().top_speed;
    track_free(track);
    return (lap_time > flat_out && lap_time < 2 * flat_out) ||
           error_set(&bench->error, "a lap of %g s is not credible", lap_time);
}

// A ring with a wiggle in every 250 m, and a row in every 5.
static char *wavy_circuit(double length, size_t *size) {
    char *text = NULL;
    FILE *file = open_memstream(&text, size);
    int rows = (int)(length / 5);
    for (int i = 0; i < rows; i++) {
        double angle = 2 * M_PI * i / rows;
        double radius = length / (2 * M_PI) + 15 * sin(angle * round(length / 250));
        fprintf(file, "%.4f,%.4f,6,6\n", radius * cos(angle), radius * sin(angle));
    }
    fclose(file);
    return text;
}

static double megabytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static bool measure_load(Bench *bench, int kilometres) {
    size_t size = 0;
    char *text = wavy_circuit(1000.0 * kilometres, &size);
    double samples[RUNS];
    double megabytes = 0;
    bool is_loaded = true;
    for (int run = 0; run < RUNS && is_loaded; run++) {
        double before = megabytes_in_use();
        double start = bench_cpu_ms();
        Track *track = track_load_text(text, size, "wavy.csv", &bench->error);
        samples[run] = bench_cpu_ms() - start;
        megabytes = megabytes_in_use() - before;
        is_loaded = track != NULL;
        track_free(track);
    }
    free(text);
    if (is_loaded) {
        bench_figure(bench, path_format("load_%d_km_ms", kilometres).text,
                     bench_median(samples, RUNS));
        bench_figure(bench, path_format("load_%d_km_mb", kilometres).text, megabytes);
    }
    return is_loaded;
}

BENCHMARK(track_loading, "track-load") {
    return measure_load(bench, 8) && measure_load(bench, 80);
}

// CPU milliseconds from the input to the finished picture.
static double run_frame(ScreenStack *screens) {
    double start = bench_cpu_ms();
    screens_update(screens);
    screens_draw(screens);
    glFinish();
    screens_end_frame(screens);
    return bench_cpu_ms() - start;
}

// Drags a point sideways, a little in every frame, and then lets go.
static bool measure_drag(Bench *bench, ScreenStack *screens, const char *prefix, bool in_3d) {
    Editor *editor = screens->screens.items[0].self;
    run_frame(screens);
    if (in_3d) {
        editor_switch_view(editor);
        editor_frame_track(editor);
    }
    Vec2 handle = editor_to_canvas(editor, editor_position_of(editor, (TrackPart){PART_POINT, 5}));
    Mouse *mouse = &screens->input.mouse;
    *mouse = (Mouse){.position = handle, .held = {true}, .pressed = {true}};
    run_frame(screens);
    int builds = editor->draft.builds;
    double samples[DRAG_FRAMES];
    for (int frame = 0; frame < DRAG_FRAMES; frame++) {
        *mouse = (Mouse){{handle.x + 4 + (float)frame / 4, handle.y}, {0.25F, 0}, .held = {true}};
        samples[frame] = run_frame(screens);
    }
    mouse->held[MOUSE_LEFT] = false;
    mouse->motion.x = 0;
    bench_figure(bench, path_format("%s_ms", prefix).text, bench_median(samples, DRAG_FRAMES));
    bench_figure(bench, path_format("%s_worst_ms", prefix).text, samples[DRAG_FRAMES - 1]);
    bench_figure(bench, path_format("%s_release_ms", prefix).text, run_frame(screens));
    return editor->draft.builds == builds + DRAG_FRAMES ||
           error_set(&bench->error, "the track did not follow the drag");
}

static bool measure_editor(Bench *bench, const char *track, const char *prefix, bool in_3d) {
    ScreenStack screens;
    if (!screens_init(&screens, data_path("shaders").text, &bench->error)) {
        return false;
    }
    screens.width = WIDTH;
    screens.height = HEIGHT;
    screens.headless = true;
    bool is_measured = editor_open(&screens, track, (EditorHost){0}, &bench->error) &&
                       measure_drag(bench, &screens, prefix, in_3d);
    screens_free(&screens);
    return is_measured;
}

static Path longest_built_in_track(Error *error) {
    TrackCatalogue catalogue = track_catalogue();
    Path longest = {0};
    float max_length = 0;
    for (int i = 0; i < catalogue.count && catalogue.items[i].built_in; i++) {
        Track *track = track_load(catalogue.items[i].path, 1, error);
        if (track != NULL && track->length > max_length) {
            max_length = track->length;
            longest = path_format("%s", catalogue.items[i].path);
        }
        track_free(track);
    }
    ARRAY_FREE(&catalogue);
    return longest;
}

BENCHMARK(editor_drag, "editor") {
    Path longest = longest_built_in_track(&bench->error);
    Offscreen *offscreen = offscreen_create(WIDTH, HEIGHT, &bench->error);
    bool is_measured = offscreen != NULL && measure_editor(bench, longest.text, "ours", true) &&
                       measure_editor(bench, longest.text, "plan", false) &&
                       measure_editor(bench, longest_circuit(bench).text, "spa", true);
    offscreen_destroy(offscreen);
    return is_measured;
}
