// The tuned hash's grid: a set of boxes, sorted into the cells of a few levels and laid out as a
// structure of arrays for SIMD.
//
// A cell's bucket is (x + y P + z Q) mod n. So a row of cells is a run of buckets, whose boxes lie
// side by side in memory, and the rows beside it are always the same number of buckets away.
#pragma once

#include "collide/spatial_hash.h"

enum { GRID_MAX_LEVELS = 16 };

// A large world outgrows the cache, so loops that jump about in it ask for memory this many turns
// before they need it.
enum { GRID_PREFETCH_DISTANCE = 24 };

typedef struct GridLevel {
    int first, count; // Its stretch of the grid's entries.
    Aabb bounds;      // Of all its boxes.
    uint32_t layers;  // That any of them is in.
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
typedef struct HashGrid {
    int count, level_count;
    GridLevel levels[GRID_MAX_LEVELS];
    // An entry is one box. They are sorted by level and then by bucket.
    FloatArray low[3], high[3]; // m, on each axis
    ARRAY(GridEntry) entries;
    IntArray starts;  // Each bucket's first entry. One more ends each level.
    IntArray scratch; // While building, each box's octave and then its bucket.
} HashGrid;

// Makes room, so that building with up to `count` boxes allocates nothing.
void grid_reserve(HashGrid *grid, int count);

// A few dozen boxes are not worth sorting, and make one level with one bucket.
void grid_build(HashGrid *grid, const Proxies *proxies, const IntArray *ids);

void grid_free(HashGrid *grid);
size_t grid_bytes(const HashGrid *grid);

// Where one thread puts what it finds, in no set order.
typedef struct GridPairs {
    ProxyPairs *pairs;
    int max_pairs; // The search stops soon after it has found more than this.
    int64_t tests; // Pairs of boxes compared.
} GridPairs;

// One thread's part of the work: number `index` of `count`.
typedef struct GridSlice {
    int index, count;
} GridSlice;

// The pairs within `moving`, and between it and `resting`, whose boxes overlap.
void grid_find_pairs(const HashGrid *moving, const HashGrid *resting, GridSlice slice,
                     GridPairs *finds);

void grid_query(const HashGrid *grid, const ProxyQuery *query);
