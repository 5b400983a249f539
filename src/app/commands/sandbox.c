#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/run/scene_run.h"
#include "app/screens/sandbox_screen.h"
#include "app/window/window.h"

#define HEADLESS_SECONDS 1.0 // With no window, no --seconds and no duration in the scene.

typedef struct Visit {
    const Arguments *arguments;
    SceneWorld *world; // Until the sandbox takes it.
    SceneTrace trace;
} Visit;

static unsigned sights_for(unsigned overlays) {
    static const struct {
        Overlay overlay;
        Sight sight;
    } pairs[] = {{OVERLAY_COLLIDERS, SIGHT_COLLIDERS}, {OVERLAY_HASH, SIGHT_CELLS},
                 {OVERLAY_NAVMESH, SIGHT_NAVMESH},     {OVERLAY_LINE, SIGHT_TRAILS},
                 {OVERLAY_CONTACTS, SIGHT_CONTACTS},   {OVERLAY_MINDS, SIGHT_MINDS}};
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
        scene_run_print_result(session_world(session), &session->timeline.gauges, as_json);
    }
}

static bool open_screen(Stage *stage, void *argument, Error *error) {
    Visit *visit = argument;
    SceneWorld *world = visit->world;
    visit->world = NULL;
    double duration = (double)world->scene.lesson.duration;
    SandboxOptions options = {
        .is_limited = stage->headless || arguments_has(visit->arguments, "--seconds"),
        .seconds = arguments_number(visit->arguments, "--seconds",
                                    duration > 0 ? duration : HEADLESS_SECONDS),
        .sights = sights_for((unsigned)arguments_int(visit->arguments, "--debug", 0)),
        .trace = &visit->trace,
        .on_close = print_result,
        .context = visit};
    return sandbox_screen_push(stage, world, options, error);
}

static int run(const Arguments *arguments, Error *error) {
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
    .run = run,
};
