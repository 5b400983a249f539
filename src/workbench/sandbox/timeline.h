// A run of a scene that can be wound back and forth, from keyframes and stamped edits.
#pragma once

#include "game/scene/scene_edit.h"
#include "game/scene/scene_world.h"
#include "workbench/sandbox/measurements.h"

// ---- Keyframes
// Snapshots of a run, every so many ticks, within a budget of memory.

enum {
    KEYFRAME_TICKS = 30,         // Apart, until memory runs short.
    KEYFRAME_BUDGET = 110 << 20, // bytes
    MIN_REWIND_SECONDS = 62,     // Kept at any cost in the spacing of the snapshots.
    MAX_REWIND_SECONDS = 120,
};

// Zeroed, it is empty and ready.
typedef struct Keyframes {
    ARRAY(SceneSnapshot) frames; // In order. The first is of tick 0, and is kept for good.
    SceneSnapshot spare;         // A dropped one, whose memory the next takes over.
    int doublings;               // Of the spacing.
    int earliest_tick;           // From which there is no gap.
} Keyframes;

size_t keyframes_bytes(const Keyframes *keyframes);

// ---- Timeline
// A run of a scene that can be wound back and forth. Any moment is an earlier snapshot run forward
// with the same edits, and so has the same bits each time that it is visited.

// Whether losing an edit would matter: throwing a ball is play, and adding one is work.
typedef enum Effort { EFFORT_PLAY, EFFORT_WORK } Effort;

typedef struct StampedEdit {
    int tick;
    int gesture; // The edits of one gesture, such as a drag, are undone together.
    Effort effort;
    SceneEdit edit;
} StampedEdit;

typedef ARRAY(StampedEdit) StampedEdits;

typedef struct Timeline {
    SceneWorld *world; // At the present moment.
    int end_tick;      // The latest that has been reached.
    StampedEdits edits;
    int applied;         // How many of them lie behind the present.
    StampedEdits undone; // The next to redo is last.
    int gesture;
    Keyframes keyframes;
    Gauges gauges;
    Measurements record;
    Measurements ghost; // The run as it was before its past was last changed.
} Timeline;

// Takes the world, which must be at tick 0, as its own.
Timeline timeline_start(SceneWorld *world);
void timeline_free(Timeline *timeline);

// Where the run has been before, it goes the same way again.
void timeline_step(Timeline *timeline);

// To any tick from timeline_earliest to `end_tick`; another counts as the nearest of those.
void timeline_seek(Timeline *timeline, int tick);

static inline int timeline_earliest(const Timeline *timeline) {
    return timeline->keyframes.earliest_tick;
}

void timeline_begin_gesture(Timeline *timeline);

// Changes the present, and so gives up whatever came after it. Work is never given up: any that
// was done later is done now instead.
void timeline_edit(Timeline *timeline, SceneEdit edit, Effort effort);

// Each goes to the moment of the gesture. False if there is none within reach.
bool timeline_undo(Timeline *timeline);
bool timeline_redo(Timeline *timeline);

// Whether an edit changes what the scene is or how it starts, as a push or a throw does not.
bool timeline_edit_lasts(const StampedEdit *stamped);

// Goes back to tick 0, taking along every edit that lasts.
void timeline_restart(Timeline *timeline);

// A number that is the same whenever the same work has been done; 0 for none.
int timeline_work_mark(const Timeline *timeline);

size_t timeline_bytes(const Timeline *timeline);
