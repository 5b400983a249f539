// The base of the collider hierarchy. Each shape is a struct that begins with a Collider, and a
// class: the table of functions that answer for it, all in the shape's own frame.
#pragma once

#include "base/debug_lines.h"
#include "collide/bvh.h"
#include "collide/geometry.h"
#include "hover/collide.h"

typedef ColliderRay Ray;
typedef ColliderHit RayHit;

enum { PACKET_RAYS = 4 }; // Rays that are cast together, one in each SIMD lane.

// The lower part wins a tie, so that the order of a search does not matter.
static inline bool hit_precedes(const RayHit *hit, const RayHit *other) {
    return hit->distance < other->distance ||
           (hit->distance == other->distance && hit->part < other->part);
}

static inline Aabb ray_bounds(Ray ray) {
    Vec3 end = vec3_add_scaled(ray.origin, ray.direction, ray.length);
    return (Aabb){vec3_min(ray.origin, end), vec3_max(ray.origin, end)};
}

// One convex piece of a collider: a mesh's triangle, a compound's part, or a convex shape itself.
typedef struct Piece {
    const Collider *collider; // Lasts only as long as the visit.
    Transform pose;           // In the frame of the whole.
    int index;
} Piece;

typedef void PieceVisitor(void *context, const Piece *piece);

typedef struct ColliderClass {
    size_t size; // Of the shape's struct.
    Aabb (*bounds)(const Collider *collider, Quat rotation);
    ColliderMass (*mass)(const Collider *collider);
    // Fills in the hit's distance, normal and part.
    bool (*cast_ray)(const Collider *collider, Ray ray, RayHit *hit);
    // The point that lies farthest along a direction, without the convex radius.
    Vec3 (*support)(const Collider *collider, Vec3 direction);
    void (*draw)(const Collider *collider, Transform pose, Colour colour, DebugLines *lines);
    // For a convex shape only: its corners, edges and faces, without the convex radius.
    Polytope (*core)(const Collider *collider);
    // For the others only: a convex shape is its own one piece, and owns no memory.
    void (*visit_piece)(const Collider *collider, int index, PieceVisitor *visit, void *context);
    void (*release)(Collider *collider);
} ColliderClass;

// The materials of a compound's parts or a mesh's triangles, which physics gives them. Here it
// matters only that parts with different numbers never share a manifold.
typedef struct PartMaterials {
    uint8_t *numbers; // By part: 0 for none, or else one more than a place in the palette.
    ARRAY(struct PhysicsMaterial) palette;
} PartMaterials;

struct Collider {
    const ColliderClass *type;
    const Bvh *tree; // Of its pieces; NULL for a convex shape.
    ColliderKind kind;
    bool is_many_sided;       // It may stand on a footprint that has more than four corners.
    Vec3 centre;              // m, the centre of mass; for a mesh, the middle of its bounds
    float inner_radius;       // m, half the thickness of the thinnest piece; 0 for a mesh
    float outer_radius;       // m, from `centre` to the farthest point
    float convex_radius;      // m: a sphere is a point grown by this much, and a capsule a segment
    float hull_error;         // m, see collider_hull_error
    int part_count;           // Its parts or triangles, as they were given; 0 for a convex shape.
    PartMaterials *materials; // NULL if no part has one.
};

static inline int collider_material_number(const Collider *collider, int part) {
    return collider->materials != NULL ? collider->materials->numbers[part] : 0;
}

// A collider and where it is.
typedef struct Placed {
    const Collider *collider;
    Transform pose;
    Vec3 spoke; // Zero, unless a manifold's points are to be chosen along it: see layers.h.
} Placed;

// The point of the surface that lies farthest along a unit direction, in the collider's frame.
Vec3 collider_support(const Collider *collider, Vec3 direction);

// Visits at least every piece that reaches into a region of the collider's frame.
void collider_visit_pieces(const Collider *collider, Aabb region, PieceVisitor *visit,
                           void *context);

// The same along a ray, nearest first: see bvh_visit_ray.
void collider_visit_pieces_along(const Collider *collider, const Ray *ray, Vec3 extent,
                                 PieceVisitor *visit, void *context);

void collider_visit_piece(const Collider *collider, int index, PieceVisitor *visit, void *context);

// A piece of `whole`, where it is in the world.
static inline Placed piece_placed(const Placed *whole, const Piece *piece) {
    return (Placed){piece->collider, transform_compose(whole->pose, piece->pose), whole->spoke};
}

void collider_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines);

static inline bool collider_is_convex(const Collider *collider) {
    return collider->tree == NULL;
}
