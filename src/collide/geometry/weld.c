#include "collide/geometry/weld.h"

#include "base/memory.h"

// Cells are this many tolerances wide, so that most points need look in only one.
enum { CELL_TOLERANCES = 16, NONE = -1 };

// A hash table of the points kept so far, by cell, with open addressing.
typedef struct Welder {
    const Vec3 *points;
    double cell_size; // m
    int *slots;
    uint64_t slot_count;
} Welder;

// The origin is a cell's centre, so that round coordinates do not lie on borders.
static int64_t cell_of(const Welder *welder, float coordinate) {
    return llround((double)coordinate / welder->cell_size);
}

static uint64_t first_slot(const Welder *welder, int64_t x, int64_t y, int64_t z) {
    const uint64_t stir = 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    uint64_t hash = (((uint64_t)x * stir + (uint64_t)y) * stir + (uint64_t)z) * stir;
    return (hash >> 32) % welder->slot_count;
}

// The slot, from `slot` on, of a point in the region; or else the first empty one.
static uint64_t probe(const Welder *welder, uint64_t slot, Aabb region) {
    while (welder->slots[slot] != NONE &&
           !aabb_contains(region, welder->points[welder->slots[slot]])) {
        slot = (slot + 1) % welder->slot_count;
    }
    return slot;
}

static int find_in(const Welder *welder, Aabb region) {
    for (int64_t x = cell_of(welder, region.min.x); x <= cell_of(welder, region.max.x); x++) {
        for (int64_t y = cell_of(welder, region.min.y); y <= cell_of(welder, region.max.y); y++) {
            for (int64_t z = cell_of(welder, region.min.z); z <= cell_of(welder, region.max.z);
                 z++) {
                int found = welder->slots[probe(welder, first_slot(welder, x, y, z), region)];
                if (found != NONE) {
                    return found;
                }
            }
        }
    }
    return NONE;
}

static void keep(Welder *welder, int index) {
    Vec3 point = welder->points[index];
    uint64_t slot = first_slot(welder, cell_of(welder, point.x), cell_of(welder, point.y),
                               cell_of(welder, point.z));
    welder->slots[probe(welder, slot, AABB_EMPTY)] = index;
}

int *weld_points(const Vec3 *points, int count, float tolerance) {
    int slot_count = 2 * count + 1;
    Welder welder = {points, CELL_TOLERANCES * (double)tolerance, NEW(int, slot_count),
                     (uint64_t)slot_count};
    for (int i = 0; i < slot_count; i++) {
        welder.slots[i] = NONE;
    }
    int *firsts = NEW(int, count);
    for (int i = 0; i < count; i++) {
        firsts[i] = find_in(&welder, aabb_grow((Aabb){points[i], points[i]}, tolerance));
        if (firsts[i] == NONE) {
            firsts[i] = i;
            keep(&welder, i);
        }
    }
    free(welder.slots);
    return firsts;
}
