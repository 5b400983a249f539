// The Moving AI Lab's grid maps (.map). Cell (x, y) is the square from (x, y) to (x + 1, y + 1).
#pragma once

#include "hover/nav.h"
#include "io/text/text.h"

enum { GRID_MAP_SIDE_LIMIT = 4096, GRID_MAP_CELL_LIMIT = 4 << 20, GRID_MAP_CHUNK = 32 };

// Zeroed, it has no cells. Release `free` with free().
typedef struct GridMap {
    int width, height;
    bool *free; // Row by row.
} GridMap;

// On failure there is nothing to free.
bool grid_map_read(GridMap *map, const Text *text, Error *error);

// The mesh of the free cells, ready for queries, in chunks of so many cells a side.
NavMesh *grid_map_mesh(const GridMap *map, int chunk_cells);

// Where two blocked cells touch at a corner, the point belongs to the cell toward +x and +y. This
// says whether a point is such a corner, and that cell is blocked.
bool grid_map_denies(const GridMap *map, Vec2 point);
