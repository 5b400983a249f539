// Two convex colliders as polytopes in one frame, which is B's. Everything else in this folder
// works there.
#pragma once

#include "collide/convex/patch.h"
#include "collide/geometry/basis.h"

// It points into itself, so it cannot be copied.
typedef struct ConvexPair {
    const Collider *collider_a, *collider_b;
    Polytope a, b;
    Vec3 a_origin; // m
    Basis a_axes;
    Quat to_world;
    bool swapped; // Whether A is the caller's second collider.
    Vec3 a_corners[POLYTOPE_MOST_CORNERS];
    Plane a_planes[POLYTOPE_MOST_FACES];
} ConvexPair;

// A is the one that is round, or else a triangle, or else smaller: it has the fewer corners to
// move, and loses the fewer digits by it.
void convex_pair_begin(ConvexPair *pair, const Placed *first, const Placed *second);

// A direction from A to B, in world axes and from the caller's first collider to its second.
Vec3 convex_pair_normal(const ConvexPair *pair, Vec3 normal);

// A point, in world axes and from the origin of the caller's first collider.
Vec3 convex_pair_offset(const ConvexPair *pair, Vec3 point);

// Turns a patch into the caller's manifold. False if it has no points.
bool convex_pair_finish(const ConvexPair *pair, Patch *patch, Manifold *manifold);

// How much farther apart the cores are than the surfaces.
static inline float convex_pair_rounding(const ConvexPair *pair) {
    return pair->collider_a->rounding + pair->collider_b->rounding;
}
