// The pictures that a sky is made of, worked out with no GL. Free each one's `pixels`.
// Their colours are premultiplied by their alpha.
#pragma once

#include "base/model.h"
#include "render/sky.h"

// A picture on a flat card in the sky: its pixels run from centre - right - up, at the first,
// to centre + right + up, at the last.
typedef struct SkyCard {
    Vec3 centre, right, up;
} SkyCard;

Image nebula_paint(const SkyDescription *sky, SkyCard card, int side);

// The card that just holds a planet, its air and its rings.
SkyCard planet_card(const Planet *planet);
Image planet_paint(const SkyDescription *sky, const Planet *planet);

// A white point of light with four faint spikes.
Image star_paint(int side);

// The colour of a picture at (x, y), each from -1 to 1.
typedef Colour Painter(const void *subject, Vec2 at);
