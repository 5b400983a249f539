#include "bots/heat.h"

#include "bots/process.h"
#include "bots/protocol.h"
#include "game/race/race.h"
#include "io/replay/recorder.h"
#include "io/text/text.h"
#include "level/track/place.h"

#define LONGEST_STANDSTILL 60.0F // s with no gain of:
#define REAL_PROGRESS 10.0F      // m

typedef struct Seat {
    Process process;
    float best_progress; // m,
    float best_time;     // and when it got there, in s.
} Seat;

typedef struct HeatRace {
    const Tournament *tournament;
    MatchKit kit;
    Match *match;
    Recorder *recorder;
    GameFrame frame;
    Seat seats[HEAT_SIZE];
    Command commands[MOST_CRAFT];
    HeatResult *result;
} HeatRace;

static void retire(HeatRace *race, int id, const char *reason) {
    text_copy(race->result->finishes[id].retired, REASON_SIZE, reason);
    race->commands[id] = (Command){.retire = true};
    process_stop(&race->seats[id].process);
}

static void send_and_free(Process *process, char *line) {
    process_send_line(process, line != NULL ? line : "");
    free(line);
}

// A bot that cannot start is retired. The heat fails only if the machine is to blame.
static bool seat_bot(HeatRace *race, int id, ProcessDef def, Error *error) {
    Seat *seat = &race->seats[id];
    seat->best_progress = race->frame.craft.items[id].race.progress;
    Error reason;
    StartOutcome outcome = process_start(&seat->process, def, &reason);
    if (outcome == START_NO_RESOURCES) {
        return error_at(error, def.path, 0, "%s; the heat was not run", reason.message);
    }
    if (outcome == START_BAD_PROGRAM) {
        retire(race, id, reason.message);
        return true;
    }
    send_and_free(&seat->process, protocol_track_line(&race->kit, id));
    allowance_pause(&seat->process.allowance);
    return true;
}

static bool ask(HeatRace *race, int id, Error *error) {
    Seat *seat = &race->seats[id];
    const Track *track = race->kit.track;
    const CraftFrame *craft = &race->frame.craft.items[id];
    if (craft->race.progress > seat->best_progress + REAL_PROGRESS) {
        seat->best_progress = craft->race.progress;
        seat->best_time = race->frame.time;
    }
    if (race->frame.time > seat->best_time + LONGEST_STANDSTILL) {
        return error_set(error, "made no progress for %.0f s", (double)LONGEST_STANDSTILL);
    }
    TrackPlace place = track_locate_on_route(track, TRACK_MAIN_ROUTE, craft->pose.position,
                                             wrap_float(craft->race.progress, track->length));
    send_and_free(&seat->process, protocol_observation_line(&race->frame, id, place));
    return true;
}

static bool listen_to(HeatRace *race, int id, Error *error) {
    Process *process = &race->seats[id].process;
    char line[LONGEST_ANSWER];
    if (!process_receive_line(process, line, error) ||
        !protocol_read_command(line, &race->commands[id], error)) {
        return false;
    }
    if (process->spoke_out_of_turn) {
        return error_set(error, "flooded: it must read each line, and answer an observation once");
    }
    if (race->commands[id].retire) {
        return error_set(error, "gave up");
    }
    return true;
}

// A bot for which the act fails is retired. One that has finished is no longer needed.
static void with_each_bot(HeatRace *race, bool (*act)(HeatRace *, int, Error *)) {
    for (int id = 0; id < race->result->count; id++) {
        Error reason;
        if (race->frame.craft.items[id].race.finished) {
            process_stop(&race->seats[id].process);
        }
        bool is_running = race->seats[id].process.id != 0;
        if (is_running && !act(race, id, &reason)) {
            retire(race, id, reason.message);
        }
    }
}

static void await_answers(HeatRace *race) {
    Process *running[HEAT_SIZE];
    int count = 0;
    for (int id = 0; id < race->result->count; id++) {
        if (race->seats[id].process.id != 0) {
            running[count++] = &race->seats[id].process;
        }
    }
    process_await_answers(running, count);
}

// All are asked before any is listened to, so that they think at the same time.
static void play_step(HeatRace *race) {
    with_each_bot(race, ask);
    await_answers(race);
    with_each_bot(race, listen_to);
    for (int i = 1; i <= TICKS_PER_OBSERVATION; i++) {
        match_step(race->match, race->commands);
        if (race->recorder != NULL || i == TICKS_PER_OBSERVATION) {
            match_capture(race->match, &race->frame);
        }
        if (race->recorder != NULL) {
            recorder_note(race->recorder, race->match, race->commands, &race->frame);
        }
    }
}

static bool play(HeatRace *race, const Heat *heat, HeatOptions options, Error *error) {
    bool are_seated = true;
    for (int id = 0; are_seated && id < heat->count; id++) {
        ProcessDef def = {.path = race->tournament->bots[heat->bots[id]],
                          .patience = race->tournament->patience,
                          .echoes_errors = race->tournament->echoes_errors,
                          .should_stop = options.should_stop};
        are_seated = seat_bot(race, id, def, error);
    }
    while (are_seated && race->match->phase != PHASE_OVER && !options.should_stop()) {
        play_step(race);
    }
    for (int id = 0; id < heat->count; id++) {
        Finish *finish = &race->result->finishes[id];
        process_stop(&race->seats[id].process);
        finish->bot = heat->bots[id];
        finish->place = race->frame.craft.items[id].place;
        finish->finished = race->frame.craft.items[id].race.finished;
        finish->time = race_finish_time(race->match, id);
    }
    return are_seated &&
           (!options.should_stop() || error_set(error, "interrupted in heat %d", heat->number));
}

static bool begin(HeatRace *race, const char *replay_path, Error *error) {
    race->match = match_kit_start(&race->kit, error);
    if (race->match == NULL) {
        return false;
    }
    match_capture(race->match, &race->frame);
    if (replay_path != NULL) {
        race->recorder = recorder_open(replay_path, &race->kit, race->match, &race->frame, error);
    }
    return replay_path == NULL || race->recorder != NULL;
}

bool heat_run(const Tournament *tournament, const Heat *heat, HeatOptions options,
              HeatResult *result, Error *error) {
    *result = (HeatResult){.count = heat->count};
    HeatRace race = {
        .tournament = tournament, .kit = schedule_kit(tournament, heat), .result = result};
    bool ran = begin(&race, options.replay_path, error) && play(&race, heat, options, error);
    if (ran) {
        ran = recorder_finish(race.recorder, error);
    } else {
        recorder_abandon(race.recorder);
    }
    match_destroy(race.match);
    frame_free(&race.frame);
    return ran;
}
