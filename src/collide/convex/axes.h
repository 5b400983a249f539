// The separating axis theorem: two polytopes are apart exactly when their shadows are apart on the
// normal of a face, or on an axis at right angles to an edge of each. Where they overlap, the axis
// with the least overlap is the shortest way out.
#pragma once

#include "collide/convex/convex_pair.h"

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

// The best axis of each kind.
typedef struct Axes {
    Axis face_a, face_b, edges;
} Axes;

// May stop, and leave the rest as AXIS_NONE, on finding one that separates by more than `margin`.
typedef Axes AxesSearch(const ConvexPair *pair, float margin);

Axes polytope_axes(const ConvexPair *pair, float margin);

// Quicker for two boxes, whose faces and edges run in only three directions each.
Axes box_axes(const ConvexPair *pair, float margin);

// The axis that separates most.
Axis axes_widest(const Axes *axes);

// The axis to build a contact on. Faces win near ties, so that a resting contact does not flicker.
Axis axes_steadiest(const Axes *axes, const ConvexPair *pair);

// The true distance and direction of a pair that is apart; otherwise the shortest way out.
Axis nearest_axis(const ConvexPair *pair);

// ---- The steps of the searches, which their tuned twins share

Axes face_axes(const ConvexPair *pair, float margin);

// Makes the axis across these two edges the best, if it is a real one and separates more.
void try_edges(const ConvexPair *pair, int edge_a, int edge_b, Axis *best);

// Of a box's 15 axes, this is the one at right angles to A's axis i and B's axis j.
enum { BOX_EDGE_AXES = 9 };
#define BOX_PARALLEL_SINE 1e-3F // Edges that are nearer parallel than this give no axis.

// Completes the search, given the separation along each of those, at index 3 j + i.
Axes box_axes_from(const ConvexPair *pair, const float *edge_separations);
