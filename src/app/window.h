// Runs screens in a window, or with no display at all for the sake of a screenshot.
#pragma once

#include "app/cli/arguments.h"
#include "ui/screen_stack.h"

typedef enum QualityChoice {
    QUALITY_AUTOMATIC,
    QUALITY_CHOSE_LOW,
    QUALITY_CHOSE_HIGH
} QualityChoice;

static inline bool quality_is_high(QualityChoice choice, const ScreenStack *screens) {
    return choice == QUALITY_AUTOMATIC ? !screens->software_gl : choice == QUALITY_CHOSE_HIGH;
}

// Zeroed, it is an ordinary 1280 x 720 window.
typedef struct WindowOptions {
    const char *title;
    int width, height; // Pixels.
    QualityChoice quality;
    const char *debug;      // Handed on as Stage.debug.
    const char *screenshot; // A PNG file for the last frame, or NULL.
    bool headless;
    bool full_screen;

    // Quits after this much frame time. At 0 a window stays open, and with no window there is one
    // frame. At INFINITY it is left to the screens to end.
    float seconds;
} WindowOptions;

// Reads PICTURE_OPTIONS: --headless, --screenshot, --size, --quality and --debug.
WindowOptions window_options_from(const Arguments *arguments, const char *title);

// Called once GL is ready, to push the first screen.
typedef bool (*ScreenOpener)(ScreenStack *screens, void *argument, Error *error);

// F11 and Alt+Enter switch to the full screen and back; Ctrl+C ends it as quitting does.
// Returns when the last screen has closed and every screen has been destroyed.
bool window_run(const WindowOptions *options, ScreenOpener open, void *argument, Error *error);
