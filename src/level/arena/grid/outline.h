// Turns each connected wall of a grid into one shape, by walking round it.
//
// A wall is thinner than a cell: each wall cell holds a square post, neighbouring posts are joined
// by a bar of the same thickness, and the hole among four that are all joined is filled.
#pragma once

#include "level/arena/grid/cell_grid.h"

// The outer ring comes first, then one for each hole. Going along a ring, the wall lies to the side
// where the cross product is positive. No three points in a row are in line.
typedef struct WallOutline {
    Vec2Array points; // m
    IntArray ring_sizes;
} WallOutline;

typedef ARRAY(WallOutline) WallOutlines;

// `thickness` is in metres, and less than a cell.
WallOutlines outlines_trace(const CellGrid *grid, float thickness);
void outlines_free(WallOutlines *outlines);

typedef struct WallFace {
    Vec2 from, to; // m
} WallFace;

// The face that starts at a point; there are as many faces as points.
WallFace outline_face(const WallOutline *outline, int point);
