// Smooth random patterns, for pictures that are baked rather than stored.
#pragma once

#include "base/vector.h"

// From 0 to 1, with features about one unit apart. It repeats every 256 units.
float noise_at(Vec3 point);

// Sums octaves of noise, each twice as fine and half as strong as the last. From 0 to 1.
float noise_fractal(Vec3 point, int octaves);

// Eases from 0 to 1 as `value` goes from `from` to `to`, like GLSL's smoothstep: 3 t^2 - 2 t^3.
static inline float smooth_ramp(float value, float from, float to) {
    float t = ramp(value, from, to);
    return t * t * (3 - 2 * t);
}
