#include "app/screens/screens.h"

#include "app/resources.h"
#include "app/scene_run.h"
#include "app/screens/match_screen.h"
#include "io/tuning_file.h"
#include "platform/files.h"
#include "platform/platform.h"
#include "workbench/editor/editor.h"

// ---- Play

const Option OWN_CRAFT_OPTIONS[] = {
    {"--model", "FILE", OPTION_INPUT, "Draw your craft as this model"},
    {"--model-up", NULL, OPTION_CHOICE, "The model's up axis (default y, or as the file says)",
     .choices = UP_AXIS_NAMES},
    {"--model-turn", "DEGREES", OPTION_NUMBER, "Turn the model (default 0; 180 for glTF)", -360,
     360},
    {0},
};

OwnCraft own_craft_from(const Arguments *arguments) {
    return (OwnCraft){arguments_text(arguments, "--model", NULL),
                      arguments_has(arguments, "--model-up"),
                      arguments_has(arguments, "--model-turn"),
                      (UpAxis)arguments_int(arguments, "--model-up", UP_AXIS_Y),
                      to_radians((float)arguments_number(arguments, "--model-turn", 0))};
}

// A match with no menu behind it, and so with a shell of its own.
typedef struct LoneMatch {
    Contest contest;
    Resources resources;
    OwnCraft own_craft;
} LoneMatch;

static void close_resources(Contest *contest) {
    resources_close(contest->resources);
}

static bool open_lone_match(ScreenStack *screens, void *argument, Error *error) {
    LoneMatch *match = argument;
    match->contest.resources = &match->resources;
    if (!resources_open(&match->resources, screens, match->own_craft, error)) {
        match->contest.class->destroy(&match->contest);
        return false;
    }
    return match_screen_open(screens, &match->contest, error);
}

// Nothing is drawn, but a model that is wrong is still refused.
static bool play_unseen(Run *run, OwnCraft own_craft, Error *error) {
    Model model;
    if (!assets_load_own_craft(&model, own_craft, error)) {
        return false;
    }
    model_free(&model);
    if (!save_check_inputs(error)) {
        return false;
    }
    platform_catch_interrupts();
    run->watched = false;
    run_to_end(run);
    return true;
}

bool play_run(Run *run, const Arguments *arguments, Error *error) {
    static const ContestClass CLASS = {.destroy = close_resources};
    WindowOptions options = window_options_from(arguments, "Hover");
    LoneMatch match = {.contest = {.class = &CLASS,
                                   .run = run,
                                   .way_out = "Quit",
                                   .overlays = (unsigned)arguments_int(arguments, "--debug", 0)},
                       .own_craft = own_craft_from(arguments)};
    if (options.headless && options.screenshot == NULL) {
        return play_unseen(run, match.own_craft, error);
    }
    resources_init(&match.resources, &options);
    return window_run(&options, open_lone_match, &match, error);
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
    LoneMatch *match = NEW(LoneMatch, 1);
    match->contest =
        (Contest){.class = &CLASS, .run = run, .way_out = "Edit", .return_key = return_key};
    resources_init(&match->resources, &(WindowOptions){.headless = screens->headless});
    return open_lone_match(screens, match, error);
}

// ---- Editor screen

bool editor_screen_open(ScreenStack *screens, const char *track, Error *error) {
    Art *art = assets_load((OwnCraft){0}, error);
    return art != NULL && editor_open(screens, track, (EditorHost){play_test_drive, art}, error);
}

// ---- Sandbox screen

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
    SceneWorld *world =
        scene_run_open(&(Arguments){0}, scene != NULL ? scene : SANDBOX_FIRST_SCENE, error);
    return world != NULL && sandbox_screen_push(screens, world, (SandboxOptions){0}, error);
}
