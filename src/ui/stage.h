// A Screen is one thing that fills the window: a menu, a race, the sandbox. The Stage keeps a
// stack of them and gives the top one its frames. Neither knows what kind of window it is in.
#pragma once

#include "base/array.h"
#include "render/camera.h"
#include "ui/ui.h"

typedef struct Stage Stage;

// Widgets and canvas calls may be made in `update` or in `draw`. The canvas is emptied before the
// one and laid over the picture after the other. With no window, only the last frame is drawn.
typedef struct Screen {
    void *self;
    void (*update)(void *self, Stage *stage);
    void (*draw)(void *self, Stage *stage); // Fills the bound framebuffer.

    // Optional. The user is closing the window. Return false to stay, ask about unsaved work, and
    // call stage_quit later. Ctrl+C asks nobody, so `destroy` must keep what matters.
    bool (*may_quit)(void *self, Stage *stage);

    void (*destroy)(void *self); // GL is still there.
} Screen;

struct Stage {
    // For screens to read.
    Input input;
    float seconds;     // Since the last frame, by the wall clock; 1/60 with no window.
    int width, height; // Pixels.
    Canvas *canvas;
    Ui *ui;
    struct Sound *sound; // From whatever runs the stage, which only passes it on.
    bool headless;
    bool focused;
    bool software_gl;
    const char *debug; // The names of the overlays that were asked for, or NULL.

    // For screens to change as well.
    bool high_quality;
    bool full_screen;

    // The stage's own.
    ARRAY(Screen) screens;
    int running; // The screen that has this frame.
    bool drawn;  // This frame has been.
    bool closing, quitting, failed;
    Error failure;
};

// ---- For screens. Each takes effect when the frame ends, so the frame is still drawn.

// The new screen covers the present one until it closes.
void stage_push(Stage *stage, Screen screen);

// Closes the running screen; the program ends with the last. With a push, it replaces the screen.
void stage_close(Stage *stage);

void stage_quit(Stage *stage);

// Quits, and the program reports the error and exits with 1.
void stage_fail(Stage *stage, const Error *error);

// The pixels under a rectangle of the canvas, as GL counts them: from the bottom. Never empty.
Viewport stage_viewport(const Stage *stage, Rect area);

// ---- For whatever runs the stage.

bool stage_init(Stage *stage, const char *shader_folder, Error *error);
void stage_free(Stage *stage);

// A frame is: set the input, seconds and size; update; draw, if anybody is to see it; end.
void stage_update(Stage *stage);
void stage_draw(Stage *stage);
void stage_end_frame(Stage *stage);

// Quits unless a screen objects, in which case the screens above that one are closed.
void stage_ask_to_quit(Stage *stage);

// Whether no frame will follow this one.
bool stage_is_ending(const Stage *stage);
