// The contact between each pair of convex shapes, and the table that chooses among them.
#pragma once

#include "collide/sat.h"

// If the surfaces are no more than `margin` metres apart, writes the manifold and returns true.
// Its normal points from A to B, and its offsets run from A's origin: see manifold.h.
typedef bool PairFunction(const Placed *a, const Placed *b, float margin, Manifold *manifold);

// A compound has no column: it is taken apart first. COLLIDER_MESH stands for one triangle.
enum { PAIR_KINDS = COLLIDER_CYLINDER + 1 };

// Kinds come in the order of their enum, except that a triangle comes last.
static inline bool pair_is_in_order(ColliderKind first, ColliderKind second) {
    return second == COLLIDER_MESH || (first <= second && first != COLLIDER_MESH);
}

// The kinds must be in order. NULL for two meshes, since neither can yield.
PairFunction *pair_function(ColliderKind first, ColliderKind second);

// One point, midway between the surfaces. Spheres with one centre part along y.
bool collide_spheres(const Placed *a, const Placed *b, float margin, Manifold *manifold);

// One point, midway between the surfaces. A centre that is inside leaves by the nearest face.
bool collide_sphere_box(const Placed *sphere, const Placed *box, float margin, Manifold *manifold);

// The point of a box about the origin that is nearest to `point`, which is itself if it is inside.
Vec3 box_nearest_point(Vec3 half_size, Vec3 point);

// ---- With SIMD

// The pair function of two polytopes, with a search of the caller's choosing.
bool collide_polytopes_by(AxesSearch *search, const Placed *a, const Placed *b, float margin,
                          Manifold *manifold);

// Like pair_function, with the same results bit for bit. Where there is no SIMD version, or the
// processor lacks AVX2, it gives the scalar function.
PairFunction *simd_pair_function(ColliderKind first, ColliderKind second);
