#include "collide/hash_grid.h"

#include "base/simd.h"

// ---- Building

enum {
    OCTAVES = 256,         // One for each exponent of a float.
    OCTAVES_PER_LEVEL = 3, // Boxes up to 8 times smaller than the cell may share a level,
    MAX_COUNT_RATIO = 4,   // unless they outnumber its boxes by more than this.
    MAX_SCANNED_BOXES = 64,
};

#define MIN_CELL 1e-3F // m

// Keeps coordinates, and their differences, finite.
#define MAX_CELL 1e30F // m

// P and Q as fractions of n. These, the inverse powers of the plastic number, spread the rows of a
// flat world as evenly as those of a cube.
#define Y_STRIDE_FRACTION 0.7548776662
#define Z_STRIDE_FRACTION 0.5698402910

// The boxes whose sizes lie between two neighbouring powers of two.
typedef struct Octave {
    int count;
    float largest; // m
    int level;
} Octave;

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

static int octave_of(float size) {
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (int)(bits >> 23) % OCTAVES;
}

void grid_reserve(HashGrid *grid, int count) {
    for (int axis = 0; axis < 3; axis++) {
        ARRAY_RESERVE(&grid->low[axis], count + SIMD_WIDTH);
        ARRAY_RESERVE(&grid->high[axis], count + SIMD_WIDTH);
    }
    ARRAY_RESERVE(&grid->entries, count);
    ARRAY_RESERVE(&grid->scratch, count);
    ARRAY_RESERVE(&grid->starts, 4 * count + 2 * GRID_MAX_LEVELS);
}

void grid_free(HashGrid *grid) {
    for (int axis = 0; axis < 3; axis++) {
        ARRAY_FREE(&grid->low[axis]);
        ARRAY_FREE(&grid->high[axis]);
    }
    ARRAY_FREE(&grid->entries);
    ARRAY_FREE(&grid->scratch);
    ARRAY_FREE(&grid->starts);
}

size_t grid_bytes(const HashGrid *grid) {
    int ints = 2 * grid->entries.capacity + grid->scratch.capacity + grid->starts.capacity;
    return (size_t)ints * sizeof(int) + 6 * (size_t)grid->low[0].capacity * sizeof(float);
}

// Leaves each box's octave in `scratch`.
static void count_octaves(HashGrid *grid, const Proxies *proxies, const IntArray *ids,
                          Octave *octaves) {
    for (int i = 0; i < ids->count; i++) {
        float size = max_float(hash_needed_cell(proxies->items[ids->items[i]].box), MIN_CELL);
        Octave *octave = &octaves[grid->scratch.items[i] = octave_of(size)];
        octave->count++;
        if (size > octave->largest) {
            octave->largest = size;
        }
    }
}

// Each level costs a search of every other, and each octave in a level crowds its cells.
static bool has_room_for(const GridLevel *level, int octave, int count) {
    bool alike = octave_of(level->cell) - octave < OCTAVES_PER_LEVEL;
    return level->count + count <= MAX_SCANNED_BOXES ||
           (alike && count <= MAX_COUNT_RATIO * level->count);
}

