// A view of a convex shape with flat faces. Boxes, hulls and triangles are polytopes, and so are
// the cores of round shapes: a sphere's centre and a capsule's segment, which have no faces.
#pragma once

#include "base/maths.h"

// By Euler's formula, V corners make at most 2V - 4 faces and 3V - 6 edges.
enum {
    POLYTOPE_MOST_CORNERS = 64,
    POLYTOPE_MOST_FACES = 2 * POLYTOPE_MOST_CORNERS - 4,
    POLYTOPE_MOST_EDGES = 3 * POLYTOPE_MOST_CORNERS - 6,
};

// The points p with normal . p = offset.
typedef struct Plane {
    Vec3 normal;
    float offset; // m
} Plane;

// A stretch of the polytope's `loops`: the face's corners, anticlockwise from outside.
typedef struct PolytopeFace {
    uint16_t first, count;
} PolytopeFace;

typedef struct PolytopeEdge {
    uint8_t from, to;    // Corners.
    uint8_t left, right; // Faces, as seen from outside.
} PolytopeEdge;

typedef struct Polytope {
    int corner_count, face_count, edge_count;
    const Vec3 *corners;
    const Plane *planes; // One for each face, pointing out.
    const PolytopeFace *faces;
    const uint8_t *loops;
    const PolytopeEdge *edges;
} Polytope;

static inline float plane_height(Plane plane, Vec3 point) {
    return vec3_dot(plane.normal, point) - plane.offset;
}

static inline Vec3 polytope_face_corner(const Polytope *polytope, int face, int place) {
    return polytope->corners[polytope->loops[polytope->faces[face].first + place]];
}

// The index of the point that lies farthest along a direction.
static inline int farthest_point(const Vec3 *points, int count, Vec3 direction) {
    int farthest = 0;
    float farthest_reach = vec3_dot(points[0], direction);
    for (int i = 1; i < count; i++) {
        float reach = vec3_dot(points[i], direction);
        farthest = reach > farthest_reach ? i : farthest;
        farthest_reach = max_float(reach, farthest_reach);
    }
    return farthest;
}
