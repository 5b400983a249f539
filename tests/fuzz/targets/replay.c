// Replays: the packed file, the def and the records inside it, playing, and verifying.
#include "io/replay.h"

#include "fuzz/fuzz.h"

#include <zlib.h>

#define HEADING REPLAY_HEADING "1\n"

enum {
    HEADING_SIZE = sizeof HEADING - 1,
    UNPACKED_ROOM = 1 << 16,
    STOPS = 12,       // Of the playhead, along the replay and back.
    VERIFY_ONE_IN = 8 // Starting a match costs far more than reading it.
};

size_t LLVMFuzzerMutate(unsigned char *bytes, size_t size, size_t room);

// Where the records begin, after the simulation's version and the def.
static size_t kit_end(const unsigned char *unpacked, size_t size) {
    ByteReader reader = {unpacked, unpacked + size};
    bytes_get_int(&reader);
    bytes_get_block(&reader);
    return reader.failed ? 0 : (size_t)(reader.next - unpacked);
}

// Nearly any change to packed bytes fails zlib's check, so most changes are made to what they
// hold: to the def, keeping its length, or to the records.
size_t LLVMFuzzerCustomMutator(unsigned char *bytes, size_t size, size_t room, unsigned seed) {
    static unsigned char unpacked[UNPACKED_ROOM];
    uLongf length = sizeof unpacked;
    if (seed % 16 == 0 || size <= HEADING_SIZE ||
        uncompress(unpacked, &length, bytes + HEADING_SIZE, size - HEADING_SIZE) != Z_OK) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    size_t records = kit_end(unpacked, length);
    if (seed % 4 == 1 && records > 0) {
        LLVMFuzzerMutate(unpacked, records, records);
    } else if (records < sizeof unpacked) {
        length = records +
                 LLVMFuzzerMutate(unpacked + records, length - records, sizeof unpacked - records);
    }
    uLongf packed = room - HEADING_SIZE;
    compress2(bytes + HEADING_SIZE, &packed, unpacked, length, Z_BEST_SPEED);
    return HEADING_SIZE + packed;
}

static void play(const Replay *replay) {
    Playhead playhead = {.replay = replay};
    GameFrame frame = {0};
    for (int stop = -STOPS; stop <= STOPS; stop += 2) {
        int tick = replay->last_tick - (replay->last_tick - replay->first_tick) * abs(stop) / STOPS;
        bool is_whole = playhead_frame(&playhead, tick, &frame);
        for (int id = 0; is_whole && id < frame.craft.count; id++) {
            REQUIRE(isfinite(vec3_length(frame.craft.items[id].pose.position)), "a craft's place");
            REQUIRE(isfinite(frame.craft.items[id].pose.rotation.w), "a craft's rotation");
        }
    }
    frame_free(&frame);
    playhead_free(&playhead);
}

static void verify(const Replay *replay) {
    Error error = {0};
    GameEngine *engine = match_start(&replay->def, &error);
    if (engine != NULL) {
        fuzz_check_outcome(replay_verify(replay, engine, FUZZ_FILE, &error), &error);
        engine_destroy(engine);
    }
}

void fuzz_input(const unsigned char *bytes, size_t size) {
    Replay replay;
    Error error = {0};
    if (fuzz_check_outcome(replay_read(&replay, FUZZ_FILE, bytes, size, &error), &error)) {
        play(&replay);
        if (size % VERIFY_ONE_IN == 0) {
            verify(&replay);
        }
        replay_free(&replay);
    }
}
