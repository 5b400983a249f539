// A chunk: the triangles of every floor within one square, and the shapes that it is built from.
#pragma once

#include "hover/nav.h"
#include "nav/delaunay.h"
#include "nav/predicates.h"

// ---- Shape
// A shape as the mesh keeps it: snapped edges, and the heights that it concerns.

typedef struct MeshShape {
    SegmentArray edges; // Each runs forward (see point_before).
    Box bounds;
    float low, high; // m: it affects floors between these heights. A sheet's `low` is its height
    Vec2 slope;      // at the lowest corner of its bounds, and it rises this much a metre.
    NavRole role;
    uint8_t area;
    bool is_in_atlas; // It was there when the mesh was prepared.
} MeshShape;

// Whether a point is inside the outline. Of two shapes that share an edge, a point on it is
// inside just one.
bool shape_contains(const MeshShape *shape, Point point);

static inline bool shape_affects_height(const MeshShape *shape, float height) {
    return shape->low <= height && height <= shape->high;
}

static inline float sheet_height(const MeshShape *sheet, Point point) {
    Vec2 offset = plan_to_vec2(plan_sub(plan_of(point), plan_of(sheet->bounds.min)));
    return sheet->low + vec2_dot(sheet->slope, offset);
}

// False for NaN too.
static inline bool position_in_range(Vec3 position) {
    return fabsf(position.x) <= NAV_RANGE && fabsf(position.y) <= NAV_RANGE &&
           fabsf(position.z) <= NAV_RANGE;
}

// ---- Chunk
// A chunk: the triangles of every floor within one square of the plan.

enum { NO_STATION = -1 };

// Corners run counter-clockwise, and side k runs from corner k to the next.
typedef struct Triangle {
    Point corner[3];
    struct Triangle *across[3]; // The neighbour beyond each side; NULL at a wall.
    uint8_t back[3];            // The neighbour's own number for that side.
    uint8_t area;
    uint8_t fenced;  // A bit for each side that lies on a fence.
    float height[3]; // m, at each corner
    int cell;        // The square of the mesh's grid that it lies in.
    int region;      // The same for triangles that are connected within their chunk.
    // While the mesh is prepared:
    int island;     // The same for triangles that are connected at all.
    int station[3]; // Each corner's number in the atlas.
} Triangle;

// One side of a triangle, or the corner where that side starts.
typedef struct Side {
    const Triangle *triangle;
    int index;
} Side;

typedef ARRAY(Side) SideArray;
typedef ARRAY(const Triangle *) TriangleRefs;

// A side that lies on its chunk's border, and may join the next chunk.
typedef struct Seam {
    Triangle *triangle;
    int index;
} Seam;

typedef ARRAY(Seam) SeamArray;

// Opposite borders differ in their lowest bit.
typedef enum Border { BORDER_MIN_X, BORDER_MAX_X, BORDER_MIN_Y, BORDER_MAX_Y, BORDER_COUNT } Border;

typedef struct Chunk {
    ARRAY(Triangle) triangles;
    SeamArray seams[BORDER_COUNT];
    uint32_t areas; // Bit n is set if some triangle has area n.
} Chunk;

// Joins two sides that run along one edge, if both are free and their heights agree.
void seam_try_join(Seam a, Seam b, float step_height);

// Parts a chunk from its old neighbour across one border, and joins the new one, if any.
void chunk_stitch(Chunk *chunk, Border border, Chunk *neighbour, float step_height);

// Numbers the regions, and lists the seams and areas, of a chunk whose triangles are joined.
void chunk_survey(Chunk *chunk, Box box, IntArray *stack);

// It has room for a usual number of triangles, so that few rebuilds allocate.
Chunk *chunk_create(void);

size_t chunk_bytes(const Chunk *chunk);
void chunk_destroy(Chunk *chunk);

// The height of the triangle's plane over a point.
float triangle_height(const Triangle *triangle, Point point);

static inline int after(int index) {
    return index == 2 ? 0 : index + 1;
}

static inline int before(int index) {
    return index == 0 ? 2 : index - 1;
}

static inline Point side_from(Side side) {
    return side.triangle->corner[side.index];
}

static inline Point side_to(Side side) {
    return side.triangle->corner[after(side.index)];
}

static inline bool side_is_wall(Side side) {
    return side.triangle->across[side.index] == NULL;
}

// The same edge seen from the neighbour; its triangle is NULL at a wall.
static inline Side side_across(Side side) {
    return (Side){side.triangle->across[side.index], side.triangle->back[side.index]};
}

static inline Side side_next(Side side) {
    return (Side){side.triangle, after(side.index)};
}

static inline Side side_previous(Side side) {
    return (Side){side.triangle, before(side.index)};
}

// Where the side starts, in the world.
static inline Vec3 side_position(Side side) {
    return point_to_world(side_from(side), side.triangle->height[side.index]);
}

// Edges and corners count.
static inline bool triangle_contains(const Triangle *triangle, Point point) {
    const Point *corner = triangle->corner;
    return (orientation(corner[0], corner[1], point) | orientation(corner[1], corner[2], point) |
            orientation(corner[2], corner[0], point)) >= 0;
}

// ---- Builder
// Builds a chunk from the shapes that touch it.
//
// The edges of all the shapes, at every height, are snapped and triangulated together in plan.
// They cut the plan into patches, each wholly inside or outside each shape. A triangle of the plan
// then yields one triangle of the chunk for each floor that is left free on its patch.

typedef struct Floor {
    const MeshShape *sheet;
    float height; // m, at the patch's sample point
    int area;
} Floor;

// Consecutive items of some array.
typedef struct Span {
    int first, count;
} Span;

// Zeroed, it is ready. Each thread needs its own.
typedef struct Builder {
    ARRAY(const MeshShape *) shapes; // The caller fills this in; the order does not matter.
    Snapper snapper;
    Delaunay plan;
    IntArray patch; // The plan's triangles in the patch at hand.
    ARRAY(Floor) floors;
    ARRAY(Span) yields; // For each triangle of the plan, the chunk's triangles over it.
} Builder;

// The chunk is not yet joined to its neighbours.
void chunk_build(Builder *builder, Chunk *chunk, int cell, Box box, float step_height);

void chunk_builder_reserve(Builder *builder, int points);
void chunk_builder_free(Builder *builder);
