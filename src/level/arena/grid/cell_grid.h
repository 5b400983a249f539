// A square grid whose cells are wall or floor. Columns run along x, and rows along z.
#pragma once

#include "base/array.h"

typedef struct Cell {
    int column, row;
} Cell;

static inline Cell cell_add(Cell a, Cell b) {
    return (Cell){a.column + b.column, a.row + b.row};
}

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
Cell cell_grid_cell_at(const CellGrid *grid, Vec2 place);

// A straight line of wall cells, both ends included.
typedef struct WallRun {
    Cell first, last;
} WallRun;

typedef ARRAY(WallRun) WallRuns;

// Runs that between them hold every wall cell, and every join between two. The caller frees them.
WallRuns cell_grid_wall_runs(const CellGrid *grid);

// Numbers the patches of wall and of floor whose cells join by their edges, and returns how many
// there are. `patches` holds a number for each cell.
int cell_grid_label(const CellGrid *grid, int *patches);
