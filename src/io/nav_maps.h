// The benchmark maps for path finding: grids (.map) and polygon meshes (.mesh).
#pragma once

#include "hover/nav.h"
#include "io/field.h"
#include "io/text.h"

// ---- Tokenizer
// Reads a text a line of words at a time, and names the line in every error.

// Set `text`, and leave the rest zeroed. The text itself is not changed.
typedef struct Tokenizer {
    const Text *text;
    int line; // The number of the line at hand.
    ARRAY(char *) tokens;
    ARRAY(char) storage;
} Tokenizer;

// Moves to the next line that is not blank. False at the end of the text.
bool tokenizer_next(Tokenizer *input);

// Whether the line has a word at this index that is `name`, in any case.
bool tokenizer_match(const Tokenizer *input, int index, const char *name);

// Reads one word into its member of `record`.
bool tokenizer_field(const Tokenizer *input, int index, const Field *field, void *record,
                     Error *error);

// Returns false, with the file and line before the cause.
bool tokenizer_refuse(const Tokenizer *input, Error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);

void tokenizer_free(Tokenizer *input);

// ---- Grid maps
// The Moving AI Lab's grid maps (.map). Cell (x, y) is the square from (x, y) to (x + 1, y + 1).
// Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012.

enum { MAX_GRID_MAP_SIDE = 4096, MAX_GRID_MAP_CELLS = 4 << 20, GRID_MAP_CHUNK = 32 };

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

// ---- Polygon maps
// The Shortest Path Lab's polygon meshes (.mesh), versions 2 and 3.

enum {
    MAX_POLYGON_MAP_COUNT = 500000, // Of vertices, and of polygons.
    MAX_POLYGON_MAP_SIDES = 1000,   // Of one polygon.
};

// The mesh of the walkable polygons, ready for queries; NULL on failure.
// `polygons_per_chunk` sets the size of a chunk; 0 picks one that suits.
NavMesh *polygon_map_read(const Text *text, int polygons_per_chunk, Error *error);
