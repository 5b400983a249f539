#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/interrupt.h"
#include "app/run/scene_run.h"
#include "io/real_time.h"
#include "io/scene/scene_trace.h"

#include <unistd.h>

#define USUAL_SECONDS 10.0 // For a scene that states no duration.

typedef struct Progress {
    double started, next_report; // s on the wall
    bool has_reported;
} Progress;

// A terminal has one line written over; a log gets a new line now and then.
static void report_progress(Progress *progress, double done, double wanted) {
    double now = real_time_now();
    if (now < progress->next_report) {
        return;
    }
    bool is_terminal = isatty(STDERR_FILENO);
    progress->next_report = now + (is_terminal ? 0.25 : 5);
    progress->has_reported = true;
    fprintf(stderr, "simulated %.1f of %g s (%.0f%%), about %.0f s to go %s", done, wanted,
            100 * done / wanted, (now - progress->started) * (wanted - done) / done,
            is_terminal ? "    \r" : "\n");
}

static bool observe(SceneWorld *world, Gauges *gauges, SceneTrace *trace) {
    for (int i = 0; i < gauges->count; i++) {
        gauges_read(gauges, world, i);
    }
    return scene_trace_note(trace, world);
}

static void run_to_end(SceneWorld *world, double seconds, Gauges *gauges, SceneTrace *trace) {
    const double quiet_seconds = 2;
    Progress progress = {real_time_now(), real_time_now() + quiet_seconds};
    interrupt_watch();
    while (observe(world, gauges, trace) && !scene_world_has_reached(world, seconds) &&
           !interrupt_requested()) {
        scene_world_step(world);
        report_progress(&progress, world->state.time, seconds);
    }
    if (progress.has_reported && isatty(STDERR_FILENO)) {
        fputc('\n', stderr);
    }
}

static bool simulate(SceneWorld *world, const Arguments *arguments, Error *error) {
    double duration = (double)world->scene.lesson.duration;
    double seconds =
        arguments_number(arguments, "--seconds", duration > 0 ? duration : USUAL_SECONDS);
    if (seconds * (double)world->state.settings.rate >= INT32_MAX) {
        return error_at(error, world->scene.file, 0, "more ticks than the limit of %d", INT32_MAX);
    }
    SceneTrace trace;
    if (!scene_trace_open(&trace, arguments_text(arguments, "--trace", NULL),
                          arguments_int(arguments, "--every", 1), error)) {
        return false;
    }
    Gauges gauges = gauges_create(&world->scene);
    run_to_end(world, seconds, &gauges, &trace);
    bool is_finished = scene_trace_finish(&trace, error);
    if (is_finished) {
        scene_run_print_result(world, &gauges, arguments_has(arguments, "--json"));
    }
    gauges_free(&gauges);
    return is_finished;
}

static int run(const Arguments *arguments, Error *error) {
    SceneWorld *world = scene_run_open(arguments, "", error);
    bool is_done = world != NULL && simulate(world, arguments, error);
    scene_world_destroy(world);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand SIMULATE_COMMAND = {
    .name = "simulate",
    .operands = "SCENE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Run a scene with no window",
    .options = {RUN_OPTIONS, SCENE_OPTIONS, JSON_OPTIONS},
    .examples = {"simulate bounce", "simulate my-scene.ini --seconds 5 --trace run.csv",
                 "simulate pyramid --seconds 2 --broadphase brute --json"},
    .run = run,
};
