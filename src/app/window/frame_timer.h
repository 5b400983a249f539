// Delta time, and a cap on the frame rate. Times are in seconds on a clock that never goes back.
#pragma once

typedef struct FrameTimer {
    double frame_start; // s
} FrameTimer;

// Begins a frame at the time `now`, and returns how long it is since the last one began.
double frame_timer_lap(FrameTimer *timer, double now);

// How long to rest at the time `now`, so that frames come no faster than `most_per_second`.
// It is 0 after a frame that took its whole share or more.
double frame_timer_rest(const FrameTimer *timer, double now, double most_per_second);
