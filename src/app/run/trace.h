// The CSV trace of a race or an arena match: a row for each craft, every few ticks.
#pragma once

#include "game/frame.h"
#include "io/text/save.h"
#include "level/track/description.h"

// Zeroed, it is closed and never due.
typedef struct Trace {
    Saving saving;
    int every;          // Ticks.
    TrackOrigin origin; // Added to each position.
} Trace;

bool trace_open(Trace *trace, const char *path, int every, TrackOrigin origin, Error *error);
bool trace_is_due(const Trace *trace, int tick);
void trace_write(Trace *trace, const GameFrame *frame);

// Either closes it.
bool trace_finish(Trace *trace, Error *error);
void trace_abandon(Trace *trace);
