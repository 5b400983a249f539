// The inside of a replay. After the line "hover replay format 1" comes one zlib stream: the match's
// kit, and then a record for each thing that happened, in order. A tick's records are its commands,
// its events and its hash, and then sometimes its frame.
#pragma once

#include "game/clock.h"
#include "game/frame.h"
#include "io/replay/bytes.h"

#define REPLAY_HEADING "hover replay format "

enum {
    REPLAY_FORMAT = 1,
    TICKS_PER_SAMPLE = 8, // Between stored frames; playing blends them.
    SAMPLES_PER_KEY = 32, // A key frame stands alone; the others are changes from the last.
    REPLAY_MOST_TICKS = 6 * 3600 * TICKS_PER_SECOND,
    REPLAY_MOST_BYTES = 256 << 20, // Packed or unpacked.
};

typedef enum RecordType {
    RECORD_COMMAND, // An outside pilot's command, from this tick until its next record.
    RECORD_EVENT,
    RECORD_FRAME,
    RECORD_HASH, // Of the state at the tick's end. The first is of the state before any tick.
    RECORD_END,  // The recording was finished, and not cut short.
} RecordType;

typedef struct Record {
    RecordType type;
    int craft; // A command's.
    Command command;
    GameEvent event;
    Reader changes; // A frame's.
    uint32_t hash;
} Record;

void record_put_command(ByteArray *bytes, int craft, Command command);
void record_put_hash(ByteArray *bytes, uint64_t state_hash);
void record_put_end(ByteArray *bytes);

// `scratch` is working room.
void record_put_event(ByteArray *bytes, const GameEvent *event, IntArray *scratch);

// The frame's row as changes from the row before, which for a key frame is empty.
void record_put_frame(ByteArray *bytes, const IntArray *row, const IntArray *row_before,
                      ByteArray *scratch);

// False at the end of the bytes, or where they make no record.
bool record_get(Reader *reader, int craft_count, Record *record);

// Turns the row before into this frame's. False where the changes are damaged.
bool record_apply_changes(Reader changes, IntArray *row);

// The part of a state's hash that a replay keeps.
static inline uint32_t record_hash_of(uint64_t state_hash) {
    return (uint32_t)(state_hash ^ (state_hash >> 32));
}
