// A set of boxes, sorted into the cells of a few levels and laid out for vector instructions.
//
// A cell's bucket is (x + y P + z Q) mod n. So a row of cells is a run of buckets, whose boxes lie
// side by side in memory, and the rows beside it are always the same number of buckets away.
#pragma once

#include "collide/broadphase/proxies.h"

enum { GRID_MOST_LEVELS = 16 };

// A large world outgrows the cache, so loops that jump about in it ask for memory this many turns
// before they need it.
enum { LOOK_AHEAD = 24 };

typedef struct GridLevel {
    int first, count; // Its stretch of the grid's entries.
    Aabb bounds;      // Of all its boxes.
    float cell;       // m, no smaller than any of its boxes
    float cells_per_metre;
    int first_bucket;     // In the grid's `starts`.
    uint32_t bucket_mask; // n - 1. A level with few boxes has one bucket, and is simply scanned.
    uint32_t y_stride, z_stride; // P and Q
} GridLevel;

typedef struct GridEntry {
    int id;
    int bucket; // As an index into the grid's `starts`.
} GridEntry;

// Zeroed, it is empty and ready.
typedef struct Grid {
    int count, level_count;
    GridLevel levels[GRID_MOST_LEVELS];
    // An entry is one box. They are sorted by level and then by bucket.
    FloatArray low[3], high[3]; // m, on each axis
    ARRAY(GridEntry) entries;
    IntArray starts;  // Each bucket's first entry. One more ends each level.
    IntArray scratch; // While building, each box's octave and then its bucket.
} Grid;

// Makes room, so that building with up to `count` boxes allocates nothing.
void grid_reserve(Grid *grid, int count);

// A few dozen boxes are not worth sorting, and make one level with one bucket.
void grid_build(Grid *grid, const Proxies *proxies, const IntArray *ids);

void grid_free(Grid *grid);
size_t grid_bytes(const Grid *grid);

// The floor of coordinate / cell, for a coordinate within the level's bounds.
static inline int grid_cell_of(const GridLevel *level, float coordinate) {
    float cells = coordinate * level->cells_per_metre;
    int toward_zero = (int)cells;
    return toward_zero - (cells < (float)toward_zero);
}

static inline uint32_t grid_bucket_of(const GridLevel *level, int x, int y, int z) {
    return ((uint32_t)x + (uint32_t)y * level->y_stride + (uint32_t)z * level->z_stride) &
           level->bucket_mask;
}
