// The shapes under Collider, and what their files share.
#pragma once

#include "collide/bvh.h"
#include "collide/collider.h"

// ---- Shapes
// The convex shapes under Collider, and what their files share.

#define SMALLEST_SIZE 1e-4F // m
#define LARGEST_SIZE 1e6F   // m

enum { MAX_ELEMENTS = 1 << 22 }; // Points, vertices or triangles.

// Its radius is the base's `rounding`.
typedef struct Sphere {
    Collider base;
} Sphere;

typedef struct Box {
    Collider base;
    Vec3 half_size; // m
    Vec3 corners[8];
    Plane planes[6];
} Box;

// Its radius is the base's `rounding`.
typedef struct Capsule {
    Collider base;
    Vec3 ends[2]; // m, the centres of the lower and the upper cap
} Capsule;

typedef struct Hull {
    Collider base;
    int corner_count, face_count, edge_count;
    Vec3 corners[POLYTOPE_MAX_CORNERS];
    Plane planes[POLYTOPE_MAX_FACES];
    PolytopeFace faces[POLYTOPE_MAX_FACES];
    PolytopeEdge edges[POLYTOPE_MAX_EDGES];
    uint8_t loops[2 * POLYTOPE_MAX_EDGES];
} Hull;

// A sphere that needs no allocation, for the length of one question. The radius may be 0.
Sphere sphere_make(float radius);

static inline float sphere_radius(const Collider *sphere) {
    return sphere->rounding;
}

static inline Vec3 box_half_size(const Collider *box) {
    return ((const Box *)box)->half_size;
}

// The index, in a box's polytope, of the face across `axis` that looks toward `side`'s sign.
static inline int box_face(int axis, float side) {
    return 2 * axis + (side < 0);
}

// The index of the edge along `axis` that lies farthest in a direction.
static inline int box_edge(int axis, Vec3 direction) {
    return 4 * axis + (vec3_component(direction, (axis + 1) % 3) > 0) +
           2 * (vec3_component(direction, (axis + 2) % 3) > 0);
}

// Where a ray enters a sphere about the origin: fills in the hit's distance and normal. False if
// it starts inside, passes by, points away or ends too soon.
bool ray_hits_sphere(Ray ray, float radius, RayHit *hit);

// The same for the convex solid that lies behind every one of the planes, such as a box.
bool ray_hits_planes(Ray ray, const Plane *planes, int count, RayHit *hit);

// ---- For the classes

ColliderStatus shape_check_points(const Vec3 *points, int count);

// Hands `found` to a caller that wants it, and says whether it is COLLIDER_OK.
bool shape_report(ColliderStatus found, ColliderStatus *status);

// A copy on the heap.
Collider *shape_clone(const Collider *shape);

// Adds weight (|r|^2 E - r r^T) to an inertia tensor: a point mass at r.
void shape_add_point_inertia(Vec3 inertia[3], Vec3 r, float weight);

// Methods that serve any convex shape through its core.
Aabb shape_core_bounds(const Collider *collider, Quat rotation);
void shape_core_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines);

// ---- Mesh
// The static triangle mesh, and the triangle that it hands out as a piece.

typedef struct MeshTriangle {
    Vec3 corners[3];
    Vec3 normal;
    int vertices[3]; // Triangles that meet at a corner share its number.
    int index;       // As the caller counted it.
} MeshTriangle;

typedef struct Mesh {
    Collider base;
    ARRAY(MeshTriangle) triangles;
    Bvh tree;
    // The triangles round vertex v are fans[fan_starts[v]] up to fans[fan_starts[v + 1]].
    int *fan_starts, *fans;
} Mesh;

// A polytope with two faces and no thickness, whose kind is COLLIDER_MESH. Its origin is its first
// corner, so that it keeps its digits however far out in the mesh it lies.
typedef struct Triangle {
    Collider base;
    Vec3 corners[3];
    Plane planes[2];
    const Mesh *mesh;
    const MeshTriangle *source;
} Triangle;

Triangle triangle_make(const Mesh *mesh, const MeshTriangle *source);

// Whether the edge or corner of a triangle that faces along `normal`, in the mesh's axes, is out
// of reach from there because a neighbouring triangle rises in front of it.
bool triangle_is_sheltered(const Triangle *triangle, Vec3 normal);
