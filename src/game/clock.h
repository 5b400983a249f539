// Turns frames of any length into ticks of one length, so that the frame rate never changes what
// happens. The caller reads the real clock; the simulation only ever sees whole ticks.
#pragma once

enum { TICKS_PER_SECOND = 120 };

#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)

// A longer frame counts as this long. Without the cap, a slow frame would owe more ticks, which
// would make the next frame slower still.
#define LONGEST_FRAME_SECONDS 0.25

typedef struct TickClock {
    double tick_seconds; // s
    double owed_seconds; // s of real time that no tick has yet covered.
} TickClock;

// Adds a frame's time, and returns how many ticks are now due. What is left over stays owed.
int clock_advance(TickClock *clock, double frame_seconds);

// How far real time has run into the next tick, from 0 to 1: drawing blends two ticks by this.
float clock_blend(const TickClock *clock);
