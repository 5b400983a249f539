// Colours as a screen shows them (sRGB), each channel from 0 to 1.
#pragma once

#include "base/maths.h"

typedef struct Colour {
    float r, g, b, a;
} Colour;

// An opaque colour from 0xRRGGBB.
static inline Colour colour_from_hex(unsigned hex) {
    return (Colour){(float)((hex >> 16) & 0xff) / 255, (float)((hex >> 8) & 0xff) / 255,
                    (float)(hex & 0xff) / 255, 1};
}

static inline Colour colour_with_alpha(Colour colour, float alpha) {
    return (Colour){colour.r, colour.g, colour.b, alpha};
}

static inline Colour colour_lerp(Colour from, Colour to, float t) {
    return (Colour){lerp(from.r, to.r, t), lerp(from.g, to.g, t), lerp(from.b, to.b, t),
                    lerp(from.a, to.a, t)};
}

// These three treat colours as light, and keep the first one's alpha.
static inline Colour colour_scale(Colour colour, float factor) {
    return (Colour){colour.r * factor, colour.g * factor, colour.b * factor, colour.a};
}

static inline Colour colour_add_scaled(Colour a, Colour b, float factor) {
    return (Colour){a.r + b.r * factor, a.g + b.g * factor, a.b + b.b * factor, a.a};
}

static inline Colour colour_mul(Colour a, Colour b) {
    return (Colour){a.r * b.r, a.g * b.g, a.b * b.b, a.a};
}
