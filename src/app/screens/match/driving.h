// Drives a Run in real time: frames of any length become whole ticks, and keys become Commands.
#pragma once

#include "app/profile/bindings.h"
#include "app/run/run.h"

typedef struct Driving {
    Run *run;
    const Bindings *seats; // SEAT_COUNT of them.
    int player_count;      // 0, 1 or 2: the first craft are theirs.
    TickClock clock;
    KeyMap keys; // A tap stays here until a tick has seen it.
    GameFrame blend;

    void (*on_tick)(void *listener, const GameFrame *frame);
    void *listener;
} Driving;

// Set `on_tick` and `listener` afterwards.
Driving driving_begin(Run *run, const Bindings seats[SEAT_COUNT]);
void driving_free(Driving *driving);

const Bindings *driving_bindings(const Driving *driving, int player);

// Whether no more ticks count: the match is over, or its time is out.
bool driving_is_done(const Driving *driving);

// One tick. `commands` may be NULL where nobody plays.
void driving_tick(Driving *driving, const Command *commands);

// Runs the ticks that a frame of this length makes due, all with the frame's input. A match that
// is over moves on, so that there is something to see behind its results.
void driving_advance(Driving *driving, const Input *input, double seconds);

// The frame to draw: the last two ticks, blended by how far real time has run into the next.
const GameFrame *driving_frame(Driving *driving);
