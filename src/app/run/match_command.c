#include "app/run/match_command.h"

#include "app/cli/common_options.h"
#include "app/run/result.h"
#include "app/screens/play.h"
#include "io/tuning/tuning_file.h"

enum { USUAL_TRACE_TICKS = 6 };

static bool choose_craft(MatchKit *kit, const char *name, Error *error) {
    int row = name != NULL ? tuning_find_craft(&kit->tuning, name, error) : 0;
    kit->setup.entrants[0].variant = row;
    return row >= 0;
}

bool match_command_read_kit(MatchKit *kit, MatchMode mode, const Arguments *arguments,
                            Error *error) {
    int opponents = arguments_int(arguments, "--opponents", USUAL_OPPONENTS);
    MatchSetup *setup = &kit->setup;
    *setup = match_default_setup(arguments_seed(arguments), 1, opponents);
    setup->mode = mode;
    setup->difficulty = (Difficulty)arguments_int(arguments, "--difficulty", DIFFICULTY_NORMAL);
    setup->adaptive = arguments_int(arguments, "--adaptive", SWITCH_ON) == SWITCH_ON;
    setup->items = arguments_int(arguments, "--items", SWITCH_ON) == SWITCH_ON;
    setup->threads = arguments_int(arguments, "--threads", 1);
    if (arguments_has(arguments, "--autopilot") || arguments_has(arguments, "--headless")) {
        setup->entrants[0].pilot = PILOT_AUTOPILOT;
    }
    return tuning_load(&kit->tuning, arguments_text(arguments, "--tables", NULL), error) &&
           choose_craft(kit, arguments_text(arguments, "--craft", NULL), error);
}

static RunOptions read_run_options(const Arguments *arguments) {
    return (RunOptions){.trace_path = arguments_text(arguments, "--trace", NULL),
                        .trace_every = arguments_int(arguments, "--every", USUAL_TRACE_TICKS),
                        .record_path = arguments_text(arguments, "--record", NULL),
                        .limited = arguments_has(arguments, "--seconds"),
                        .seconds = arguments_number(arguments, "--seconds", 0)};
}

static void report(const Run *run, bool as_json) {
    Outcome outcome = {.kit = &run->kit,
                       .frame = &run->result,
                       .match = run->match,
                       .state_hash = run->result_hash};
    if (as_json) {
        print_json(result_to_json(outcome));
    } else {
        result_print(outcome);
    }
}

// If the window fails in mid-match, as when the display is lost, what was played is still saved.
// If it never opened, the files from an earlier run stay as they are.
static bool play_and_finish(Run *run, const Arguments *arguments, Error *error) {
    if (play_run(run, arguments, error)) {
        return run_finish(run, error);
    }
    bool has_begun = run->match != NULL && run->match->tick > -COUNTDOWN_TICKS;
    Error second_error;
    if (has_begun && !run_finish(run, &second_error)) {
        error_set(error, "%s; also %s", error->message, second_error.message);
    }
    return false;
}

bool match_command_play(const MatchKit *kit, const Arguments *arguments, Error *error) {
    RunOptions options = read_run_options(arguments);
    Run *run = run_start(kit, &options, error);
    if (run == NULL) {
        return false;
    }
    bool played = play_and_finish(run, arguments, error);
    if (played) {
        report(run, arguments_has(arguments, "--json"));
    }
    run_free(run);
    return played;
}
