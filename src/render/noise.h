// Smooth random patterns, for pictures that are baked rather than stored.
#pragma once

#include "base/vector.h"

// From 0 to 1, with features about one unit apart.
float noise_at(Vec3 point);

// Sums up to 8 octaves, each twice as fine and 0.6 as strong as the last. From 0 to 1.
float noise_fractal(Vec3 point, int octaves);

// Eases from 0 to 1 as `value` goes from `from` to `to`, like GLSL's smoothstep.
static inline float smooth_ramp(float value, float from, float to) {
    return ease(ramp(value, from, to));
}
