// The bytes inside a replay.
#pragma once

#include "base/memory.h"
#include "game/clock.h"
#include "game/frame.h"
#include "game/match.h"

// ---- Bytes
// Numbers as bytes that mean the same on every machine.

// A varint: seven bits a byte, lowest first, with the sign in the lowest bit.
void bytes_put_int(ByteArray *bytes, int64_t value);

// Its length, and then its bytes.
void bytes_put_block(ByteArray *bytes, const void *block, size_t size);

// Reading past the end gives zeros and sets `failed`, so a caller checks once, afterwards.
typedef struct ByteReader {
    const unsigned char *next, *end;
    bool failed;
} ByteReader;

int64_t bytes_get_int(ByteReader *reader);

// A number outside the range also fails the reader, and reads as `lowest`.
int bytes_get_between(ByteReader *reader, int lowest, int highest);

// A reader of that block alone.
ByteReader bytes_get_block(ByteReader *reader);

static inline size_t reader_size(ByteReader reader) {
    return (size_t)(reader.end - reader.next);
}

// ---- Columns
// A frame as a row of whole numbers: each member quantised to a step that the eye cannot see.
// Reading keeps every number within its range, whatever a file holds.

// Neither touches the frame's tick, time or events, nor its craft's names.
void columns_from_frame(IntArray *row, const GameFrame *frame);

// False where the row is not a frame of this many craft.
bool columns_to_frame(const IntArray *row, int format, int craft_count, GameFrame *frame);

// ---- Records
// The inside of a replay. After the line "hover replay format 2" comes one zlib stream: the match's
// definition, and then a record for each thing that happened, in order. A tick's records are its
// commands, its events and its hash, and then sometimes its frame.

#define REPLAY_HEADING "hover replay format "

enum {
    REPLAY_FORMAT = 2,
    TICKS_PER_SAMPLE = 8, // Between stored frames; playing blends them.
    SAMPLES_PER_KEY = 32, // A key frame stands alone; the others are changes from the last.
    REPLAY_MAX_TICKS = 6 * 3600 * TICKS_PER_SECOND,
    REPLAY_MAX_BYTES = 256 << 20, // Packed or unpacked.
};

typedef enum RecordType {
    RECORD_COMMAND, // An outside pilot's command, from this tick until its next record.
    RECORD_EVENT,
    RECORD_FRAME,
    RECORD_HASH, // Of the state at the tick's end. The first is of the state before any tick.
    RECORD_END,  // The recording was finished, and not cut short.
} RecordType;

typedef struct ReplayRecord {
    RecordType type;
    int craft; // A command's.
    Command command;
    GameEvent event;
    ByteReader changes; // A frame's.
    uint32_t hash;
} ReplayRecord;

void record_put_command(ByteArray *bytes, int craft, Command command);
void record_put_hash(ByteArray *bytes, uint64_t state_hash);
void record_put_end(ByteArray *bytes);

// `scratch` is working room.
void record_put_event(ByteArray *bytes, const GameEvent *event, IntArray *scratch);

// The frame's row as changes from the row before, which for a key frame is empty.
void record_put_frame(ByteArray *bytes, const IntArray *row, const IntArray *row_before,
                      ByteArray *scratch);

// False at the end of the bytes, or where they make no record.
bool record_get(ByteReader *reader, int craft_count, ReplayRecord *record);

// Turns the row before into this frame's. False where the changes are damaged.
bool record_apply_changes(ByteReader changes, IntArray *row);

// The part of a state's hash that a replay keeps.
static inline uint32_t record_hash_of(uint64_t state_hash) {
    return (uint32_t)(state_hash ^ (state_hash >> 32));
}

// ---- The match's definition
// Its setup as numbers, and its track and tables as the same text that
// their own files hold, each with its own format version.

void record_put_def(ByteArray *bytes, const MatchDef *def);

// `file` is for messages. A race's track is made here, and the caller frees `*track`.
bool record_get_def(ByteReader *reader, int format, const char *file, MatchDef *def, Track **track,
                    Error *error);
