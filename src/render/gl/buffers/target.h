// Pictures to draw into other than the window. Making one leaves it bound. Zeroed, there is none.
#pragma once

#include <GL/glew.h>

#include <stdbool.h>

typedef struct Target {
    GLuint framebuffer;
    GLuint texture;       // What a later pass reads, if it is that kind of target.
    GLuint colour, depth; // Otherwise, its renderbuffers.
    int width, height;    // pixels
} Target;

// Colour and depth. `format` is such as GL_RGBA8; 0 samples a pixel is no anti-aliasing.
Target target_for_scene(int width, int height, GLenum format, int samples);

// Colour alone, as a smoothly filtered texture.
Target target_for_colour(int width, int height, GLenum format);

// Depth alone, as a texture that a sampler2DShadow compares with.
Target target_for_shadows(int side);

// Whether the driver could make the bound target.
bool target_is_complete(void);

// Draws into the whole of it from now on.
void target_bind(const Target *target);

void target_free(Target *target);
