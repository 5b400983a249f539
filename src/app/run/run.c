#include "app/run/run.h"

#include "app/interrupt.h"

static bool open_trace(Run *run, Error *error) {
    const RunOptions *options = &run->options;
    const Track *track = run->kit.track;
    TrackOrigin origin = track != NULL ? track->description.origin : (TrackOrigin){0};
    return options->trace_path == NULL ||
           trace_open(&run->trace, options->trace_path, options->trace_every, origin, error);
}

static bool open_recording(Run *run, Error *error) {
    const char *path = run->options.record_path;
    if (path != NULL) {
        run->recorder = recorder_open(path, &run->kit, run->match, &run->current, error);
    }
    return path == NULL || run->recorder != NULL;
}

static bool begin(Run *run, Error *error) {
    run->match = match_kit_start(&run->kit, error);
    if (run->match == NULL) {
        return false;
    }
    match_capture(run->match, &run->current);
    frame_copy(&run->previous, &run->current);
    return open_trace(run, error) && open_recording(run, error);
}

static void abandon(Run *run) {
    trace_abandon(&run->trace);
    recorder_abandon(run->recorder);
    run->recorder = NULL;
    match_destroy(run->match);
    run->match = NULL;
}

Run *run_start(const MatchKit *kit, const RunOptions *options, Error *error) {
    Run *run = NEW(Run, 1);
    run->kit = *kit;
    run->options = *options;
    run->watched = true;
    if (!begin(run, error)) {
        run_free(run);
        return NULL;
    }
    return run;
}

bool run_restart(Run *run, Error *error) {
    abandon(run);
    return begin(run, error);
}

// The two frames trade places, so that each keeps its room.
static void capture_next(Run *run) {
    GameFrame spare = run->previous;
    run->previous = run->current;
    run->current = spare;
    match_capture(run->match, &run->current);
}

static void settle_result(Run *run) {
    match_capture(run->match, &run->result);
    run->result_hash = match_state_hash(run->match);
}

static void note_tick(Run *run, const Command *commands) {
    bool traces = trace_is_due(&run->trace, run->match->tick);
    if (run->watched || traces || run->recorder != NULL) {
        capture_next(run);
    }
    if (traces) {
        trace_write(&run->trace, &run->current);
    }
    if (run->recorder != NULL) {
        recorder_note(run->recorder, run->match, commands, &run->current);
    }
    if (run_is_over(run)) {
        settle_result(run);
    }
}

void run_step(Run *run, const Command *commands) {
    static const Command IDLE[MOST_CRAFT];
    commands = commands != NULL ? commands : IDLE;
    bool counts = !run_is_over(run);
    match_step(run->match, commands);
    if (counts) {
        note_tick(run, commands);
    } else {
        capture_next(run);
    }
}

bool run_is_over(const Run *run) {
    return run->match->phase == PHASE_OVER;
}

bool run_is_out_of_time(const Run *run) {
    const double rounding = 1e-9; // s: a limit of 0.1 is 12 ticks, though neither is exact.
    return run->options.limited && !run_is_over(run) &&
           match_seconds(run->match) >= run->options.seconds - rounding;
}

void run_to_end(Run *run) {
    while (!run_is_over(run) && !run_is_out_of_time(run) && !interrupt_requested()) {
        run_step(run, NULL);
    }
}

bool run_finish(Run *run, Error *error) {
    if (!run_is_over(run)) {
        settle_result(run);
    }
    if (run->recorder != NULL && recorder_is_full(run->recorder)) {
        fputs("hover: the recording stopped early, at a replay's greatest length\n", stderr);
    }
    // Each is finished, whatever becomes of the other.
    bool recorded = recorder_finish(run->recorder, error);
    run->recorder = NULL;
    return trace_finish(&run->trace, error) && recorded;
}

void run_free(Run *run) {
    if (run != NULL) {
        abandon(run);
        frame_free(&run->previous);
        frame_free(&run->current);
        frame_free(&run->result);
        free(run);
    }
}
