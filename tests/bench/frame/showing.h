// What the drawing benchmarks show: a race of eight, in the low quality.
#pragma once

#include "app/run.h"
#include "app/screens/presenter.h"

enum { SHOWING_WIDTH = 1280, SHOWING_HEIGHT = 720 };

typedef struct Showing {
    Track *track;
    Run *run;
    Renderer *renderer;
    Art *art;
    Presenter presenter;
} Showing;

// A NULL track is the default one. Needs a current GL context. Stop it even on failure.
bool showing_start(Showing *showing, const char *track, Error *error);
void showing_stop(Showing *showing);

void showing_step(Showing *showing, int ticks);

// Draws the scene, and adds the HUD to the canvas.
void showing_draw(Showing *showing, Canvas *canvas);
