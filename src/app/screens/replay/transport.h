// Where a replay's viewer is in time, and the keys and the bar that move it.
#pragma once

#include "ui/stage.h"

typedef struct Transport {
    double first, last; // The replay's ends, in ticks.
    double position;    // In ticks; drawing blends between two.
    int pace;           // 0 is true speed; each step halves or doubles it.
    bool paused;
} Transport;

// Obeys this frame's keys, and lets the frame's time pass.
void transport_advance(Transport *transport, const Input *input, float seconds);

// The timeline, which can be dragged, with the time and the pace above it.
void transport_draw(Transport *transport, Stage *stage, Rect bar);
