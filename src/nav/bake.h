// Baking: what the triangle soups over one chunk mean for its floors. There are no voxels.
//
// An agent on a floor fills the slab from one step above it up to its headroom. Whether a triangle
// is in that slab changes only at the triangle's edges, and along the contour lines where it passes
// through the slab's top or bottom. So all those lines are triangulated together in plan, and one
// look up the column over each triangle of the result says which floors are free there. A wall has
// no area in plan, and is a barrier along an edge instead.
#pragma once

#include "nav/bake_soup.h"

#define SAME_FLOOR 0.03F // m in height, between a floor and its neighbour carried over a crack

// A floor over one point.
typedef struct FloorLayer {
    HeightPlane plane;
    float height; // m, at that point
    int area;
    bool faces_down;
} FloorLayer;

typedef ARRAY(FloorLayer) FloorLayers;

// A line that no floor can cross where the thing that stands on it is in the floor's slab.
typedef struct Barrier {
    Segment2i segment;
    Vec2d axis;       // A unit vector along the thing.
    Vec2d profile[3]; // m: its corners, as distance along the axis from the origin, and height.
    float headroom;   // m
} Barrier;

// A surface that lies over the chunk.
typedef struct BakedSurface {
    const SoupSurface *surface;
    int last_floor; // The last that it was tried against.
    bool blocks;    // It is in the slab of some floor.
} BakedSurface;

// One side of such a surface.
typedef struct SurfaceEdge {
    Segment2i segment;
    const BakedSurface *baked;
    int side;
} SurfaceEdge;

// A surface over one point.
typedef struct ColumnHit {
    const SoupSurface *surface;
    float height; // m
} ColumnHit;

// Zeroed, it is ready.
typedef struct Baker {
    Box2i box, limits;
    float climb; // m, with the tolerance for rounding
    ARRAY(BakedSurface) surfaces;
    int floors_tried;

    // A grid of square bins over the chunk: bin b holds binned[starts[b]] up to starts[b + 1].
    int bins_across;
    int32_t bin_size; // units
    IntArray starts, binned;

    ARRAY(SurfaceEdge) edges;
    SegmentArray segments; // What must be in the triangulation. Some are mere points.
    ARRAY(Barrier) barriers;
    ARRAY(ColumnHit) column;
    int direct_hits; // These come first in the column; the rest are floors beside a sliver.
    bool is_whole;   // None was dropped from them, so they say what is inside a solid.
} Baker;

// ---- Before the triangulation, in this order

void baker_begin(Baker *baker, Box2i box, float step_height);
void baker_add_soup(Baker *baker, const Soup *soup, int cell);

// Finds the contours over the soups' own floors,
void baker_cut_floors(Baker *baker);
// and over a floor that is not theirs.
void baker_cut_sheet(Baker *baker, const HeightPlane *plane, Box2i bounds);

// Completes the segments and the barriers.
void baker_add_edges(Baker *baker);

// ---- After it

// The first two numbers say where the bin that holds a point starts and ends in `binned`.
const int *baker_bin_at(const Baker *baker, Point point);

// Looks up the column over a triangle of the triangulation, and adds the floors in it, free or not.
void baker_find_floors(Baker *baker, const Point corners[3], FloorLayers *floors);

// Whether there is room for an agent on a floor at this height, in that same column.
bool baker_has_room(const Baker *baker, float height);

// Whether a barrier stands in the way of a floor that has this height at this point of it.
bool baker_is_barred(const Baker *baker, const Barrier *barrier, Vec2d point, float height);

void baker_free(Baker *baker);
