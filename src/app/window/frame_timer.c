#include "app/window/frame_timer.h"

#include <math.h>

// dt = now - start, kept as a double: in whole milliseconds, 240 frames a second would lose 4%.
double frame_timer_lap(FrameTimer *timer, double now) {
    double seconds = now - timer->frame_start;
    timer->frame_start = now;
    return seconds;
}

// rest = max(0, 1 / rate - (now - start))
double frame_timer_rest(const FrameTimer *timer, double now, double most_per_second) {
    double share = 1 / most_per_second;
    double used = now - timer->frame_start;
    return fmax(0, share - used);
}
