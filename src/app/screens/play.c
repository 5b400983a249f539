#include "app/screens/play.h"

#include "app/interrupt.h"
#include "app/screens/match/match_screen.h"
#include "io/text/save.h"
#include "io/tuning/tuning_file.h"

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
    Shell shell;
    OwnCraft own_craft;
} LoneMatch;

static void close_shell(Contest *contest) {
    shell_close(contest->shell);
}

static bool open_lone_match(Stage *stage, void *argument, Error *error) {
    LoneMatch *match = argument;
    match->contest.shell = &match->shell;
    if (!shell_open(&match->shell, stage, match->own_craft, error)) {
        match->contest.class->destroy(&match->contest);
        return false;
    }
    return match_screen_open(stage, &match->contest, error);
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
    interrupt_watch();
    run->watched = false;
    run_to_end(run);
    return true;
}

bool play_run(Run *run, const Arguments *arguments, Error *error) {
    static const ContestClass CLASS = {.destroy = close_shell};
    WindowOptions options = window_options_from(arguments, "Hover");
    LoneMatch match = {.contest = {.class = &CLASS,
                                   .run = run,
                                   .way_out = "Quit",
                                   .overlays = (unsigned)arguments_int(arguments, "--debug", 0)},
                       .own_craft = own_craft_from(arguments)};
    if (options.headless && options.screenshot == NULL) {
        return play_unseen(run, match.own_craft, error);
    }
    shell_init(&match.shell, &options);
    return window_run(&options, open_lone_match, &match, error);
}

static void end_test_drive(Contest *contest) {
    shell_close(contest->shell);
    run_free(contest->run);
    free(contest);
}

bool play_test_drive(Stage *stage, const Track *track, Key return_key, Error *error) {
    static const ContestClass CLASS = {.destroy = end_test_drive};
    MatchKit kit = {.setup = match_default_setup(1, 1, 0), .track = track};
    kit.setup.laps = MOST_LAPS;
    Run *run =
        tuning_load(&kit.tuning, NULL, error) ? run_start(&kit, &(RunOptions){0}, error) : NULL;
    if (run == NULL) {
        return false;
    }
    LoneMatch *match = NEW(LoneMatch, 1);
    match->contest =
        (Contest){.class = &CLASS, .run = run, .way_out = "Edit", .return_key = return_key};
    shell_init(&match->shell, &(WindowOptions){.headless = stage->headless});
    return open_lone_match(stage, match, error);
}
