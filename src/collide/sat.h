// Contact between two convex colliders: the separating axis test (SAT), and clipping.
#pragma once

#include "collide/manifold.h"

// ---- Contact sets
// Contact points on their way into a manifold, which has room for only the best four.

enum { CONTACT_SET_MAX_POINTS = 32 };

typedef struct ContactSet {
    Vec3 normal;
    float scale; // See tolerance_scale.
    Vec3 spoke;  // Of a layer, or of a cylinder that stands on its cap; otherwise zero.
    bool is_reduced;
    int count;
    ManifoldPoint points[CONTACT_SET_MAX_POINTS];
} ContactSet;

// Tolerances are given in metres, for ordinary bodies. They shrink in proportion for smaller ones.
static inline float tolerance_scale(const Collider *a, const Collider *b) {
    const float ordinary_radius = 0.05F; // m
    return min_float(min_float(a->outer_radius, b->outer_radius) * (1 / ordinary_radius), 1);
}

static inline void contact_set_begin(ContactSet *set, Vec3 normal, float scale) {
    set->scale = scale;
    set->spoke = VEC3_ZERO;
    set->is_reduced = false;
    set->normal = normal;
    set->count = 0;
}

// Of two points in nearly one place, the deeper stays.
void contact_set_add(ContactSet *set, ManifoldPoint point);

// Keeps the deepest point, and the three that span the most area with it. With a spoke, it keeps
// those that lie farthest each way along that and across it.
void contact_set_reduce(ContactSet *set);

// That of its deepest point; infinity if it has none.
float contact_set_separation(const ContactSet *set);

// ---- Convex pair
// Two convex colliders as polytopes in one frame, which is B's. The tests and the clipping
// work there. It points into itself, so it cannot be copied.
typedef struct ConvexPair {
    const Collider *collider_a, *collider_b;
    Polytope a, b;
    Vec3 a_origin; // m
    Basis a_axes;
    Quat to_world;
    Vec3 spoke;   // As in Placed, and so in world axes.
    bool swapped; // Whether A is the caller's second collider.
    Vec3 a_corners[POLYTOPE_MAX_CORNERS];
    Plane a_planes[POLYTOPE_MAX_FACES];
} ConvexPair;

// A is the one that is round, or else a triangle, or else smaller: it has the fewer corners to
// move, and loses the fewer digits by it.
void convex_pair_begin(ConvexPair *pair, const Placed *first, const Placed *second);

// A direction from A to B, in world axes and from the caller's first collider to its second.
Vec3 convex_pair_normal(const ConvexPair *pair, Vec3 normal);

// Turns a contact set into the caller's manifold. False if it has no points.
bool convex_pair_finish(const ConvexPair *pair, ContactSet *set, Manifold *manifold);

// How much farther apart the cores are than the surfaces.
static inline float convex_pair_radii(const ConvexPair *pair) {
    return pair->collider_a->convex_radius + pair->collider_b->convex_radius;
}

// ---- The separating axis test
// The separating axis theorem: two polytopes are apart exactly when their projections are apart on
// the normal of a face, or on an axis at right angles to an edge of each. Where they overlap, the
// axis with the least overlap is the shortest way out.

typedef enum AxisKind {
    AXIS_FACE_A,
    AXIS_FACE_B,
    AXIS_EDGES,
    AXIS_NEAREST_POINTS, // Of cores that are apart.
} AxisKind;

typedef struct Axis {
    AxisKind kind;
    float separation;     // m between the surfaces; -infinity if there is no such axis
    Vec3 normal;          // From A toward B.
    int index_a, index_b; // The face, or the two edges.
    Vec3 on_a;            // m; for AXIS_NEAREST_POINTS, the point on A's core
} Axis;

#define AXIS_NONE(of_kind) ((Axis){.kind = (of_kind), .separation = -INFINITY})

#define AXES_NEAR_TIE 5e-4F // m

// The best axis of each kind. That across edges may be missing where it does not beat the faces.
typedef struct Axes {
    Axis face_a, face_b, edges;
} Axes;

// May stop, and leave the rest as AXIS_NONE, on finding one that separates by more than `margin`.
typedef Axes AxesSearch(const ConvexPair *pair, float margin);

Axes polytope_axes(const ConvexPair *pair, float margin);

// Quicker for two boxes, whose faces and edges run in only three directions each.
Axes box_axes(const ConvexPair *pair, float margin);

// The axis that separates most.
Axis axes_max_separation(const Axes *axes);

// The axis to build a contact on. Faces win near ties, so that a resting contact does not flicker.
Axis axes_preferred(const Axes *axes, const ConvexPair *pair);

// The true distance and direction of a pair that is apart; otherwise the shortest way out.
Axis nearest_axis(const ConvexPair *pair);

// ---- The steps of box_axes, which its SIMD version uses too

// Of two boxes' 15 axes, these are the ones at right angles to A's axis i and B's axis j.
enum { BOX_EDGE_AXES = 9 };
#define BOX_PARALLEL_SINE 1e-3F // Edges that are nearer parallel than this give no axis.

// Completes the search, given the separation along each of those, at index 3 j + i.
Axes box_axes_from(const ConvexPair *pair, const float *edge_separations);

// ---- Separation
// How far apart two convex colliders are, or how deep in each other.

typedef struct Separation {
    float distance; // m; negative where they overlap
    Vec3 normal;    // In world axes, from A toward B.
    Vec3 offset;    // m, in world axes, from A's origin to midway between the surfaces
} Separation;

Separation convex_separation(const Placed *a, const Placed *b);

// A lower bound that is quick to find: the gap between the plane of a mesh's triangle and the
// convex collider A, on the side where A's centre is. The offset is not worked out.
Separation plane_separation(const Placed *a, const Placed *triangle);

// Another: the gap between two convex colliders along the line that joins their centres.
Separation centre_line_separation(const Placed *a, const Placed *b);

// ---- Clipping: from an axis to the points of contact

// Begins `set` with the points that are no more than `margin` apart. For a face, they are the
// corners of the incident face, clipped to that reference face. Other axes give one point.
void clip_on_axis(const ConvexPair *pair, const Axis *axis, float margin, ContactSet *set);

// The same on the preferred axis, or on that of most separation where that face would miss the
// deepest point. Returns the one that it used.
Axis clip_on_best_axis(const ConvexPair *pair, const Axes *axes, float margin, ContactSet *set);

// The axis of B's face that most nearly opposes `normal`; its separation is not worked out.
Axis facing_axis_of_b(const ConvexPair *pair, Vec3 normal);
