// The App runs a stack of screens one frame at a time, in a window or with none. The platform owns
// the loop and calls app_frame; all that lasts between two frames is on the heap.
#pragma once

#include "app/settings.h"
#include "platform/platform.h"
#include "ui/screen_stack.h"
#include "view/sound.h"

// Zeroed, it is an ordinary 1280 x 720 window.
typedef struct AppOptions {
    const char *title;
    int width, height; // Pixels.
    QualityChoice quality;
    const char *screenshot; // A PNG file for the last frame, or NULL.
    bool headless;
    bool full_screen;

    // Quits after this much frame time. At 0 a window stays open, and with no window there is one
    // frame. At INFINITY it is left to the screens to end.
    float seconds;
} AppOptions;

// Called once GL is ready, to push the first screen. `argument` may lie on the stack, but nothing
// that the screen keeps may.
typedef bool (*ScreenOpener)(ScreenStack *screens, void *argument, Error *error);

typedef struct App {
    AppOptions options;
    ScreenOpener open;
    void *argument;
    WindowState window;
    ScreenStack screens;
    Sound sound;
    double next_sound_check; // s; 0 until the first
    double time;             // s, at which the latest frame began
} App;

// Runs an App until its last screen has closed, and destroys every screen. F11 and Alt+Enter
// switch to the full screen and back; Ctrl+C ends it as quitting does.
bool app_run(const AppOptions *options, ScreenOpener open, void *argument, Error *error);

static inline bool quality_is_high(QualityChoice choice, const ScreenStack *screens) {
    return choice == QUALITY_AUTOMATIC ? !screens->software_gl : choice == QUALITY_FORCE_HIGH;
}

// ---- The steps of app_run. The last three are the platform's WindowCallbacks, and take the App.

// Release it with free, after app_close.
App *app_create(const AppOptions *options, ScreenOpener open, void *argument);

// Needs a current GL context. Whether or not it succeeds, follow it with app_close.
bool app_open(void *context, Error *error);

// One pass of the game loop, `time` seconds after the opening: reads the input, updates the top
// screen, and draws it if anybody is to see it. Returns false after the last frame.
bool app_frame(void *context, double time);

void app_close(void *context);
