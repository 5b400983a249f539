#include "io/replay/playhead.h"

#include "io/replay/columns.h"

// The first sample at or after a tick.
static int sample_reaching(const Replay *replay, int tick) {
    int low = 0;
    int high = replay->samples.count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (replay->samples.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void label(GameFrame *frame, const MatchSetup *setup, int tick) {
    frame->tick = tick;
    frame->time = (float)tick / TICKS_PER_SECOND;
    frame->mode = setup->mode;
    for (int id = 0; id < frame->craft.count; id++) {
        COPY_ITEMS(frame->craft.items[id].name, setup->entrants[id].name, NAME_SIZE);
    }
}

static bool read_next_sample(Playhead *playhead) {
    const Replay *replay = playhead->replay;
    const MatchSetup *setup = &replay->kit.setup;
    if (playhead->rows_read % SAMPLES_PER_KEY == 0) {
        playhead->row.count = 0;
    }
    ReplaySample sample = replay->samples.items[playhead->rows_read++];
    Reader reader = replay_records_from(replay, sample.offset);
    Record record;
    frame_copy(&playhead->earlier, &playhead->later);
    bool read = record_get(&reader, setup->entrant_count, &record) &&
                record_apply_changes(record.changes, &playhead->row) &&
                columns_to_frame(&playhead->row, setup->entrant_count, &playhead->later);
    label(&playhead->later, setup, sample.tick);
    return read;
}

// Leaves `later` at this sample, and `earlier` at the one before.
static bool read_up_to(Playhead *playhead, int sample) {
    int key = max_int(sample - 1, 0) / SAMPLES_PER_KEY * SAMPLES_PER_KEY;
    if (playhead->rows_read > sample + 1 || playhead->rows_read < key) {
        playhead->rows_read = key;
    }
    while (playhead->rows_read <= sample) {
        if (!read_next_sample(playhead)) {
            playhead->rows_read = 0;
            return false;
        }
    }
    return true;
}

// A tick's events lie between the hash of the tick before and its own.
static void add_events(const Replay *replay, ReplaySample from, GameFrame *frame) {
    Reader reader = replay_records_from(replay, from.offset);
    Record record;
    int tick = from.tick + 1;
    while (tick <= frame->tick && record_get(&reader, frame->craft.count, &record)) {
        if (record.type == RECORD_EVENT && tick == frame->tick) {
            ARRAY_PUSH(&frame->events, record.event);
        }
        if (record.type == RECORD_HASH) {
            tick++;
        }
    }
}

bool playhead_frame(Playhead *playhead, int tick, GameFrame *frame) {
    const Replay *replay = playhead->replay;
    tick = clamp_int(tick, replay->first_tick, replay->last_tick);
    int sample = sample_reaching(replay, tick);
    if (!read_up_to(playhead, sample)) {
        return false;
    }
    if (sample == 0) {
        frame_copy(frame, &playhead->later);
        return true;
    }
    float share = ramp((float)tick, (float)playhead->earlier.tick, (float)playhead->later.tick);
    frame_blend(frame, &playhead->earlier, &playhead->later, share);
    label(frame, &replay->kit.setup, tick);
    add_events(replay, replay->samples.items[sample - 1], frame);
    return true;
}

void playhead_free(Playhead *playhead) {
    ARRAY_FREE(&playhead->row);
    frame_free(&playhead->earlier);
    frame_free(&playhead->later);
}
