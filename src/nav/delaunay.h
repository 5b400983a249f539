// A constrained Delaunay triangulation: of all the ways to join some points into triangles that
// keep certain edges, the one whose smallest angle is largest.
//
// Triangle t is the half-edges 3t, 3t + 1 and 3t + 2, which run counter-clockwise round it.
#pragma once

#include "nav/plane_geometry.h"

enum { NO_EDGE = -1 };

typedef struct HalfEdge {
    int origin;  // The point that it leaves.
    int twin;    // The same edge, seen from the other side.
    bool fixed;  // A constraint: it is never flipped.
    bool fenced; // For the owner's use: it stays with the half-edge through flips.
} HalfEdge;

// Zeroed, it is ready.
typedef struct Delaunay {
    PointArray points; // Those given, then the three corners of a frame round them all.
    ARRAY(HalfEdge) edges;
    IntArray leaving;  // For each point, one half-edge that leaves it.
    IntArray suspects; // Edges that may need a flip.
    KeyArray crossing; // Edges, as pairs of points, that lie across a constraint.
} Delaunay;

// The points must be distinct and lie in the box. The constraints are pairs of points; none may
// cross another or pass through a point.
void delaunay_build(Delaunay *delaunay, Box2i box, const PointArray *points,
                    const KeyArray *constraints);

// Flips edges until all are legal again.
void delaunay_legalise(Delaunay *delaunay);

// The half-edge between two of the given points, or NO_EDGE.
int delaunay_find_edge(const Delaunay *delaunay, int from, int to);

void delaunay_reserve(Delaunay *delaunay, int points);
void delaunay_free(Delaunay *delaunay);

static inline int next_edge(int edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline int previous_edge(int edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline Point delaunay_origin(const Delaunay *delaunay, int edge) {
    return delaunay->points.items[delaunay->edges.items[edge].origin];
}
