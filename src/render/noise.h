// Smooth random patterns, and the mask of wear that is baked from them.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

// Value noise, from 0 to 1, with features about one unit apart.
float noise_at(Vec3 point);

// Fractional Brownian motion, from 0 to 1: the sum of up to 8 octaves, each twice as fine and 0.6
// as strong as the last.
float noise_fractal(Vec3 point, int octaves);

// Eases from 0 to 1 as `value` goes from `from` to `to`, like GLSL's smoothstep.
static inline float smooth_ramp(float value, float from, float to) {
    return ease(ramp(value, from, to));
}

// ---- The grunge mask
// The one mask from which all wear is drawn. A pixel is worn where its value is below the
// instance's wear, so damage spreads from the same spots as that one number rises.

enum { GRUNGE_SIDE = 128 }; // pixels

// A square that tiles. Every byte value is equally common, so the worn fraction is the wear.
ByteArray grunge_mask(void);
