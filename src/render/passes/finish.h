// Anti-aliasing and bloom. The scene is drawn aside with several samples a pixel; these are
// averaged, and a blurred copy of the brightest parts is added on the way to the real picture.
#pragma once

#include "render/gl/buffers/target.h"
#include "render/passes/programs.h"

// Zeroed, it is ready.
typedef struct Finish {
    Target sampled, averaged;
    Target small[2]; // The blur goes back and forth between these.
    GLuint no_vertices;
} Finish;

// Binds a picture of the viewport's size, for the scene to be drawn in.
void finish_begin(Finish *finish, Viewport viewport);

// Lays the finished scene over the viewport of this framebuffer, and leaves that bound.
void finish_end(const Finish *finish, const Programs *programs, GLuint framebuffer,
                Viewport viewport);

void finish_free(Finish *finish);
