#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "app/run/result.h"
#include "app/screens/replay/replay_screen.h"
#include "io/replay/playhead.h"
#include "io/replay/verify.h"

static const Option REPLAY_OPTIONS[] = {
    {"--verify", NULL, OPTION_FLAG, "Simulate it again with no window, and compare every hash"},
    {"--seconds", "S", OPTION_NUMBER, "Stop playing S seconds after the start signal", 0,
     (double)REPLAY_MOST_TICKS / TICKS_PER_SECOND},
    {0},
};

static bool verify(const Replay *replay, const char *path, Match **match, GameFrame *last_frame,
                   Error *error) {
    *match = match_kit_start(&replay->kit, error);
    if (*match == NULL) {
        return error_at(error, path, 0, "%s", error->message);
    }
    bool agrees = replay_verify(replay, *match, path, error);
    match_capture(*match, last_frame);
    return agrees;
}

static bool watch(const Replay *replay, const char *path, const Arguments *arguments,
                  GameFrame *last_frame, Error *error) {
    int stop_tick = PLAY_TO_THE_END;
    if (arguments_has(arguments, "--seconds")) {
        stop_tick = (int)lround(arguments_number(arguments, "--seconds", 0) * TICKS_PER_SECOND);
    }
    WindowOptions options = window_options_from(arguments, "Hover");
    bool is_seen = !options.headless || options.screenshot != NULL;
    if (is_seen && !replay_watch(replay, path, stop_tick, options, error)) {
        return false;
    }
    Playhead playhead = {.replay = replay};
    bool read = playhead_frame(&playhead, stop_tick, last_frame);
    playhead_free(&playhead);
    return read || error_at(error, path, 0, "the last frame is damaged");
}

static void report(const Replay *replay, Outcome outcome, bool as_json) {
    bool verified = outcome.match != NULL;
    if (as_json) {
        json_t *result = result_to_json(outcome);
        json_object_update_new(result, json_pack("{sb sb si}", "verified", verified, "cut_short",
                                                 replay->cut_short, "simulation_version",
                                                 replay->simulation_version));
        print_json(result);
        return;
    }
    result_print(outcome);
    if (verified) {
        printf("Verified: all %d ticks agree.\n", outcome.match->tick - replay->first_tick);
    }
}

static int run(const Arguments *arguments, Error *error) {
    const char *path = arguments_operand(arguments, 0, "");
    Replay replay;
    if (!replay_load(&replay, path, error)) {
        return EXIT_FAILURE;
    }
    if (replay.cut_short) {
        error_at(error, path, 0, "the replay is cut short; it plays up to %.1f s",
                 (double)replay.last_tick / TICKS_PER_SECOND);
        fprintf(stderr, "%s\n", error->message);
    }
    GameFrame frame = {0};
    Match *match = NULL;
    bool played = arguments_has(arguments, "--verify")
                      ? verify(&replay, path, &match, &frame, error)
                      : watch(&replay, path, arguments, &frame, error);
    if (played) {
        Outcome outcome = {.kit = &replay.kit,
                           .frame = &frame,
                           .match = match,
                           .state_hash = match != NULL ? match_state_hash(match) : 0};
        report(&replay, outcome, arguments_has(arguments, "--json"));
    }
    match_destroy(match);
    frame_free(&frame);
    replay_free(&replay);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand REPLAY_COMMAND = {
    .name = "replay",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Play or verify a recording",
    .options = {REPLAY_OPTIONS, PICTURE_OPTIONS, JSON_OPTIONS},
    .examples = {"replay race.replay", "replay race.replay --verify",
                 "replay race.replay --headless --seconds 30 --screenshot finish.png"},
    .run = run,
};
