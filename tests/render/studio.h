// A small picture with no display, and a renderer to draw in it.
#pragma once

#include "render/gl.h"
#include "render/renderer.h"

enum { STUDIO_SIDE = 64 }; // pixels

#define STUDIO_VIEWPORT ((Viewport){0, 0, STUDIO_SIDE, STUDIO_SIDE})

typedef struct Studio {
    Offscreen *offscreen;
    Renderer *renderer;
} Studio;

Studio studio_open(Quality quality);

// Also fails the test if any call to GL was wrong.
void studio_close(Studio studio);

// The colour now at a pixel, counted from the top left.
Vec3 studio_pixel(int x, int y);

// The colour now where a point of the last scene appears.
Vec3 studio_colour_at(Studio studio, Vec3 point);
