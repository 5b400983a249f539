// An arena's floor plan: a grid of cells, its rooms and doors, and the outlines of its walls.
#pragma once

#include "base/memory.h"
#include "base/random.h"

// ---- The grid
// A square grid whose cells are wall or floor. Columns run along x, and rows along z.

typedef struct Cell {
    int column, row;
} Cell;

typedef struct CellGrid {
    int side;        // Cells along each edge.
    float cell_size; // m
    bool *walls;     // Row by row.
} CellGrid;

// All floor, and centred on the origin.
CellGrid cell_grid_create(int side, float cell_size);
void cell_grid_free(CellGrid *grid);

// Outside the grid there is no wall.
bool cell_grid_is_wall(const CellGrid *grid, Cell cell);

// Sets a rectangle of cells, both corners included.
void cell_grid_fill(CellGrid *grid, Cell first, Cell last, bool wall);

Vec2 cell_grid_centre(const CellGrid *grid, Cell cell);

// A straight line of wall cells, both ends included.
typedef struct WallRun {
    Cell first, last;
} WallRun;

typedef ARRAY(WallRun) WallRuns;

// Runs that between them hold every wall cell, and every join between two. The caller frees them.
WallRuns cell_grid_wall_runs(const CellGrid *grid);

// Numbers the connected components of wall and of floor, whose cells join by their edges, and
// returns how many there are. `components` holds a number for each cell.
int cell_grid_label(const CellGrid *grid, int *components);

// ---- Rooms and doors
// Divides a grid into rooms, and joins them with doors so that every room can be reached.

enum {
    MIN_ROOM_CELLS = 12, // Cells from one wall to the next.
    WIDE_DOOR = 4,       // Cells left open.
    NARROW_DOOR = 1,
};

// Its corners are cells of the walls round it, which it shares with its neighbours.
typedef struct Room {
    Cell first, last;
} Room;

typedef struct Door {
    Cell first, last; // The cells left open.
    int rooms[2];
    bool narrow; // Every room can be reached by wide doors alone.
} Door;

typedef struct FloorPlan {
    ARRAY(Room) rooms;
    ARRAY(Door) doors;
} FloorPlan;

// The most rooms that a grid with this many cells a side can be divided into.
int floor_plan_capacity(int side);

// Draws the walls on an empty grid, which must have the capacity.
FloorPlan floor_plan_draw(CellGrid *grid, int room_count, Random *random);
void floor_plan_free(FloorPlan *plan);

// ---- Wall outlines
// Turns each connected wall of a grid into one shape, by walking round it.
//
// A wall is thinner than a cell: each wall cell holds a square post, neighbouring posts are joined
// by a bar of the same thickness, and the hole among four that are all joined is filled.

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
