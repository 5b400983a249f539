// Snapshots of a run, every so many ticks, within a budget of memory.
#pragma once

#include "game/scene/snapshot.h"

enum {
    KEYFRAME_TICKS = 30,         // Apart, until memory runs short.
    KEYFRAME_BUDGET = 110 << 20, // bytes
    LEAST_REWIND_SECONDS = 62,   // Kept at any cost in the spacing of the snapshots.
    MOST_REWIND_SECONDS = 120,
};

// Zeroed, it is empty and ready.
typedef struct Keyframes {
    ARRAY(SceneSnapshot) frames; // In order. The first is of tick 0, and is kept for good.
    SceneSnapshot spare;         // A dropped one, whose memory the next takes over.
    int doublings;               // Of the spacing.
    int earliest_tick;           // From which there is no gap.
} Keyframes;

// Keeps a snapshot of the present, if one is due.
void keyframes_note(Keyframes *keyframes, const SceneWorld *world);

// The last one before this tick, or else the first.
const SceneSnapshot *keyframes_before(const Keyframes *keyframes, int tick);

// Drops those after this tick.
void keyframes_cut(Keyframes *keyframes, int tick);

size_t keyframes_bytes(const Keyframes *keyframes);
void keyframes_free(Keyframes *keyframes);
