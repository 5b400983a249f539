// Space: a nebula, stars and planets, all infinitely far away. The nebula and the planets' faces
// are baked into textures once, because noise costs too much to work out in every frame.
#pragma once

#include "base/colour.h"
#include "base/maths.h"
#include "base/model.h"

enum { MAX_PLANETS = 3 };

typedef struct Planet {
    Vec3 direction;       // From the viewer; any length.
    float angular_radius; // rad, under 0.6; 0 for no planet
    Colour lowland, highland, air;
    float banding; // 0 is rock, with continents; 1 is gas, in stripes.
    float tilt;    // rad
    bool has_rings;
} Planet;

typedef struct SkyDescription {
    uint64_t seed;
    Colour space;     // Where there is nothing.
    Colour clouds[2]; // The nebula's two gases.
    Colour haze;      // A glow along the horizon, which distant things fade into.
    Vec3 toward_sun;  // Any length.
    Colour sun;
    Planet planets[MAX_PLANETS];
} SkyDescription;

typedef struct Sky Sky;

// Takes about a tenth of a second. Needs a current context.
Sky *sky_bake(const SkyDescription *description);

// Accepts NULL.
void sky_destroy(Sky *sky);

// For the renderer, with its sky program in use: fills every pixel that nothing has covered.
void sky_draw(const Sky *sky);

// ---- Procedural textures
// They need no GL. Their colours are premultiplied by their alpha. Free each one's `pixels`.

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
