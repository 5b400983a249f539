// Starting OpenGL 3.3, in a window that the caller made or with no display at all.
#pragma once

#include "base/error.h"

typedef enum Quality {
    QUALITY_LOW,  // One pass, straight into the picture.
    QUALITY_HIGH, // Adds a shadow map, anti-aliasing and bloom.
} Quality;

// Loads GL's functions for the current context. Fails where that context is older than 3.3.
bool gl_start(Error *error);

// Low where GL is drawn in software, and otherwise high. Needs gl_start.
Quality gl_default_quality(void);

// The same choice, from the name that GL gives its renderer.
Quality gl_quality_for_renderer(const char *renderer_name);
