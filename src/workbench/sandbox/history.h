// What the sandbox adds to the game's timeline: gestures that can be undone, and measurements.
#pragma once

#include "workbench/sandbox/measurements.h"

typedef struct History {
    SceneWorld *world; // At the present moment.
    Timeline timeline;
    StampedEdits undone; // The next to redo is last.
    int gesture;
    Gauges gauges;
    Measurements record;
    Measurements ghost; // The run as it was before its past was last changed.
} History;

// Takes the world, which must be at tick 0, as its own.
History history_start(SceneWorld *world);
void history_free(History *history);

// Where the run has been before, it goes the same way again. False, and the world stays as it was,
// if the tick needs more contacts than the limit.
bool history_step(History *history, Error *error);

void history_begin_gesture(History *history);

// Changes the present, and so gives up whatever came after it. Work is never given up: any that
// was done later is done now instead.
void history_edit(History *history, SceneEdit edit, Effort effort);

// Each goes to the moment of the gesture. False if the timeline holds none.
bool history_undo(History *history);
bool history_redo(History *history);

// Undoes a gesture that came to nothing, so that it cannot be redone.
void history_take_back(History *history);

// Whether an edit changes what the scene is or how it starts, as a push or a throw does not.
bool history_edit_lasts(const StampedEdit *stamped);

// Goes back to tick 0, taking along every edit that lasts.
void history_restart(History *history);

// Restarts in another world, which it takes as its own: one that was read from the same text with
// other values of the sliders. Every edit that lasts is taken along, and can still be undone.
void history_take_world(History *history, SceneWorld *world);

// A number that is the same whenever the same work has been done; 0 for none.
int history_work_mark(const History *history);

size_t history_bytes(const History *history);
