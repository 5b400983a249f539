#include "collide/hash_grid.h"

#include "collide/simd.h"
#include "collide/spatial_hash.h"

// ---- Grid

enum {
    OCTAVES = 256,       // One for each exponent of a float.
    OCTAVES_A_LEVEL = 3, // Boxes up to 8 times smaller than the cell may share a level,
    CROWDING = 4,        // unless they outnumber its boxes by more than this.
    FEW_IN_A_LEVEL = 64,
};

static const float SMALLEST_CELL = 1e-3F; // m

// Keeps coordinates, and their differences, finite.
static const float LARGEST_CELL = 1e30F; // m

// P and Q as shares of n. These, the inverse powers of the plastic number, spread the rows of a
// flat world as evenly as those of a cube.
static const double Y_STRIDE_SHARE = 0.7548776662, Z_STRIDE_SHARE = 0.5698402910;

// The boxes whose sizes lie between two neighbouring powers of two.
typedef struct Octave {
    int count;
    float largest; // m
    int level;
} Octave;

static int octave_of(float size) {
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (int)(bits >> 23) % OCTAVES;
}

void grid_reserve(Grid *grid, int count) {
    for (int axis = 0; axis < 3; axis++) {
        ARRAY_RESERVE(&grid->low[axis], count + LANE_COUNT);
        ARRAY_RESERVE(&grid->high[axis], count + LANE_COUNT);
    }
    ARRAY_RESERVE(&grid->entries, count);
    ARRAY_RESERVE(&grid->scratch, count);
    ARRAY_RESERVE(&grid->starts, 4 * count + 2 * GRID_MAX_LEVELS);
}

void grid_free(Grid *grid) {
    for (int axis = 0; axis < 3; axis++) {
        ARRAY_FREE(&grid->low[axis]);
        ARRAY_FREE(&grid->high[axis]);
    }
    ARRAY_FREE(&grid->entries);
    ARRAY_FREE(&grid->scratch);
    ARRAY_FREE(&grid->starts);
}

size_t grid_bytes(const Grid *grid) {
    int ints = 2 * grid->entries.capacity + grid->scratch.capacity + grid->starts.capacity;
    return (size_t)ints * sizeof(int) + 6 * (size_t)grid->low[0].capacity * sizeof(float);
}

// Leaves each box's octave in `scratch`.
static void count_octaves(Grid *grid, const Proxies *proxies, const IntArray *ids,
                          Octave *octaves) {
    for (int i = 0; i < ids->count; i++) {
        float size = max_float(hash_needed_cell(proxies->items[ids->items[i]].box), SMALLEST_CELL);
        Octave *octave = &octaves[grid->scratch.items[i] = octave_of(size)];
        octave->count++;
        if (size > octave->largest) {
            octave->largest = size;
        }
    }
}

// Each level costs a search of every other, and each octave in a level crowds its cells.
static bool has_room_for(const GridLevel *level, int octave, int count) {
    bool alike = octave_of(level->cell) - octave < OCTAVES_A_LEVEL;
    return level->count + count <= FEW_IN_A_LEVEL || (alike && count <= CROWDING * level->count);
}

// From the largest boxes down.
static void choose_levels(Grid *grid, Octave *octaves) {
    for (int i = OCTAVES - 1; i >= 0; i--) {
        if (octaves[i].count == 0) {
            continue;
        }
        int last = grid->level_count - 1;
        if (last < 0 || (last + 1 < GRID_MAX_LEVELS &&
                         !has_room_for(&grid->levels[last], i, octaves[i].count))) {
            grid->levels[grid->level_count++] = (GridLevel){.cell = octaves[i].largest};
        }
        octaves[i].level = grid->level_count - 1;
        grid->levels[octaves[i].level].count += octaves[i].count;
    }
}

