// The CSV trace of a running scene: a row for each body that moves, every few ticks.
#pragma once

#include "game/scene/world.h"
#include "io/text/save.h"

// Zeroed, it is closed, and noting or finishing it does nothing.
typedef struct SceneTrace {
    Saving saving;
    int every;     // Ticks.
    int next_tick; // So that a tick which is run again after a rewind is not written twice.
} SceneTrace;

// With a NULL path it stays closed.
bool scene_trace_open(SceneTrace *trace, const char *path, int every, Error *error);

// Writes the rows if they are due. False once a write has failed.
bool scene_trace_note(SceneTrace *trace, const SceneWorld *world);

bool scene_trace_finish(SceneTrace *trace, Error *error);
