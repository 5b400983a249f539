// How far apart two convex colliders are, or how deep in each other.
#pragma once

#include "collide/collider.h"

typedef struct Separation {
    float distance; // m; negative where they overlap
    Vec3 normal;    // In world axes, from A toward B.
    Vec3 offset;    // m, in world axes, from A's origin to midway between the surfaces
} Separation;

Separation convex_separation(const Placed *a, const Placed *b);

// A lower bound that is quick to find: the gap between the plane of a mesh's triangle and the
// convex collider A, on the side where A's centre is. The offset is not worked out.
Separation plane_separation(const Placed *a, const Placed *triangle);
