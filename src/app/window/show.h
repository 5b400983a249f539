// What running a Stage takes, with a window or without: a Show is a Stage and its options.
#pragma once

#include "app/window/window.h"
#include "view/sound/sound.h"

typedef struct Show {
    WindowOptions options;
    ScreenOpener open;
    void *argument;
    Stage stage;
    Sound sound;
    bool has_sought_device;
    double elapsed; // s of frame time so far
} Show;

// Needs a current GL context. Whether or not it succeeds, follow it with show_close.
bool show_open(Show *show, Error *error);

// Updates the top screen by this much time, and draws it if anybody is to see it. The last frame
// is also saved, if a screenshot was asked for.
void show_frame(Show *show, float seconds);

// Destroys the screens. False if one of them failed.
bool show_close(Show *show, Error *error);

bool show_in_window(Show *show, Error *error);
