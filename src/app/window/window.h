// Runs screens in a window, or with no display at all for the sake of a screenshot.
#pragma once

#include "ui/stage.h"

typedef enum QualityChoice {
    QUALITY_AUTOMATIC,
    QUALITY_CHOSE_LOW,
    QUALITY_CHOSE_HIGH
} QualityChoice;

// Zeroed, it is an ordinary 1280 x 720 window.
typedef struct WindowOptions {
    const char *title;
    int width, height; // Pixels.
    QualityChoice quality;
    const char *debug;      // Handed on as Stage.debug.
    const char *screenshot; // A PNG file for the last frame, or NULL.
    bool headless;

    // Quits after this much frame time. At 0 a window stays open, and with no window there is one
    // frame. At INFINITY it is left to the screens to end.
    float seconds;
} WindowOptions;

// Called once GL is ready, to push the first screen.
typedef bool (*ScreenOpener)(Stage *stage, void *argument, Error *error);

// Returns when the last screen has closed and every screen has been destroyed.
bool window_run(const WindowOptions *options, ScreenOpener open, void *argument, Error *error);