// From the largest boxes down.
static void choose_levels(HashGrid *grid, Octave *octaves) {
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

// Allots the entries, and a power of two of buckets that is at least two for each. Returns how
// many `starts` they need.
static int lay_out_levels(HashGrid *grid) {
    int entries = 0, starts = 0;
    for (int i = 0; i < grid->level_count; i++) {
        GridLevel *level = &grid->levels[i];
        bool scanned = level->count <= MAX_SCANNED_BOXES || level->cell > MAX_CELL;
        int bucket_count = 1;
        while (!scanned && bucket_count < 2 * level->count) {
            bucket_count *= 2;
        }
        level->first = entries;
        level->first_bucket = starts;
        level->cells_per_metre = scanned ? 0 : 1 / level->cell;
        level->bucket_mask = (uint32_t)bucket_count - 1;
        level->y_stride = (uint32_t)(Y_STRIDE_FRACTION * bucket_count);
        level->z_stride = (uint32_t)(Z_STRIDE_FRACTION * bucket_count);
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
static void sort_into_buckets(HashGrid *grid, const Proxies *proxies, const IntArray *ids,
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
        __builtin_prefetch(&starts[slots[min_int(i + GRID_PREFETCH_DISTANCE, grid->count - 1)]]);
        grid->entries.items[--starts[slots[i]]] = (GridEntry){ids->items[i], slots[i]};
    }
}

static inline void set_box(HashGrid *grid, int entry, Aabb box) {
    grid->low[0].items[entry] = box.min.x;
    grid->low[1].items[entry] = box.min.y;
    grid->low[2].items[entry] = box.min.z;
    grid->high[0].items[entry] = box.max.x;
    grid->high[1].items[entry] = box.max.y;
    grid->high[2].items[entry] = box.max.z;
}

// A scan may read a vector's width past the last entry, so that much is written too.
static void copy_boxes(HashGrid *grid, const Proxies *proxies) {
    for (int i = 0; i < grid->level_count; i++) {
        GridLevel *level = &grid->levels[i];
        Aabb bounds = AABB_EMPTY;
        uint32_t layers = 0;
        for (int entry = level->first; entry < level->first + level->count; entry++) {
            int coming =
                grid->entries.items[min_int(entry + GRID_PREFETCH_DISTANCE, grid->count - 1)].id;
            __builtin_prefetch(&proxies->items[coming].box.min);
            __builtin_prefetch(&proxies->items[coming].box.max.z);
            const Proxy *proxy = &proxies->items[grid->entries.items[entry].id];
            Aabb box = proxy->box;
            layers |= proxy->layer;
            set_box(grid, entry, box);
            bounds = aabb_union(bounds, box);
        }
        level->bounds = bounds;
        level->layers = layers;
    }
    for (int entry = grid->count; entry < grid->count + SIMD_WIDTH; entry++) {
        set_box(grid, entry, AABB_EMPTY);
    }
}

void grid_build(HashGrid *grid, const Proxies *proxies, const IntArray *ids) {
    grid->count = ids->count;
    grid->level_count = 0;
    if (ids->count > MAX_SCANNED_BOXES) {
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

// ---- Testing one box against a run of entries

// The search is written once and compiled twice, round each way of comparing boxes.
#define SPECIALISED static inline __attribute__((always_inline))

// A grid's arrays, copied out so that the compiler may keep them in registers.
typedef struct Columns {
    const float *low_x, *low_y, *low_z, *high_x, *high_y, *high_z;
    const GridEntry *entries;
    const int *starts;
} Columns;

// Compares a box with SIMD_WIDTH entries from `first` on: a bit for each that it overlaps.
typedef unsigned OverlapTest(const Columns *columns, int first, Aabb box);

// One box looking through one grid. What it finds goes into `pairs`, or else to `query`.
typedef struct GridSearch {
    Columns columns;
    Aabb box;
    int id;
    ProxyPairs *pairs;
    const ProxyQuery *query;
    int64_t tests;
} GridSearch;

// A row of cells along x.
typedef struct CellRow {
    const GridLevel *level;
    int y, z;
} CellRow;

#define ANY_ROW ((CellRow){NULL, 0, 0})

static inline Columns columns_of(const HashGrid *grid) {
    return (Columns){grid->low[0].items,  grid->low[1].items,  grid->low[2].items,
                     grid->high[0].items, grid->high[1].items, grid->high[2].items,
                     grid->entries.items, grid->starts.items};
}

SPECIALISED Aabb box_at(const Columns *columns, int entry) {
    return (Aabb){{columns->low_x[entry], columns->low_y[entry], columns->low_z[entry]},
                  {columns->high_x[entry], columns->high_y[entry], columns->high_z[entry]}};
}

static inline unsigned overlaps_scalar(const Columns *columns, int first, Aabb box) {
    unsigned found = 0;
    for (int entry = first + SIMD_WIDTH - 1; entry >= first; entry--) {
        found = found << 1 | aabb_overlap(box, box_at(columns, entry));
    }
    return found;
}

// The rows of a large box may come round to the same buckets again, so an entry counts only when
// it is met in its own.
SPECIALISED bool is_in_row(const Columns *columns, int entry, CellRow row) {
    return row.level == NULL || (grid_cell_of(row.level, columns->low_y[entry]) == row.y &&
                                 grid_cell_of(row.level, columns->low_z[entry]) == row.z);
}

SPECIALISED void report(GridSearch *search, int other) {
    const ProxyQuery *query = search->query;
    if (query == NULL) {
        ARRAY_PUSH(search->pairs, proxy_pair(search->id, other));
    } else if ((query->proxies->items[other].layer & query->mask) != 0) {
        query->visit(query->context, other);
    }
}

SPECIALISED void scan(GridSearch *search, OverlapTest *test, int first, int end, CellRow row) {
    search->tests += end - first;
    do {
        unsigned in_range = (1U << min_int(end - first, SIMD_WIDTH)) - 1;
        unsigned found = test(&search->columns, first, search->box) & in_range;
        for (; found != 0; found &= found - 1) {
            int entry = first + __builtin_ctz(found);
            if (is_in_row(&search->columns, entry, row)) {
                report(search, search->columns.entries[entry].id);
            }
        }
        first += SIMD_WIDTH;
    } while (first < end);
}

// A row that runs off the end of the table goes on at its start.
SPECIALISED void scan_row(GridSearch *search, OverlapTest *test, const GridLevel *level,
                          uint32_t bucket, uint32_t length, CellRow row) {
    const int *starts = search->columns.starts + level->first_bucket;
    uint32_t bucket_count = level->bucket_mask + 1, end = bucket + length;
    if (end > bucket_count) {
        scan(search, test, starts[0], starts[end - bucket_count], row);
        end = bucket_count;
    }
    scan(search, test, starts[bucket], starts[end], row);
}

#if HAS_SIMD

SIMD_FUNCTION static inline unsigned overlaps_simd(const Columns *columns, int first, Aabb box) {
    return SIMD_BITS((simd_load(columns->low_x + first) <= simd_splat(box.max.x)) &
                     (simd_load(columns->low_y + first) <= simd_splat(box.max.y)) &
                     (simd_load(columns->low_z + first) <= simd_splat(box.max.z)) &
                     (simd_load(columns->high_x + first) >= simd_splat(box.min.x)) &
                     (simd_load(columns->high_y + first) >= simd_splat(box.min.y)) &
                     (simd_load(columns->high_z + first) >= simd_splat(box.min.z)));
}

#endif

// ---- Searching the cells

// Looking up a row of cells costs about as much as scanning this many boxes.
enum { ROW_COST = 2 * SIMD_WIDTH };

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
SPECIALISED void search_level(GridSearch *search, OverlapTest *test, const GridLevel *level) {
    if (!aabb_overlap(search->box, level->bounds)) {
        return;
    }
    if (level->bucket_mask == 0) {
        scan(search, test, level->first, level->first + level->count, ANY_ROW);
        return;
    }
    CellRange cells = cells_near(level, search->box);
    int length = cells.high[0] - cells.low[0] + 1;
    int64_t rows = (int64_t)(cells.high[1] - cells.low[1] + 1) * (cells.high[2] - cells.low[2] + 1);
    if (rows > level->count / (ROW_COST + length)) {
        scan(search, test, level->first, level->first + level->count, ANY_ROW);
        return;
    }
    for (int z = cells.low[2]; z <= cells.high[2]; z++) {
        for (int y = cells.low[1]; y <= cells.high[1]; y++) {
            scan_row(search, test, level, grid_bucket_of(level, cells.low[0], y, z),
                     (uint32_t)length, (CellRow){level, y, z});
        }
    }
}

// Whether a box overlaps anything in a row cannot be predicted, so a branch on it is dear. Every
// comparison is written down instead, and the next overwrites it if it found nothing.
typedef struct OverlapBits {
    int id, first;  // Who looked, and from which entry on.
    unsigned found; // A bit for each entry.
} OverlapBits;

SPECIALISED OverlapBits *test_without_branch(GridSearch *search, OverlapTest *test, int first,
                                             int end, OverlapBits *next) {
    if (__builtin_expect(end - first > SIMD_WIDTH, 0)) {
        scan(search, test, first, end, ANY_ROW);
        return next;
    }
    unsigned found = test(&search->columns, first, search->box) & ((1U << (end - first)) - 1);
    search->tests += end - first;
    *next = (OverlapBits){search->id, first, found};
    return next + (found != 0);
}

static void report_overlaps(const OverlapBits *overlap, const OverlapBits *end,
                            const GridEntry *entries, ProxyPairs *pairs) {
    for (; overlap < end; overlap++) {
        for (unsigned found = overlap->found; found != 0; found &= found - 1) {
            ARRAY_PUSH(pairs,
                       proxy_pair(overlap->id, entries[overlap->first + __builtin_ctz(found)].id));
        }
    }
}

// Of the 26 cells round its own, a box looks in the 13 that come after it, so that each pair is
// met once. They are the next cell in its own row, and three each in four other rows.
SPECIALISED OverlapBits *search_neighbours(GridSearch *search, OverlapTest *test,
                                           const GridLevel *level, int entry, uint32_t bucket,
                                           OverlapBits *next) {
    const int *starts = search->columns.starts + level->first_bucket;
    uint32_t last = level->bucket_mask, up = level->y_stride, back = level->z_stride;
    if (__builtin_expect(bucket < last, 1)) {
        next = test_without_branch(search, test, entry + 1, starts[bucket + 2], next);
    } else {
        scan(search, test, entry + 1, starts[bucket + 1], ANY_ROW);
        scan(search, test, starts[0], starts[1], ANY_ROW);
    }
    const uint32_t offsets[ROWS_AROUND - 1] = {up, back - up, back, back + up};
#pragma GCC unroll 4
    for (int i = 0; i < COUNT_OF(offsets); i++) {
        uint32_t row = (bucket - 1 + offsets[i]) & last;
        if (__builtin_expect(row + 2 <= last, 1)) {
            next = test_without_branch(search, test, starts[row], starts[row + 3], next);
        } else {
            scan_row(search, test, level, row, 3, ANY_ROW);
        }
    }
    return next;
}

static int slice_start(const GridLevel *level, int index, int count) {
    return level->first + (int)((int64_t)level->count * index / count);
}

SPECIALISED void pair_within(const HashGrid *grid, GridLevel level, GridSlice slice,
                             GridPairs *finds, OverlapTest *test) {
    GridSearch search = {columns_of(grid), .pairs = finds->pairs};
    OverlapBits overlaps[ROWS_AROUND * BATCH];
    int end = slice_start(&level, slice.index + 1, slice.count);
    for (int entry = slice_start(&level, slice.index, slice.count);
         entry < end && finds->pairs->count <= finds->max_pairs;) {
        OverlapBits *next = overlaps;
        for (int batch_end = min_int(entry + BATCH, end); entry < batch_end; entry++) {
            search.box = box_at(&search.columns, entry);
            search.id = search.columns.entries[entry].id;
            if (level.bucket_mask == 0) {
                scan(&search, test, entry + 1, level.first + level.count, ANY_ROW);
            } else {
                uint32_t bucket =
                    (uint32_t)(search.columns.entries[entry].bucket - level.first_bucket);
                next = search_neighbours(&search, test, &level, entry, bucket, next);
            }
        }
        report_overlaps(overlaps, next, search.columns.entries, finds->pairs);
    }
    finds->tests += search.tests;
}

typedef struct GridAndLevel {
    const HashGrid *grid;
    const GridLevel *level;
} GridAndLevel;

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
SPECIALISED void pair_levels(GridAndLevel one, GridAndLevel other, GridSlice slice,
                             GridPairs *finds, OverlapTest *test) {
    bool one_searches =
        cost_of_search(one.level, other.level) <= cost_of_search(other.level, one.level);
    GridAndLevel from = one_searches ? one : other, to = one_searches ? other : one;
    GridSearch search = {columns_of(to.grid), .pairs = finds->pairs};
    Columns own_columns = columns_of(from.grid);
    GridLevel level = *to.level;
    int end = slice_start(from.level, slice.index + 1, slice.count);
    for (int entry = slice_start(from.level, slice.index, slice.count);
         entry < end && finds->pairs->count <= finds->max_pairs; entry++) {
        search.box = box_at(&own_columns, entry);
        search.id = own_columns.entries[entry].id;
        search_level(&search, test, &level);
    }
    finds->tests += search.tests;
}

SPECIALISED void find_pairs(const HashGrid *moving, const HashGrid *resting, GridSlice slice,
                            GridPairs *finds, OverlapTest *test) {
    for (int i = 0; i < moving->level_count; i++) {
        pair_within(moving, moving->levels[i], slice, finds, test);
        for (int j = i + 1; j < moving->level_count + resting->level_count; j++) {
            GridAndLevel other =
                j < moving->level_count
                    ? (GridAndLevel){moving, &moving->levels[j]}
                    : (GridAndLevel){resting, &resting->levels[j - moving->level_count]};
            pair_levels((GridAndLevel){moving, &moving->levels[i]}, other, slice, finds, test);
        }
    }
}

// ---- Queries

// A box that moves along a ray through one level.
typedef struct RayWalk {
    const GridLevel *level;
    const Ray *ray;
    Vec3 inverse, extent;
} RayWalk;

// What the moving box sweeps over a span of the ray.
SPECIALISED Aabb swept_box(const RayWalk *walk, RaySpan span) {
    Vec3 from = vec3_add_scaled(walk->ray->origin, walk->ray->direction, span.enter);
    Vec3 to = vec3_add_scaled(walk->ray->origin, walk->ray->direction, span.leave);
    return (Aabb){vec3_sub(vec3_min(from, to), walk->extent),
                  vec3_add(vec3_max(from, to), walk->extent)};
}

// The part of a span in which it can touch the boxes of one layer of cells. A box is filed by its
// low corner, so it may reach through the next layer too.
SPECIALISED RaySpan span_in_layer(const RayWalk *walk, RaySpan span, int axis, int layer) {
    float cell = walk->level->cell, extent = vec3_component(walk->extent, axis);
    float low = (float)layer * cell - vec3_component(walk->ray->origin, axis);
    span.leave = min_float(span.leave, walk->ray->length);
    return span_in_slab(span, low - extent, low + 2 * cell + extent,
                        vec3_component(walk->inverse, axis));
}

// The layer that the ray meets as number `step`, from 0.
SPECIALISED int layer_at(const RayWalk *walk, const CellRange *cells, int axis, int step) {
    return vec3_component(walk->inverse, axis) > 0 ? cells->low[axis] + step
                                                   : cells->high[axis] - step;
}

SPECIALISED void walk_rows(GridSearch *search, OverlapTest *test, const RayWalk *walk,
                           RaySpan in_layer, int z) {
    const GridLevel *level = walk->level;
    CellRange cells = cells_near(level, swept_box(walk, in_layer));
    for (int step = 0; step <= cells.high[1] - cells.low[1]; step++) {
        int y = layer_at(walk, &cells, 1, step);
        RaySpan in_row = span_in_layer(walk, in_layer, 1, y);
        if (in_row.enter <= in_row.leave) {
            search->box = swept_box(walk, in_row);
            CellRange row = cells_near(level, search->box);
            uint32_t length = (uint32_t)max_int(row.high[0] - row.low[0] + 1, 0);
            scan_row(search, test, level, grid_bucket_of(level, row.low[0], y, z), length,
                     (CellRow){level, y, z});
        }
    }
}

// Visits each row of cells that the ray comes near, once and in the ray's direction, and looks only
// along the stretch of the row that it passes. False if the level is quicker to search as a whole.
SPECIALISED bool walk_ray(GridSearch *search, OverlapTest *test, const GridLevel *level) {
    const ProxyQuery *query = search->query;
    RayWalk walk = {level, query->ray, direction_inverse(query->ray->direction), query->extent};
    Aabb start = aabb_around(query->ray->origin, query->extent);
    RaySpan span =
        span_in_box((RaySpan){0, query->ray->length}, vec3_sub(level->bounds.min, start.max),
                    vec3_sub(level->bounds.max, start.min), walk.inverse);
    if (span.enter > span.leave) {
        return true;
    }
    search->box = swept_box(&walk, span);
    Vec3 size = vec3_scale(aabb_size(search->box), level->cells_per_metre);
    float width = 2 + 2 * max_float(walk.extent.y, walk.extent.z) * level->cells_per_metre;
    if (size.y * size.z < 1 || width * (size.y + size.z + 2) * ROW_COST > (float)level->count ||
        width * width * (size.x + 2) > (float)level->count) {
        return false;
    }
    CellRange cells = cells_near(level, search->box);
    for (int step = 0; step <= cells.high[2] - cells.low[2]; step++) {
        int z = layer_at(&walk, &cells, 2, step);
        RaySpan in_layer = span_in_layer(&walk, span, 2, z);
        if (in_layer.enter <= in_layer.leave) {
            walk_rows(search, test, &walk, in_layer, z);
        }
    }
    return true;
}

SPECIALISED void search_grid(const HashGrid *grid, const ProxyQuery *query, OverlapTest *test) {
    GridSearch search = {columns_of(grid), .query = query};
    for (int i = 0; i < grid->level_count; i++) {
        const GridLevel *level = &grid->levels[i];
        search.box = query->box;
        if ((level->layers & query->mask) == 0) {
            continue;
        }
        if (query->ray == NULL || level->bucket_mask == 0 || !walk_ray(&search, test, level)) {
            search_level(&search, test, level);
        }
    }
}

#if HAS_SIMD

SIMD_FUNCTION static void find_pairs_simd(const HashGrid *moving, const HashGrid *resting,
                                          GridSlice slice, GridPairs *finds) {
    find_pairs(moving, resting, slice, finds, overlaps_simd);
}

SIMD_FUNCTION static void query_simd(const HashGrid *grid, const ProxyQuery *query) {
    search_grid(grid, query, overlaps_simd);
}

#endif

void grid_find_pairs(const HashGrid *moving, const HashGrid *resting, GridSlice slice,
                     GridPairs *finds) {
#if HAS_SIMD
    if (simd_available()) {
        find_pairs_simd(moving, resting, slice, finds);
        return;
    }
#endif
    find_pairs(moving, resting, slice, finds, overlaps_scalar);
}

void grid_query(const HashGrid *grid, const ProxyQuery *query) {
#if HAS_SIMD
    if (simd_available()) {
        query_simd(grid, query);
        return;
    }
#endif
    search_grid(grid, query, overlaps_scalar);
}
