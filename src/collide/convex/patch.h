// Contact points on their way into a manifold, which has room for only the best four.
#pragma once

#include "collide/manifold.h"

enum { PATCH_MOST_POINTS = 32 };

typedef struct Patch {
    Vec3 normal;
    int count;
    ManifoldPoint points[PATCH_MOST_POINTS];
} Patch;

static inline void patch_begin(Patch *patch, Vec3 normal) {
    patch->normal = normal;
    patch->count = 0;
}

// Of two points in nearly one place, the deeper stays.
void patch_add(Patch *patch, ManifoldPoint point);

// Keeps the deepest point, and the three that span the most area with it.
void patch_reduce(Patch *patch);

// That of its deepest point; infinity if it has none.
float patch_separation(const Patch *patch);

// The index of the point with the least separation. There must be one.
int deepest_point(const ManifoldPoint *points, int count);
