#include "sandbox/time/keyframes.h"

static int spacing(const Keyframes *keyframes) {
    return KEYFRAME_TICKS << keyframes->doublings;
}

static void drop(Keyframes *keyframes, int index) {
    SceneSnapshot *frame = &keyframes->frames.items[index];
    scene_snapshot_free(&keyframes->spare);
    keyframes->spare = *frame;
    keyframes->frames.count--;
    COPY_ITEMS(frame, frame + 1, keyframes->frames.count - index);
}

// Drops the oldest but the first, if the next one still reaches this far back.
static bool drop_oldest(Keyframes *keyframes, double seconds_kept) {
    if (keyframes->frames.count < 3) {
        return false;
    }
    SceneState next = keyframes->frames.items[2].state;
    if (ARRAY_LAST(&keyframes->frames).state.time - next.time < seconds_kept) {
        return false;
    }
    drop(keyframes, 1);
    keyframes->earliest_tick = next.tick + 1;
    return true;
}

static void double_spacing(Keyframes *keyframes) {
    keyframes->doublings++;
    for (int i = keyframes->frames.count - 1; i > 1; i--) {
        if (keyframes->frames.items[i].state.tick % spacing(keyframes) != 0) {
            drop(keyframes, i);
        }
    }
}

void keyframes_note(Keyframes *keyframes, const SceneWorld *world) {
    const int most_doublings = 20;
    if (world->state.tick % spacing(keyframes) != 0) {
        return;
    }
    scene_snapshot_save(&keyframes->spare, world);
    ARRAY_PUSH(&keyframes->frames, keyframes->spare);
    keyframes->spare = (SceneSnapshot){0};
    drop_oldest(keyframes, MOST_REWIND_SECONDS);
    while (keyframes_bytes(keyframes) > KEYFRAME_BUDGET && keyframes->frames.count > 2 &&
           keyframes->doublings < most_doublings) {
        if (!drop_oldest(keyframes, LEAST_REWIND_SECONDS)) {
            double_spacing(keyframes);
        }
    }
}

const SceneSnapshot *keyframes_before(const Keyframes *keyframes, int tick) {
    int index = keyframes->frames.count - 1;
    while (index > 0 && keyframes->frames.items[index].state.tick >= tick) {
        index--;
    }
    return &keyframes->frames.items[index];
}

void keyframes_cut(Keyframes *keyframes, int tick) {
    while (ARRAY_LAST(&keyframes->frames).state.tick > tick) {
        drop(keyframes, keyframes->frames.count - 1);
    }
    if (tick == 0) {
        keyframes->doublings = keyframes->earliest_tick = 0;
    }
}

size_t keyframes_bytes(const Keyframes *keyframes) {
    size_t bytes = 0;
    for (int i = 0; i < keyframes->frames.count; i++) {
        bytes += scene_snapshot_bytes(&keyframes->frames.items[i]);
    }
    return bytes;
}

void keyframes_free(Keyframes *keyframes) {
    for (int i = 0; i < keyframes->frames.count; i++) {
        scene_snapshot_free(&keyframes->frames.items[i]);
    }
    scene_snapshot_free(&keyframes->spare);
    ARRAY_FREE(&keyframes->frames);
}
