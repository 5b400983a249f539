#include "io/replay/verify.h"

bool replay_verify(const Replay *replay, Match *match, const char *name, Error *error) {
    if (replay->simulation_version != SIMULATION_VERSION) {
        return error_at(error, name, 0,
                        "it was recorded under simulation version %d and this is %d, so it can be "
                        "played but not verified",
                        replay->simulation_version, SIMULATION_VERSION);
    }
    Reader reader = replay_records_from(replay, replay->records_offset);
    Command commands[MOST_CRAFT] = {0};
    Record record = {0};
    bool has_begun = false;
    while (record.type != RECORD_END && record_get(&reader, match->setup.entrant_count, &record)) {
        if (record.type == RECORD_COMMAND) {
            commands[record.craft] = record.command;
        } else if (record.type == RECORD_HASH) {
            if (has_begun) {
                match_step(match, commands);
            }
            has_begun = true;
            if (record_hash_of(match_state_hash(match)) != record.hash) {
                return error_at(error, name, 0, "the simulation first differs at tick %d (%.3f s)",
                                match->tick, match_seconds(match));
            }
        }
    }
    return true;
}
