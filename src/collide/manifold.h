// The narrowphase: where two colliders touch, or soon may. Safe on any number of threads.
#pragma once

#include "collide/collider.h"

// ---- The midphase

// Takes meshes and compounds apart, so that everything else need only handle convex shapes.

// The poses are in world axes but measured from A's origin, which keeps their digits.
typedef struct PiecePair {
    Placed a, b;
    int part_a, part_b;
} PiecePair;

typedef void PiecePairVisitor(void *context, const PiecePair *pair);

// Visits at least every pair of pieces that are no more than `margin` metres apart.
void visit_piece_pairs(const Placed *a, const Placed *b, float margin, PiecePairVisitor *visit,
                       void *context);

// ---- Contact manifolds

enum {
    MANIFOLD_MAX_POINTS = 4,
    PAIR_MAX_MANIFOLDS = 8, // Two convex colliders have one at most.
};

typedef struct ManifoldPoint {
    // m, in world axes, from the origin of collider A to midway between the two surfaces. An
    // offset keeps its digits far from the world's origin, where a position would lose them.
    Vec3 offset;
    float separation; // m along the normal; negative where the two overlap
    uint32_t feature; // Names the corners and edges that meet here, the same from tick to tick.
} ManifoldPoint;

// A footprint with many corners bears its load on several manifolds: see layers.h.
typedef struct ManifoldLayer {
    uint8_t number; // From 0.
    uint8_t others; // How many more there are.
} ManifoldLayer;

// A contact manifold: a few points that share a normal.
typedef struct Manifold {
    Vec3 normal; // Of unit length, in world axes, from A toward B.
    int point_count;
    ManifoldPoint points[MANIFOLD_MAX_POINTS];
    int part_a, part_b; // The triangle or part that holds the deepest point; otherwise 0.
    ManifoldLayer layer;
    bool is_reduced; // Some points had to be left out.
} Manifold;

// The index of the point with the least separation. There must be one.
int deepest_point(const ManifoldPoint *points, int count);

// Writes the manifolds whose points are no more than `margin` metres apart, and returns how many.
// There must be room for PAIR_MAX_MANIFOLDS, or for one if both colliders are convex.
//
// Pieces of a mesh or compound that touch along one normal share a manifold, so a point may move
// from one manifold to another between ticks: look for its feature in all of the pair's.
// Offsets keep the most digits when A is the smaller collider.
int collide_pair(const Placed *a, const Placed *b, float margin, Manifold *manifolds);

// The same, bit for bit, without SIMD.
int collide_pair_reference(const Placed *a, const Placed *b, float margin, Manifold *manifolds);
