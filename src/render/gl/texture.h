// Pictures in GL's memory. Free each with glDeleteTextures.
#pragma once

#include "base/model.h"

#include <GL/glew.h>

typedef struct TextureOptions {
    bool repeats; // Otherwise the edge pixels go on for ever.
    bool mipmaps; // For a picture that is also drawn much smaller than it is.
    bool nearest; // No blending between pixels: the quickest in software.
} TextureOptions;

// A texture with no pixels yet. Each of these leaves its texture bound.
GLuint texture_create(TextureOptions options);

// The first row of pixels is at v = 0.
GLuint texture_from_image(const Image *image, TextureOptions options);

// From one byte a pixel, which a shader reads as `.r`.
GLuint texture_from_mask(const unsigned char *mask, int width, int height, TextureOptions options);
