// Joins a match, the editor or the sandbox to the models and settings that it needs.
#include "app/screens/launch.h"

#include "app/screens/match_screen.h"
#include "io/scene_file.h"
#include "io/tuning_file.h"
#include "workbench/editor/editor.h"

// ---- A match

// A match with no menu behind it, and so with resources of its own.
typedef struct StandaloneMatch {
    Contest contest;
    Resources resources;
    OwnCraft own_craft;
} StandaloneMatch;

static void close_resources(Contest *contest) {
    resources_close(contest->resources);
}

static bool open_standalone_match(ScreenStack *screens, void *argument, Error *error) {
    StandaloneMatch *match = argument;
    match->contest.resources = &match->resources;
    if (!resources_open(&match->resources, screens, match->own_craft, error)) {
        match->contest.class->destroy(&match->contest);
        return false;
    }
    return match_screen_open(screens, &match->contest, error);
}

bool standalone_match_run(Run *run, AppOptions options, OwnCraft own_craft, unsigned overlays,
                          Error *error) {
    static const ContestClass CLASS = {.destroy = close_resources};
    StandaloneMatch *match = NEW(StandaloneMatch, 1);
    match->contest =
        (Contest){.class = &CLASS, .run = run, .exit_label = "Quit", .overlays = overlays};
    match->own_craft = own_craft;
    resources_init(&match->resources, &options);
    bool played = app_run(&options, open_standalone_match, match, error);
    free(match);
    return played;
}

static void end_test_drive(Contest *contest) {
    resources_close(contest->resources);
    run_free(contest->run);
    free(contest);
}

// Covers the present screen with a drive round this track, alone, until the user presses Escape
// or `return_key`. The track must last until then.
static bool play_test_drive(ScreenStack *screens, const Track *track, Key return_key,
                            Error *error) {
    static const ContestClass CLASS = {.destroy = end_test_drive};
    MatchDef def = {.setup = match_default_setup(1, 1, 0), .track = track};
    def.setup.laps = MAX_LAPS;
    Run *run =
        tuning_load(&def.tuning, NULL, error) ? run_start(&def, &(RunOptions){0}, error) : NULL;
    if (run == NULL) {
        return false;
    }
    StandaloneMatch *match = NEW(StandaloneMatch, 1);
    match->contest =
        (Contest){.class = &CLASS, .run = run, .exit_label = "Edit", .return_key = return_key};
    resources_init(&match->resources, &(AppOptions){.headless = screens->headless});
    return open_standalone_match(screens, match, error);
}

// ---- Editor

bool editor_screen_open(ScreenStack *screens, const char *track, double width, Error *error) {
    Art *art = assets_load((OwnCraft){0}, error);
    return art != NULL &&
           editor_open(screens, track, (EditorHost){play_test_drive, art, width}, error);
}

// ---- Sandbox

// Copies share their original's collider, so each section is reported once.
static void report_lost_corners(const SceneWorld *world) {
    for (int i = 0; i < world->scene.bodies.count; i++) {
        const Collider *collider = world->colliders.items[i];
        if (collider != NULL && world->originals.items[i] == i &&
            collider_hull_error(collider) > 0) {
            fprintf(stderr,
                    "%s:%d: a hull keeps only 64 corners, so this one is up to %.2f mm smaller "
                    "than its points\n",
                    world->scene.file, world->scene.bodies.items[i].label.line,
                    1000 * (double)collider_hull_error(collider));
        }
    }
}

SceneWorld *scene_open(const char *name, const char *tables, int broadphase, const char *student,
                       Error *error) {
    Scene scene;
    Tuning tuning;
    if (!tuning_load(&tuning, tables, error) ||
        !scene_load_with(&scene, name, (SceneNumbers){student}, error)) {
        return NULL;
    }
    if (broadphase != SCENES_OWN_BROADPHASE) {
        scene.settings.broadphase = (SceneBroadphase)broadphase;
    }
    SceneWorld *world = scene_world_create(&scene, &tuning, error);
    scene_free(&scene);
    if (world != NULL) {
        report_lost_corners(world);
    }
    return world;
}

bool sandbox_screen_push(ScreenStack *screens, SceneWorld *world, SandboxOptions options,
                         Error *error) {
    Art *art = assets_load((OwnCraft){0}, error);
    if (art == NULL) {
        scene_world_destroy(world);
        return false;
    }
    return sandbox_open(screens, world, art, options, error);
}

bool sandbox_screen_open(ScreenStack *screens, const char *scene, Error *error) {
    SceneWorld *world = scene_open(scene != NULL ? scene : SANDBOX_FIRST_SCENE, NULL,
                                   SCENES_OWN_BROADPHASE, NULL, error);
    return world != NULL && sandbox_screen_push(screens, world, (SandboxOptions){0}, error);
}
