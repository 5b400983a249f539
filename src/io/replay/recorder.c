#include "io/replay/recorder.h"

#include "io/replay/columns.h"
#include "io/replay/records.h"
#include "io/replay/stored_kit.h"
#include "io/text/save.h"

#include <zlib.h>

enum { BYTES_PER_WRITE = 1 << 14, ROOM_FOR_A_TICK = 4 << 20 };

struct Recorder {
    Saving saving;
    z_stream packer;
    ByteArray waiting; // Records that have not been packed yet.
    ByteArray scratch;
    IntArray row, row_before, event_row;
    Command commands[MOST_CRAFT]; // As last recorded.
    GameFrame last_frame;         // Kept in case the recording ends between two samples.
    bool last_frame_is_owed;
    int ticks, samples;
};

static void pack(Recorder *recorder, int flush) {
    z_stream *packer = &recorder->packer;
    packer->next_in = recorder->waiting.items;
    packer->avail_in = (uInt)recorder->waiting.count;
    do {
        unsigned char packed[BYTES_PER_WRITE];
        packer->next_out = packed;
        packer->avail_out = sizeof packed;
        deflate(packer, flush);
        fwrite(packed, 1, sizeof packed - packer->avail_out, recorder->saving.file);
    } while (packer->avail_out == 0);
    recorder->waiting.count = 0;
}

static void put_frame(Recorder *recorder, const GameFrame *frame) {
    if (recorder->samples++ % SAMPLES_PER_KEY == 0) {
        recorder->row_before.count = 0;
    }
    columns_from_frame(&recorder->row, frame);
    record_put_frame(&recorder->waiting, &recorder->row, &recorder->row_before, &recorder->scratch);
    ARRAY_COPY(&recorder->row_before, &recorder->row);
}

static void put_state(Recorder *recorder, const Match *match, const GameFrame *frame) {
    for (int i = 0; i < frame->events.count; i++) {
        record_put_event(&recorder->waiting, &frame->events.items[i], &recorder->event_row);
    }
    record_put_hash(&recorder->waiting, match_state_hash(match));
    recorder->last_frame_is_owed = recorder->ticks % TICKS_PER_SAMPLE != 0;
    recorder->ticks++;
    if (recorder->last_frame_is_owed) {
        frame_copy(&recorder->last_frame, frame);
    } else {
        put_frame(recorder, frame);
    }
    if (recorder->waiting.count >= BYTES_PER_WRITE) {
        pack(recorder, Z_SYNC_FLUSH);
    }
}

Recorder *recorder_open(const char *path, const MatchKit *kit, const Match *match,
                        const GameFrame *frame, Error *error) {
    Recorder *recorder = NEW(Recorder, 1);
    bool opened = deflateInit(&recorder->packer, Z_DEFAULT_COMPRESSION) == Z_OK ||
                  error_at(error, path, 0, "there is no memory to pack a replay");
    if (!opened || !save_begin(&recorder->saving, path, error)) {
        recorder_abandon(recorder);
        return NULL;
    }
    fprintf(recorder->saving.file, REPLAY_HEADING "%d\n", REPLAY_FORMAT);
    bytes_put_int(&recorder->waiting, SIMULATION_VERSION);
    stored_kit_put(&recorder->scratch, kit);
    bytes_put_block(&recorder->waiting, recorder->scratch.items, (size_t)recorder->scratch.count);
    put_state(recorder, match, frame);
    return recorder;
}

bool recorder_is_full(const Recorder *recorder) {
    return recorder->ticks >= REPLAY_MOST_TICKS ||
           recorder->packer.total_in > REPLAY_MOST_BYTES - ROOM_FOR_A_TICK;
}

static bool is_same(Command a, Command b) {
    return a.thrust == b.thrust && a.brake == b.brake && a.steer == b.steer && a.pitch == b.pitch &&
           a.left_air_brake == b.left_air_brake && a.right_air_brake == b.right_air_brake &&
           a.boost == b.boost && a.fire == b.fire && a.rescue == b.rescue && a.retire == b.retire;
}

void recorder_note(Recorder *recorder, const Match *match, const Command *commands,
                   const GameFrame *frame) {
    if (recorder_is_full(recorder)) {
        return;
    }
    for (int id = 0; id < match->setup.entrant_count; id++) {
        if (match->setup.entrants[id].pilot == PILOT_OUTSIDE &&
            !is_same(commands[id], recorder->commands[id])) {
            recorder->commands[id] = commands[id];
            record_put_command(&recorder->waiting, id, commands[id]);
        }
    }
    put_state(recorder, match, frame);
}

bool recorder_finish(Recorder *recorder, Error *error) {
    if (recorder == NULL) {
        return true;
    }
    if (recorder->last_frame_is_owed) {
        put_frame(recorder, &recorder->last_frame);
    }
    record_put_end(&recorder->waiting);
    pack(recorder, Z_FINISH);
    bool saved = save_finish(&recorder->saving, error);
    recorder->saving = (Saving){0};
    recorder_abandon(recorder);
    return saved;
}

void recorder_abandon(Recorder *recorder) {
    if (recorder == NULL) {
        return;
    }
    save_abandon(&recorder->saving);
    deflateEnd(&recorder->packer);
    ARRAY_FREE(&recorder->waiting);
    ARRAY_FREE(&recorder->scratch);
    ARRAY_FREE(&recorder->row);
    ARRAY_FREE(&recorder->row_before);
    ARRAY_FREE(&recorder->event_row);
    frame_free(&recorder->last_frame);
    free(recorder);
}
