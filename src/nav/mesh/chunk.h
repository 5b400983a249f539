// A chunk: the triangles of every floor within one square of the plan.
#pragma once

#include "nav/geometry/plan.h"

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
