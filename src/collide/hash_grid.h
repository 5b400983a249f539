// A hierarchical hash grid that is laid out for SIMD, and its searches.
#pragma once

#include "collide/proxies.h"
#include "collide/simd.h"

// ---- Grid
// A set of boxes, sorted into the cells of a few levels and laid out for vector instructions.
//
// A cell's bucket is (x + y P + z Q) mod n. So a row of cells is a run of buckets, whose boxes lie
// side by side in memory, and the rows beside it are always the same number of buckets away.

enum { GRID_MAX_LEVELS = 16 };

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
    GridLevel levels[GRID_MAX_LEVELS];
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

// ---- Scan
// Compares one box with runs of a grid's entries: the inner loops of every search.

// The search is written once and compiled twice, round each way of comparing boxes.
#define SPECIALISED static inline __attribute__((always_inline))

// A grid's arrays, copied out so that the compiler may keep them in registers.
typedef struct Columns {
    const float *low_x, *low_y, *low_z, *high_x, *high_y, *high_z;
    const GridEntry *entries;
    const int *starts;
} Columns;

// Compares a box with LANE_COUNT entries from `first` on: a bit for each that it overlaps.
typedef unsigned Comparer(const Columns *columns, int first, Aabb box);

// One box looking through one grid. What it finds goes into `pairs`, or else to `query`.
typedef struct Seeker {
    Columns columns;
    Aabb box;
    int id;
    ProxyPairs *pairs;
    const ProxyQuery *query;
    int64_t tests;
} Seeker;

// A row of cells along x.
typedef struct Row {
    const GridLevel *level;
    int y, z;
} Row;

#define ANY_ROW ((Row){NULL, 0, 0})

static inline Columns columns_of(const Grid *grid) {
    return (Columns){grid->low[0].items,  grid->low[1].items,  grid->low[2].items,
                     grid->high[0].items, grid->high[1].items, grid->high[2].items,
                     grid->entries.items, grid->starts.items};
}

SPECIALISED Aabb box_at(const Columns *columns, int entry) {
    return (Aabb){{columns->low_x[entry], columns->low_y[entry], columns->low_z[entry]},
                  {columns->high_x[entry], columns->high_y[entry], columns->high_z[entry]}};
}

static inline unsigned compare_one_by_one(const Columns *columns, int first, Aabb box) {
    unsigned found = 0;
    for (int entry = first + LANE_COUNT - 1; entry >= first; entry--) {
        found = found << 1 | aabb_overlap(box, box_at(columns, entry));
    }
    return found;
}

// The rows of a large box may come round to the same buckets again, so an entry counts only when
// it is met in its own.
SPECIALISED bool is_in_row(const Columns *columns, int entry, Row row) {
    return row.level == NULL || (grid_cell_of(row.level, columns->low_y[entry]) == row.y &&
                                 grid_cell_of(row.level, columns->low_z[entry]) == row.z);
}

SPECIALISED void report(Seeker *seeker, int other) {
    const ProxyQuery *query = seeker->query;
    if (query == NULL) {
        ARRAY_PUSH(seeker->pairs, proxy_pair(seeker->id, other));
    } else if ((query->proxies->items[other].layer & query->mask) != 0) {
        query->visit(query->context, other);
    }
}

SPECIALISED void scan(Seeker *seeker, Comparer *compare, int first, int end, Row row) {
    seeker->tests += end - first;
    do {
        unsigned in_range = (1U << min_int(end - first, LANE_COUNT)) - 1;
        unsigned found = compare(&seeker->columns, first, seeker->box) & in_range;
        for (; found != 0; found &= found - 1) {
            int entry = first + __builtin_ctz(found);
            if (is_in_row(&seeker->columns, entry, row)) {
                report(seeker, seeker->columns.entries[entry].id);
            }
        }
        first += LANE_COUNT;
    } while (first < end);
}

// A row that runs off the end of the table goes on at its start.
SPECIALISED void scan_row(Seeker *seeker, Comparer *compare, const GridLevel *level,
                          uint32_t bucket, uint32_t length, Row row) {
    const int *starts = seeker->columns.starts + level->first_bucket;
    uint32_t bucket_count = level->bucket_mask + 1, end = bucket + length;
    if (end > bucket_count) {
        scan(seeker, compare, starts[0], starts[end - bucket_count], row);
        end = bucket_count;
    }
    scan(seeker, compare, starts[bucket], starts[end], row);
}

#if HAS_LANES

LANES_FUNCTION static inline unsigned compare_in_lanes(const Columns *columns, int first,
                                                       Aabb box) {
    return LANES_WHERE((lanes_load(columns->low_x + first) <= lanes_all(box.max.x)) &
                       (lanes_load(columns->low_y + first) <= lanes_all(box.max.y)) &
                       (lanes_load(columns->low_z + first) <= lanes_all(box.max.z)) &
                       (lanes_load(columns->high_x + first) >= lanes_all(box.min.x)) &
                       (lanes_load(columns->high_y + first) >= lanes_all(box.min.y)) &
                       (lanes_load(columns->high_z + first) >= lanes_all(box.min.z)));
}

#endif

// ---- Grid search
// Finds the boxes of a grid that overlap one another, or another grid's, or one box.

// Where one thread puts what it finds, in no set order.
typedef struct GridFinds {
    ProxyPairs *pairs;
    int64_t tests; // Pairs of boxes compared.
} GridFinds;

// One thread's part of the work: number `index` of `count`.
typedef struct GridShare {
    int index, count;
} GridShare;

// The pairs within `moving`, and between it and `resting`, whose boxes overlap.
void grid_find_pairs(const Grid *moving, const Grid *resting, GridShare share, GridFinds *finds);

void grid_query(const Grid *grid, const ProxyQuery *query);