// Shares out the entries, and a power of two of buckets that is at least two for each. Returns how
// many `starts` they need.
static int lay_out_levels(Grid *grid) {
    int entries = 0, starts = 0;
    for (int i = 0; i < grid->level_count; i++) {
        GridLevel *level = &grid->levels[i];
        bool scanned = level->count <= FEW_IN_A_LEVEL || level->cell > LARGEST_CELL;
        int bucket_count = 1;
        while (!scanned && bucket_count < 2 * level->count) {
            bucket_count *= 2;
        }
        level->first = entries;
        level->first_bucket = starts;
        level->cells_per_metre = scanned ? 0 : 1 / level->cell;
        level->bucket_mask = (uint32_t)bucket_count - 1;
        level->y_stride = (uint32_t)(Y_STRIDE_SHARE * bucket_count);
        level->z_stride = (uint32_t)(Z_STRIDE_SHARE * bucket_count);
        entries += level->count;
        starts += bucket_count + 1;
    }
    return starts;
}

static int home_of(const GridLevel *level, Vec3 corner) {
    uint32_t bucket = grid_bucket_of(level, grid_cell_of(level, corner.x),
                                     grid_cell_of(level, corner.y), grid_cell_of(level, corner.z));
    return level->first_bucket + (int)bucket;
}

// A counting sort: count each bucket's boxes, sum the counts to find where each bucket ends, and
// deal the boxes out backward from there, which leaves where each begins.
static void sort_into_buckets(Grid *grid, const Proxies *proxies, const IntArray *ids,
                              const Octave *octaves) {
    int start_count = lay_out_levels(grid);
    int *starts = grid->starts.items, *slots = grid->scratch.items;
    memset(starts, 0, (size_t)start_count * sizeof *starts);
    for (int i = 0; i < grid->count; i++) {
        const GridLevel *level = &grid->levels[octaves[slots[i]].level];
        Vec3 corner = proxies->items[ids->items[i]].box.min;
        slots[i] = home_of(level, corner);
    }
    for (int i = 0; i < grid->count; i++) {
        starts[slots[i]]++;
    }
    for (int i = 0, total = 0; i < start_count; i++) {
        total += starts[i];
        starts[i] = total;
    }
    for (int i = 0; i < grid->count; i++) {
        __builtin_prefetch(&starts[slots[min_int(i + LOOK_AHEAD, grid->count - 1)]]);
        grid->entries.items[--starts[slots[i]]] = (GridEntry){ids->items[i], slots[i]};
    }
}

static inline void set_box(Grid *grid, int entry, Aabb box) {
    grid->low[0].items[entry] = box.min.x;
    grid->low[1].items[entry] = box.min.y;
    grid->low[2].items[entry] = box.min.z;
    grid->high[0].items[entry] = box.max.x;
    grid->high[1].items[entry] = box.max.y;
    grid->high[2].items[entry] = box.max.z;
}

// A scan may read a vector's width past the last entry, so that much is written too.
static void copy_boxes(Grid *grid, const Proxies *proxies) {
    for (int i = 0; i < grid->level_count; i++) {
        GridLevel *level = &grid->levels[i];
        Aabb bounds = AABB_EMPTY;
        for (int entry = level->first; entry < level->first + level->count; entry++) {
            int coming = grid->entries.items[min_int(entry + LOOK_AHEAD, grid->count - 1)].id;
            __builtin_prefetch(&proxies->items[coming].box.min);
            __builtin_prefetch(&proxies->items[coming].box.max.z);
            Aabb box = proxies->items[grid->entries.items[entry].id].box;
            set_box(grid, entry, box);
            bounds = aabb_union(bounds, box);
        }
        level->bounds = bounds;
    }
    for (int entry = grid->count; entry < grid->count + LANE_COUNT; entry++) {
        set_box(grid, entry, AABB_EMPTY);
    }
}

void grid_build(Grid *grid, const Proxies *proxies, const IntArray *ids) {
    grid->count = ids->count;
    grid->level_count = 0;
    if (ids->count > FEW_IN_A_LEVEL) {
        Octave octaves[OCTAVES] = {{0}};
        count_octaves(grid, proxies, ids, octaves);
        choose_levels(grid, octaves);
        sort_into_buckets(grid, proxies, ids, octaves);
    } else if (ids->count > 0) {
        grid->levels[grid->level_count++] = (GridLevel){.count = ids->count};
        for (int i = 0; i < ids->count; i++) {
            grid->entries.items[i] = (GridEntry){.id = ids->items[i]};
        }
    }
    copy_boxes(grid, proxies);
}

// ---- Grid search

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
