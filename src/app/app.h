// Runs a stack of screens a frame at a time, with a window or without.
#pragma once

#include "app/window.h"
#include "view/sound.h"

// ---- Frame timer
// Delta time, and a cap on the frame rate. Times are in seconds on a clock that never goes back.

typedef struct FrameTimer {
    double frame_start; // s
} FrameTimer;

// Begins a frame at the time `now`, and returns how long it is since the last one began.
double frame_timer_lap(FrameTimer *timer, double now);

// How long to rest at the time `now`, so that frames come no faster than `most_per_second`.
// It is 0 after a frame that took its whole share or more.
double frame_timer_rest(const FrameTimer *timer, double now, double most_per_second);

// ---- Show
// What running a Stage takes, with a window or without: a Show is a Stage and its options.

typedef struct App {
    WindowOptions options;
    ScreenOpener open;
    void *argument;
    ScreenStack screens;
    Sound sound;
    bool has_sought_device;
    double elapsed; // s of frame time so far
} App;

// Needs a current GL context. Whether or not it succeeds, follow it with show_close.
bool app_open(App *show, Error *error);

// Updates the top screen by this much time, and draws it if anybody is to see it. The last frame
// is also saved, if a screenshot was asked for.
void app_frame(App *show, float seconds);

// Destroys the screens. False if one of them failed.
bool app_close(App *show, Error *error);

bool show_in_window(App *show, Error *error);
