// What a frame of survival costs with 55 enemies round the craft, in turns with a frame of a race.
#include "bench/arena/siege.h"
#include "bench/bench.h"
#include "bench/frame/showing.h"
#include "platform/files.h"
#include "render/gl.h"

#include <GL/glew.h>

enum { ENEMIES = 55, FRAMES = 200, TICKS_PER_FRAME = 2, TICKS_BETWEEN_SAMPLES = 16 };

static bool show_a_siege(Showing *showing, Error *error) {
    MatchDef def;
    presenter_free(&showing->presenter);
    showing->presenter = (Presenter){0};
    run_free(showing->run);
    showing->run = siege_def(&def, 1, error) ? run_start(&def, &(RunOptions){0}, error) : NULL;
    if (showing->run == NULL) {
        return false;
    }
    siege_begin(showing->run->engine, ENEMIES);
    return presenter_init(&showing->presenter, showing->art, &showing->run->def, error);
}

// The first frame of each compiles the shaders, and is not counted.
static bool time_in_turns(Showing showings[2], Canvas *canvas, Bench *bench) {
    double spent_ms[2] = {0};
    showing_step(&showings[1], COUNTDOWN_TICKS);
    for (int i = 0; i < 2 * (FRAMES + 1); i++) {
        Showing *showing = &showings[i % 2];
        showing_step(showing, TICKS_BETWEEN_SAMPLES);
        double began = bench_cpu_ms();
        canvas_begin(canvas, SHOWING_WIDTH, SHOWING_HEIGHT);
        showing_step(showing, TICKS_PER_FRAME);
        showing_draw(showing, canvas);
        if (!canvas_draw(canvas, &bench->error)) {
            return false;
        }
        glFinish();
        spent_ms[i % 2] += i < 2 ? 0 : bench_cpu_ms() - began;
    }
    bench_figure(bench, "ours_ms", spent_ms[0] / FRAMES);
    bench_figure(bench, "race_frame_ms", spent_ms[1] / FRAMES);
    return true;
}

BENCHMARK(arena_frame, "arena-frame") {
    Error *error = &bench->error;
    Offscreen *offscreen = offscreen_create(SHOWING_WIDTH, SHOWING_HEIGHT, error);
    Canvas *canvas = offscreen != NULL ? canvas_create(data_path("shaders").text, error) : NULL;
    Showing showings[2] = {0};
    bool measured = canvas != NULL && showing_start(&showings[0], NULL, error) &&
                    showing_start(&showings[1], NULL, error) && show_a_siege(&showings[0], error) &&
                    time_in_turns(showings, canvas, bench);
    showing_stop(&showings[0]);
    showing_stop(&showings[1]);
    canvas_destroy(canvas);
    offscreen_destroy(offscreen);
    return measured;
}
