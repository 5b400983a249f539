// A fixed time step with an accumulator (Glenn Fiedler, "Fix Your Timestep!", 2004).
#include "game/clock.h"

#include <math.h>

// ticks = floor(owed / dt), and owed keeps the remainder.
int clock_advance(TickClock *clock, double frame_seconds) {
    clock->owed_seconds += fmin(fmax(frame_seconds, 0), LONGEST_FRAME_SECONDS);
    int ticks = (int)(clock->owed_seconds / clock->tick_seconds);
    clock->owed_seconds -= ticks * clock->tick_seconds;
    return ticks;
}

// blend = owed / dt
float clock_blend(const TickClock *clock) {
    return (float)(clock->owed_seconds / clock->tick_seconds);
}
