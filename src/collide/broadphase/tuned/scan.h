// Compares one box with runs of a grid's entries: the inner loops of every search.
#pragma once

#include "collide/broadphase/tuned/grid.h"
#include "collide/geometry/lanes.h"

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
