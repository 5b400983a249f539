// A recorded match. Its poses play in every release; its commands verify under the simulation
// version that recorded them. A replay is only ever data: it names no file and runs nothing.
#pragma once

#include "game/match_kit.h"
#include "io/replay/records.h"

#define REPLAY_EXTENSION ".replay"

// Where one stored frame is.
typedef struct ReplaySample {
    int tick;
    int offset; // Of its record, in the unpacked bytes.
} ReplaySample;

typedef struct Replay {
    MatchKit kit;
    Track *track;
    int simulation_version;
    bool cut_short; // The file ends early; all before the cut is here.
    int first_tick, last_tick;
    ByteArray bytes; // Unpacked.
    int records_offset;
    ARRAY(ReplaySample) samples;
} Replay;

// On failure there is nothing to free.
bool replay_load(Replay *replay, const char *path, Error *error);
bool replay_read(Replay *replay, const char *name, const void *bytes, size_t size, Error *error);

void replay_free(Replay *replay);

// The records from this offset on.
Reader replay_records_from(const Replay *replay, int offset);
