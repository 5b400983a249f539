#include "collide/broadphase/tuned/grid_search.h"

#include "collide/geometry/lanes.h"

// The search is written once and compiled twice, round each way of comparing boxes.
#define SPECIALISED static inline __attribute__((always_inline))

// Looking up a row of cells costs about as much as scanning this many boxes.
enum { ROW_COST = 2 * LANE_COUNT };

// A grid's arrays, copied out so that the compiler may keep them in registers.
typedef struct Columns {
    const float *low_x, *low_y, *low_z, *high_x, *high_y, *high_z;
    const int *ids, *starts;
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

// The cells in which a box that overlaps a given one may be filed.
typedef struct CellRange {
    int low[3], high[3];
} CellRange;

// A row of cells along x.
typedef struct Row {
    const GridLevel *level;
    int y, z;
} Row;

#define ANY_ROW ((Row){NULL, 0, 0})

static Columns columns_of(const Grid *grid) {
    return (Columns){grid->low[0].items,  grid->low[1].items,  grid->low[2].items,
                     grid->high[0].items, grid->high[1].items, grid->high[2].items,
                     grid->ids.items,     grid->starts.items};
}

static inline unsigned compare_one_by_one(const Columns *columns, int first, Aabb box) {
    unsigned found = 0;
    for (int i = first + LANE_COUNT - 1; i >= first; i--) {
        Aabb other = {{columns->low_x[i], columns->low_y[i], columns->low_z[i]},
                      {columns->high_x[i], columns->high_y[i], columns->high_z[i]}};
        found = found << 1 | aabb_overlap(box, other);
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
                report(seeker, seeker->columns.ids[entry]);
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

SPECIALISED CellRange cells_near(const GridLevel *level, Aabb box) {
    Vec3 low = vec3_max(aabb_grow(box, level->cell).min, level->bounds.min);
    Vec3 high = vec3_min(box.max, level->bounds.max);
    return (CellRange){
        {grid_cell_of(level, low.x), grid_cell_of(level, low.y), grid_cell_of(level, low.z)},
        {grid_cell_of(level, high.x), grid_cell_of(level, high.y), grid_cell_of(level, high.z)}};
}

// Row by row, unless the box covers so many that it is quicker to scan the whole level.
SPECIALISED void search_level(Seeker *seeker, Comparer *compare, const GridLevel *level) {
    if (!aabb_overlap(seeker->box, level->bounds)) {
        return;
    }
    if (level->bucket_mask == 0) {
        scan(seeker, compare, level->first, level->first + level->count, ANY_ROW);
        return;
    }
    CellRange cells = cells_near(level, seeker->box);
    int length = cells.high[0] - cells.low[0] + 1;
    int64_t rows = (int64_t)(cells.high[1] - cells.low[1] + 1) * (cells.high[2] - cells.low[2] + 1);
    if (rows > level->count / (ROW_COST + length)) {
        scan(seeker, compare, level->first, level->first + level->count, ANY_ROW);
        return;
    }
    for (int z = cells.low[2]; z <= cells.high[2]; z++) {
        for (int y = cells.low[1]; y <= cells.high[1]; y++) {
            scan_row(seeker, compare, level, grid_bucket_of(level, cells.low[0], y, z),
                     (uint32_t)length, (Row){level, y, z});
        }
    }
}

// Of the 26 cells round its own, a box looks in the 13 that come after it, so that each pair is
// met once. They are the next cell in its own row, and three each in four other rows.
SPECIALISED void search_own_level(Seeker *seeker, Comparer *compare, const Grid *grid,
                                  const GridLevel *level, int entry) {
    if (level->bucket_mask == 0) {
        scan(seeker, compare, entry + 1, level->first + level->count, ANY_ROW);
        return;
    }
    const int *starts = seeker->columns.starts + level->first_bucket;
    uint32_t bucket = (uint32_t)(grid->buckets.items[entry] - level->first_bucket);
    uint32_t mask = level->bucket_mask, up = level->y_stride, back = level->z_stride;
    if (bucket < mask) {
        scan(seeker, compare, entry + 1, starts[bucket + 2], ANY_ROW);
    } else {
        scan(seeker, compare, entry + 1, starts[bucket + 1], ANY_ROW);
        scan_row(seeker, compare, level, 0, 1, ANY_ROW);
    }
    scan_row(seeker, compare, level, (bucket - 1 + up) & mask, 3, ANY_ROW);
    scan_row(seeker, compare, level, (bucket - 1 + back - up) & mask, 3, ANY_ROW);
    scan_row(seeker, compare, level, (bucket - 1 + back) & mask, 3, ANY_ROW);
    scan_row(seeker, compare, level, (bucket - 1 + back + up) & mask, 3, ANY_ROW);
}

typedef struct Side {
    const Grid *grid;
    const GridLevel *level;
} Side;

// Roughly, in boxes scanned, if each box of `from` looks for those of `to`.
static float cost_of_search(const GridLevel *from, const GridLevel *to) {
    float each = (float)to->count;
    if (to->bucket_mask != 0) {
        Vec3 own = aabb_size(from->bounds), room = aabb_size(to->bounds);
        float width = from->cell > 0 ? from->cell : INFINITY;
        float rows_high = min_float(min_float(width, own.y), room.y) * to->cells_per_metre + 2;
        float rows_deep = min_float(min_float(width, own.z), room.z) * to->cells_per_metre + 2;
        each = min_float(each, ROW_COST * rows_high * rows_deep);
    }
    return (float)from->count * (ROW_COST + each);
}

static int share_start(const GridLevel *level, int index, int count) {
    return level->first + (int)((int64_t)level->count * index / count);
}

// Either level may look for the other, so whichever is quicker does.
SPECIALISED void pair_levels(Side one, Side other, GridShare share, GridFinds *finds,
                             Comparer *compare) {
    bool one_seeks =
        cost_of_search(one.level, other.level) <= cost_of_search(other.level, one.level);
    Side from = one_seeks ? one : other, to = one_seeks ? other : one;
    Seeker seeker = {columns_of(to.grid), .pairs = finds->pairs};
    GridLevel level = *to.level;
    int end = share_start(from.level, share.index + 1, share.count);
    for (int entry = share_start(from.level, share.index, share.count); entry < end; entry++) {
        seeker.box = grid_box(from.grid, entry);
        seeker.id = from.grid->ids.items[entry];
        if (from.level == to.level) {
            search_own_level(&seeker, compare, to.grid, &level, entry);
        } else {
            search_level(&seeker, compare, &level);
        }
    }
    finds->tests += seeker.tests;
}

SPECIALISED void find_pairs(const Grid *moving, const Grid *resting, GridShare share,
                            GridFinds *finds, Comparer *compare) {
    for (int i = 0; i < moving->level_count; i++) {
        for (int j = i; j < moving->level_count + resting->level_count; j++) {
            Side other = j < moving->level_count
                             ? (Side){moving, &moving->levels[j]}
                             : (Side){resting, &resting->levels[j - moving->level_count]};
            pair_levels((Side){moving, &moving->levels[i]}, other, share, finds, compare);
        }
    }
}

SPECIALISED void answer(const Grid *grid, const ProxyQuery *query, Comparer *compare) {
    Seeker seeker = {columns_of(grid), query->box, .query = query};
    for (int i = 0; i < grid->level_count; i++) {
        search_level(&seeker, compare, &grid->levels[i]);
    }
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

LANES_FUNCTION static void find_pairs_in_lanes(const Grid *moving, const Grid *resting,
                                               GridShare share, GridFinds *finds) {
    find_pairs(moving, resting, share, finds, compare_in_lanes);
}

LANES_FUNCTION static void query_in_lanes(const Grid *grid, const ProxyQuery *query) {
    answer(grid, query, compare_in_lanes);
}

#endif

void grid_find_pairs(const Grid *moving, const Grid *resting, GridShare share, GridFinds *finds) {
#if HAS_LANES
    if (lanes_available()) {
        find_pairs_in_lanes(moving, resting, share, finds);
        return;
    }
#endif
    find_pairs(moving, resting, share, finds, compare_one_by_one);
}

void grid_query(const Grid *grid, const ProxyQuery *query) {
#if HAS_LANES
    if (lanes_available()) {
        query_in_lanes(grid, query);
        return;
    }
#endif
    answer(grid, query, compare_one_by_one);
}
