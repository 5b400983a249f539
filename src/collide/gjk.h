// The distance between the convex hulls of two sets of points, after Gilbert, Johnson and Keerthi.
#pragma once

#include "collide/geometry.h"

typedef struct GjkGap {
    float distance; // m
    Vec3 normal;    // From A toward B.
    Vec3 on_a;      // m, the nearest point of A
} GjkGap;

// Looks only at the corners. False if the two overlap, or come within a micrometre.
bool gjk_gap(const Polytope *a, const Polytope *b, GjkGap *gap);
