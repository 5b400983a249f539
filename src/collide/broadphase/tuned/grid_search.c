#include "collide/broadphase/tuned/grid_search.h"

#include "collide/broadphase/tuned/scan.h"

// Looking up a row of cells costs about as much as scanning this many boxes.
enum { ROW_COST = 2 * LANE_COUNT };

enum { ROWS_AROUND = 5, BATCH = 128 };

// The cells in which a box that overlaps a given one may be filed.
typedef struct CellRange {
    int low[3], high[3];
} CellRange;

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

// Whether a box overlaps anything in a row cannot be predicted, so a branch on it is dear. Every
// comparison is written down instead, and the next overwrites it if it found nothing.
typedef struct Sighting {
    int id, first;  // Who looked, and from which entry on.
    unsigned found; // A bit for each entry.
} Sighting;

SPECIALISED Sighting *glance(Seeker *seeker, Comparer *compare, int first, int end,
                             Sighting *next) {
    if (__builtin_expect(end - first > LANE_COUNT, 0)) {
        scan(seeker, compare, first, end, ANY_ROW);
        return next;
    }
    unsigned found = compare(&seeker->columns, first, seeker->box) & ((1U << (end - first)) - 1);
    seeker->tests += end - first;
    *next = (Sighting){seeker->id, first, found};
    return next + (found != 0);
}

static void report_sightings(const Sighting *sighting, const Sighting *end,
                             const GridEntry *entries, ProxyPairs *pairs) {
    for (; sighting < end; sighting++) {
        for (unsigned found = sighting->found; found != 0; found &= found - 1) {
            ARRAY_PUSH(pairs, proxy_pair(sighting->id,
                                         entries[sighting->first + __builtin_ctz(found)].id));
        }
    }
}

// Of the 26 cells round its own, a box looks in the 13 that come after it, so that each pair is
// met once. They are the next cell in its own row, and three each in four other rows.
SPECIALISED Sighting *look_around(Seeker *seeker, Comparer *compare, const GridLevel *level,
                                  int entry, uint32_t bucket, Sighting *next) {
    const int *starts = seeker->columns.starts + level->first_bucket;
    uint32_t last = level->bucket_mask, up = level->y_stride, back = level->z_stride;
    if (__builtin_expect(bucket < last, 1)) {
        next = glance(seeker, compare, entry + 1, starts[bucket + 2], next);
    } else {
        scan(seeker, compare, entry + 1, starts[bucket + 1], ANY_ROW);
        scan(seeker, compare, starts[0], starts[1], ANY_ROW);
    }
    const uint32_t offsets[ROWS_AROUND - 1] = {up, back - up, back, back + up};
#pragma GCC unroll 4
    for (int i = 0; i < COUNT_OF(offsets); i++) {
        uint32_t row = (bucket - 1 + offsets[i]) & last;
        if (__builtin_expect(row + 2 <= last, 1)) {
            next = glance(seeker, compare, starts[row], starts[row + 3], next);
        } else {
            scan_row(seeker, compare, level, row, 3, ANY_ROW);
        }
    }
    return next;
}

static int share_start(const GridLevel *level, int index, int count) {
    return level->first + (int)((int64_t)level->count * index / count);
}

SPECIALISED void pair_within(const Grid *grid, GridLevel level, GridShare share, GridFinds *finds,
                             Comparer *compare) {
    Seeker seeker = {columns_of(grid), .pairs = finds->pairs};
    Sighting sightings[ROWS_AROUND * BATCH];
    int end = share_start(&level, share.index + 1, share.count);
    for (int entry = share_start(&level, share.index, share.count); entry < end;) {
        Sighting *next = sightings;
        for (int batch_end = min_int(entry + BATCH, end); entry < batch_end; entry++) {
            seeker.box = box_at(&seeker.columns, entry);
            seeker.id = seeker.columns.entries[entry].id;
            if (level.bucket_mask == 0) {
                scan(&seeker, compare, entry + 1, level.first + level.count, ANY_ROW);
            } else {
                uint32_t bucket =
                    (uint32_t)(seeker.columns.entries[entry].bucket - level.first_bucket);
                next = look_around(&seeker, compare, &level, entry, bucket, next);
            }
        }
        report_sightings(sightings, next, seeker.columns.entries, finds->pairs);
    }
    finds->tests += seeker.tests;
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

// Either level may look for the other, so whichever is quicker does.
SPECIALISED void pair_levels(Side one, Side other, GridShare share, GridFinds *finds,
                             Comparer *compare) {
    bool one_seeks =
        cost_of_search(one.level, other.level) <= cost_of_search(other.level, one.level);
    Side from = one_seeks ? one : other, to = one_seeks ? other : one;
    Seeker seeker = {columns_of(to.grid), .pairs = finds->pairs};
    Columns seekers = columns_of(from.grid);
    GridLevel level = *to.level;
    int end = share_start(from.level, share.index + 1, share.count);
    for (int entry = share_start(from.level, share.index, share.count); entry < end; entry++) {
        seeker.box = box_at(&seekers, entry);
        seeker.id = seekers.entries[entry].id;
        search_level(&seeker, compare, &level);
    }
    finds->tests += seeker.tests;
}

SPECIALISED void find_pairs(const Grid *moving, const Grid *resting, GridShare share,
                            GridFinds *finds, Comparer *compare) {
    for (int i = 0; i < moving->level_count; i++) {
        pair_within(moving, moving->levels[i], share, finds, compare);
        for (int j = i + 1; j < moving->level_count + resting->level_count; j++) {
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
