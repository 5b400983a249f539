#include "collide/broadphase/tuned/grid.h"

#include "collide/broadphase/plain_hash.h"
#include "collide/geometry/lanes.h"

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
    ARRAY_RESERVE(&grid->starts, 4 * count + 2 * GRID_MOST_LEVELS);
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
        if (last < 0 || (last + 1 < GRID_MOST_LEVELS &&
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
