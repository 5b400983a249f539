// A chunk (a tile of the navmesh): the triangles of every floor within one square, and the shapes
// that it is built from.
#pragma once

#include "nav/bake.h"
#include "nav/decimation.h"

// ---- Shapes
// A shape as the mesh keeps it: snapped edges, and the heights that it concerns.

typedef struct MeshShape {
    SegmentArray edges; // Each runs forward (see point_before).
    Box2i bounds;
    float low, high; // m: it affects floors between these heights. A sheet's `low` is its height
    Vec2 slope;      // at the lowest corner of its bounds, and it rises this much a metre.
    Soup *soup;      // A sheet that has one has no edges: its floors are baked from this.
    NavRole role;
    uint8_t area;
} MeshShape;

// Whether a point is inside the outline. Of two shapes that share an edge, a point on it is
// inside just one.
bool shape_contains(const MeshShape *shape, Point point);

static inline bool shape_affects_height(const MeshShape *shape, float height) {
    return shape->low <= height && height <= shape->high;
}

static inline HeightPlane sheet_plane(const MeshShape *sheet) {
    return (HeightPlane){sheet->bounds.min, sheet->low, sheet->slope, -INFINITY, INFINITY};
}

static inline float sheet_height(const MeshShape *sheet, Point point) {
    HeightPlane plane = sheet_plane(sheet);
    return plane_height(&plane, point);
}

// ---- Triangles and chunks

enum { NO_NODE = -1, ALL_SIDES = 7 };

// Corners run counter-clockwise, and side k runs from corner k to the next.
typedef struct NavTriangle {
    Point corner[3];
    struct NavTriangle *across[3]; // The neighbour beyond each side; NULL at a wall.
    uint8_t back[3];               // The neighbour's own number for that side.
    uint8_t area;
    uint8_t fenced;  // A bit for each side that lies on a fence.
    uint8_t winds;   // A bit for each vertex that is a corner which the floor winds round.
    bool faces_down; // It was baked from the back of a triangle, which may be a ceiling.
    float height[3]; // m, at each corner
    int cell;        // The square of the mesh's grid that it lies in.
    int region;      // The same for triangles that are connected within their chunk.
    int node[3];     // Each vertex's number in the mesh's table of corners, if it is one.
} NavTriangle;

// With no corners and no neighbours yet.
static inline NavTriangle triangle_in_cell(int cell) {
    return (NavTriangle){.cell = cell, .node = {NO_NODE, NO_NODE, NO_NODE}};
}

// One side of a triangle, or the corner where that side starts.
typedef struct TriangleSide {
    const NavTriangle *triangle;
    int index;
} TriangleSide;

typedef ARRAY(TriangleSide) SideArray;
typedef ARRAY(const NavTriangle *) TriangleRefs;

// A side that lies on its chunk's border, and may join the next chunk.
typedef struct Seam {
    NavTriangle *triangle;
    int index;
} Seam;

typedef ARRAY(Seam) SeamArray;

// Opposite borders differ in their lowest bit.
typedef enum Border { BORDER_MIN_X, BORDER_MAX_X, BORDER_MIN_Y, BORDER_MAX_Y, BORDER_COUNT } Border;

typedef struct Chunk {
    ARRAY(NavTriangle) triangles;
    SeamArray seams[BORDER_COUNT];
    uint32_t areas; // Bit n is set if some triangle has area n.
} Chunk;

// Parts a chunk from its old neighbour across one border, and joins the new one, if any.
void chunk_stitch(Chunk *chunk, Border border, Chunk *neighbour, float step_height);

// Numbers the regions, and lists the seams and areas, of a chunk whose triangles are joined.
// `stack` is working room.
void chunk_label(Chunk *chunk, Box2i box, IntArray *stack);

// It has room for a typical number of triangles, so that few rebuilds allocate.
Chunk *chunk_create(void);

size_t chunk_bytes(const Chunk *chunk);
void chunk_destroy(Chunk *chunk);

// The height of the triangle's plane over a point.
float triangle_height(const NavTriangle *triangle, Point point);

static inline int after(int index) {
    return index == 2 ? 0 : index + 1;
}

static inline int before(int index) {
    return index == 0 ? 2 : index - 1;
}

static inline TriangleSide seam_side(Seam seam) {
    return (TriangleSide){seam.triangle, seam.index};
}

static inline Point side_from(TriangleSide side) {
    return side.triangle->corner[side.index];
}

static inline Point side_to(TriangleSide side) {
    return side.triangle->corner[after(side.index)];
}

static inline bool side_is_wall(TriangleSide side) {
    return side.triangle->across[side.index] == NULL;
}

// The same edge seen from the neighbour; its triangle is NULL at a wall.
static inline TriangleSide side_across(TriangleSide side) {
    return (TriangleSide){side.triangle->across[side.index], side.triangle->back[side.index]};
}

static inline TriangleSide side_next(TriangleSide side) {
    return (TriangleSide){side.triangle, after(side.index)};
}

static inline TriangleSide side_previous(TriangleSide side) {
    return (TriangleSide){side.triangle, before(side.index)};
}

// Where the side starts, in the world.
static inline Vec3 side_position(TriangleSide side) {
    return point_to_world(side_from(side), side.triangle->height[side.index]);
}

// Edges and corners count.
static inline bool triangle_contains(const NavTriangle *triangle, Point point) {
    const Point *corner = triangle->corner;
    return (orientation(corner[0], corner[1], point) | orientation(corner[1], corner[2], point) |
            orientation(corner[2], corner[0], point)) >= 0;
}

// ---- Building a chunk
// The edges of all the shapes, at every height, are snapped and triangulated together in the plane.
// They cut it into faces, each wholly inside or outside each shape. A triangle of that
// triangulation then gives one triangle of the chunk for each floor that is left free on its face.
// Triangle soups add edges and floors of their own (see bake.h).

// Consecutive items of some array.
typedef struct IndexRange {
    int first, count;
} IndexRange;

// Zeroed, it is ready. Each thread needs its own.
typedef struct ChunkBuilder {
    ARRAY(const MeshShape *) shapes; // The caller fills this in; the order does not matter.
    Snapper snapper;
    Delaunay delaunay;
    IntArray face; // The triangulation's triangles in the current face.
    FloorLayers floors;
    ARRAY(IndexRange) stacks; // For each of its triangles, the chunk's triangles over it.
    bool bakes;               // Some shape is a soup, so that these two are in use.
    Baker baker;
    Decimator decimator;
} ChunkBuilder;

// The chunk is not yet joined to its neighbours.
void chunk_build(ChunkBuilder *builder, Chunk *chunk, int cell, Box2i box, float step_height);

void chunk_builder_reserve(ChunkBuilder *builder, int points);
void chunk_builder_free(ChunkBuilder *builder);
