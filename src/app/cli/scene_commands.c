// The commands that run a scene: sandbox and simulate.
#include "app/cli/arguments.h"
#include "app/cli/program.h"
#include "app/scene_run.h"
#include "app/screens/screens.h"
#include "app/window.h"
#include "io/scene_file.h"
#include "platform/platform.h"

// ---- Sandbox

#define HEADLESS_SECONDS 1.0 // With no window, no --seconds and no duration in the scene.

typedef struct Visit {
    const Arguments *arguments;
    SceneWorld *world; // Until the sandbox takes it.
    SceneTrace trace;
} Visit;

static unsigned sights_for(unsigned overlays) {
    static const struct {
        Overlay overlay;
        SceneOverlay sight;
    } pairs[] = {{OVERLAY_COLLIDERS, SHOW_COLLIDERS}, {OVERLAY_HASH, SHOW_CELLS},
                 {OVERLAY_NAVMESH, SHOW_NAVMESH},     {OVERLAY_LINE, SHOW_TRAILS},
                 {OVERLAY_CONTACTS, SHOW_CONTACTS},   {OVERLAY_MINDS, SHOW_MINDS}};
    unsigned sights = 0;
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        sights |= overlays & pairs[i].overlay ? 1U << pairs[i].sight : 0;
    }
    return sights;
}

static void print_result(void *context, const Session *session) {
    const Visit *visit = context;
    bool as_json = arguments_has(visit->arguments, "--json");
    if (as_json || arguments_has(visit->arguments, "--headless")) {
        if (visit->trace.saving.file != NULL) {
            fflush(visit->trace.saving.file);
        }
        scene_run_print_result(session_world(session), &session->history.gauges, as_json);
    }
}

static bool open_screen(ScreenStack *screens, void *argument, Error *error) {
    Visit *visit = argument;
    SceneWorld *world = visit->world;
    visit->world = NULL;
    double duration = (double)world->scene.lesson.duration;
    SandboxOptions options = {
        .is_limited = screens->headless || arguments_has(visit->arguments, "--seconds"),
        .seconds = arguments_number(visit->arguments, "--seconds",
                                    duration > 0 ? duration : HEADLESS_SECONDS),
        .overlays = sights_for((unsigned)arguments_int(visit->arguments, "--debug", 0)),
        .trace = &visit->trace,
        .on_close = print_result,
        .context = visit};
    return sandbox_screen_push(screens, world, options, error);
}

static int run_sandbox(const Arguments *arguments, Error *error) {
    Visit visit = {arguments, scene_run_open(arguments, SANDBOX_FIRST_SCENE, error)};
    WindowOptions window = window_options_from(arguments, "Hover sandbox");
    window.seconds = INFINITY;
    bool is_done = visit.world != NULL &&
                   scene_trace_open(&visit.trace, arguments_text(arguments, "--trace", NULL),
                                    arguments_int(arguments, "--every", 1), error) &&
                   window_run(&window, open_screen, &visit, error) &&
                   scene_trace_finish(&visit.trace, error);
    save_abandon(&visit.trace.saving);
    scene_world_destroy(visit.world);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand SANDBOX_COMMAND = {
    .name = "sandbox",
    .operands = "[SCENE]",
    .most_operands = 1,
    .summary = "Play with the physics: build, measure, rewind",
    .options = {RUN_OPTIONS, SCENE_OPTIONS, PICTURE_OPTIONS, JSON_OPTIONS},
    .examples = {"sandbox", "sandbox incline", "sandbox my-scene.ini",
                 "sandbox projectile --headless --seconds 2 --screenshot flight.png"},
    .run = run_sandbox,
};

// ---- Simulate

#define DEFAULT_SECONDS 10.0 // For a scene that states no duration.

typedef struct Progress {
    double started, next_report; // s on the wall
    bool has_reported;
} Progress;

// A terminal has one line written over; a log gets a new line now and then.
static void report_progress(Progress *progress, double done, double wanted) {
    double now = platform_now();
    if (now < progress->next_report) {
        return;
    }
    bool is_terminal = platform_stderr_is_terminal();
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

static void simulate_to_end(SceneWorld *world, double seconds, Gauges *gauges, SceneTrace *trace) {
    const double quiet_seconds = 2;
    Progress progress = {platform_now(), platform_now() + quiet_seconds};
    platform_catch_interrupts();
    while (observe(world, gauges, trace) && !scene_world_has_reached(world, seconds) &&
           !platform_is_interrupted()) {
        engine_step(world->engine, NULL);
        report_progress(&progress, world->state.time, seconds);
    }
    if (progress.has_reported && platform_stderr_is_terminal()) {
        fputc('\n', stderr);
    }
}

static bool simulate(SceneWorld *world, const Arguments *arguments, Error *error) {
    double duration = (double)world->scene.lesson.duration;
    double seconds =
        arguments_number(arguments, "--seconds", duration > 0 ? duration : DEFAULT_SECONDS);
    if (seconds * (double)world->state.settings.rate >= INT32_MAX) {
        return error_at(error, world->scene.file, 0, "more ticks than the limit of %d", INT32_MAX);
    }
    SceneTrace trace;
    if (!scene_trace_open(&trace, arguments_text(arguments, "--trace", NULL),
                          arguments_int(arguments, "--every", 1), error)) {
        return false;
    }
    Gauges gauges = gauges_create(&world->scene);
    simulate_to_end(world, seconds, &gauges, &trace);
    bool is_finished = scene_trace_finish(&trace, error);
    if (is_finished) {
        scene_run_print_result(world, &gauges, arguments_has(arguments, "--json"));
    }
    gauges_free(&gauges);
    return is_finished;
}

static int run_simulate(const Arguments *arguments, Error *error) {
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
    .run = run_simulate,
};
