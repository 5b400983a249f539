// A GL context and a picture to draw in, made through EGL with no display.
#pragma once

#include "base/error.h"

enum { LARGEST_PICTURE_SIDE = 8192 }; // pixels

typedef struct Offscreen Offscreen;

// Makes the context current, calls gl_start, and binds a black framebuffer with depth.
// A process that forks must do so first.
Offscreen *offscreen_create(int width, int height, Error *error);

// Accepts NULL. Free every GL object before this.
void offscreen_destroy(Offscreen *offscreen);
