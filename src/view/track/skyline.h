// A track's landmarks, and farther out a scatter of towers, rocks and crystals to go with them.
#pragma once

#include "level/track/track.h"
#include "render/renderer.h"

enum { SPIRE_KINDS = 4 };

typedef struct Sight {
    const Mesh *mesh;
    Instance instance;
    Vec3 spin; // rad/s, in its own axes
} Sight;

typedef struct Skyline {
    Mesh *landmarks[LANDMARK_KIND_COUNT];
    Mesh *spires[SPIRE_KINDS];
    ARRAY(Sight) sights;
} Skyline;

Skyline skyline_build(const Track *track, uint64_t seed);
void skyline_draw(const Skyline *skyline, Renderer *renderer, float time);
void skyline_free(Skyline *skyline);
