// The sandbox with 500 bodies that a paddle keeps stirring: the cost of a frame, the memory that a
// minute of rewind takes, and the time that a jump on the timeline takes.
#include "app/screens/launch.h"
#include "base/random.h"
#include "bench/bench.h"
#include "platform/files.h"
#include "render/gl.h"
#include "support/screens.h"

#include <GL/glew.h>

#include <sys/resource.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAME_RATE = 30, SETTLING_FRAMES = 90, FRAMES = 90 };
enum { RUN_SECONDS = 65, REWIND_SECONDS = 60, JUMPS = 25 };

static Path mixer(void) {
    return data_path("tests/bench/sandbox/mixer.ini");
}

// Its ticks, the scene, the plots and the panels, until the last pixel is done.
static void run_frame(ScreenStack *screens, bool is_drawn) {
    screens->seconds = 1.0F / FRAME_RATE;
    screens_update(screens);
    if (is_drawn) {
        screens_draw(screens);
        glFinish();
    }
    screens_end_frame(screens);
}

static double own_thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * now.tv_sec + 1e-6 * now.tv_nsec;
}

// The main thread runs the ticks and the vertices; the rest of the time is pixels, on every core.
static void time_frames(ScreenStack *screens, Bench *bench) {
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
        run_frame(screens, frame == 0);
    }
    double cpu[FRAMES];
    double own[FRAMES];
    double wall[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        cpu[frame] = -bench_cpu_ms();
        own[frame] = -own_thread_ms();
        wall[frame] = -bench_wall_ms();
        run_frame(screens, true);
        cpu[frame] += bench_cpu_ms();
        own[frame] += own_thread_ms();
        wall[frame] += bench_wall_ms();
    }
    bench_figure(bench, "ours_ms", bench_median(cpu, FRAMES));
    bench_figure(bench, "main_thread_ms", bench_median(own, FRAMES));
    bench_figure(bench, "wall_ms", bench_median(wall, FRAMES));
    bench_figure(bench, "frames_per_second", 1000 / bench_median(wall, FRAMES));
}

BENCHMARK(sandbox_frame, "sandbox-frame") {
    Offscreen *offscreen = offscreen_create(WIDTH, HEIGHT, &bench->error);
    if (offscreen == NULL) {
        return false;
    }
    ScreenStack screens;
    bool is_open = screens_init(&screens, data_path("shaders").text, &bench->error);
    screens.width = WIDTH;
    screens.height = HEIGHT;
    screens.headless = true;
    is_open = is_open && sandbox_screen_open(&screens, mixer().text, &bench->error);
    if (is_open) {
        time_frames(&screens, bench);
    }
    screens_free(&screens);
    offscreen_destroy(offscreen);
    return is_open && (!screens.failed || error_set(&bench->error, "%s", screens.failure.message));
}

static double peak_mb(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

// Each jump must land on the bits that the first run had at that tick.
static bool time_jumps(Session *session, const uint64_t *hashes, Bench *bench) {
    Random random = random_seeded(1);
    double times[JUMPS];
    for (int i = 0; i < JUMPS; i++) {
        const int reach = REWIND_SECONDS * TICKS_PER_SECOND;
        int tick =
            session->history.timeline.end_tick - (i == 0 ? reach : random_below(&random, reach));
        double began = bench_cpu_ms();
        session_seek(session, tick);
        times[i] = bench_cpu_ms() - began;
        if (engine_state_hash(session_world(session)->engine) != hashes[tick]) {
            return error_set(&bench->error, "the jump to tick %d gave other bits", tick);
        }
    }
    bench_figure(bench, "ours_ms", bench_median(times, JUMPS));
    bench_figure(bench, "slowest_jump_ms", times[JUMPS - 1]);
    return true;
}

BENCHMARK(sandbox_rewind, "sandbox-rewind") {
    static uint64_t hashes[RUN_SECONDS * TICKS_PER_SECOND + 1];
    SceneWorld *world = scene_open(mixer().text, NULL, SCENES_OWN_BROADPHASE, NULL, &bench->error);
    if (world == NULL) {
        return false;
    }
    Session session = session_start(world);
    for (int tick = 1; tick < COUNT_OF(hashes); tick++) {
        session_step(&session);
        hashes[tick] = engine_state_hash(world->engine);
    }
    bench_figure(bench, "tick_ms", 1000 * session.tick_cost);
    bench_figure(bench, "contacts", physics_counts(world->engine->world).contacts);
    bench_figure(bench, "timeline_mb", (double)history_bytes(&session.history) / (1 << 20));
    bool is_exact = time_jumps(&session, hashes, bench);
    bench_figure(bench, "process_peak_mb", peak_mb());
    session_free(&session);
    return is_exact;
}
