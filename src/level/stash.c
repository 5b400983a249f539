// Dormant objects in a uniform grid, with a linked list for each cell.
#include "level/stash.h"

#include "base/hash.h"

enum { NO_ENTRY = -1 };

#define STASH_CELL 16.0F // m

Stash stash_create(float half_span) {
    Stash stash = {.half_span = half_span, .side = (int)(2 * half_span / STASH_CELL) + 1};
    int cell_count = stash.side * stash.side;
    stash.first_entries = NEW(int, cell_count);
    for (int i = 0; i < cell_count; i++) {
        stash.first_entries[i] = NO_ENTRY;
    }
    return stash;
}

void stash_free(Stash *stash) {
    free(stash->first_entries);
    pool_free(&stash->pool);
    ARRAY_FREE(&stash->entries);
}

void stash_copy(Stash *to, const Stash *from) {
    if (to->side != from->side) {
        stash_free(to);
        *to = stash_create(from->half_span);
    }
    COPY_ITEMS(to->first_entries, from->first_entries, from->side * from->side);
    pool_copy(&to->pool, &from->pool);
    ARRAY_COPY(&to->entries, &from->entries);
    to->count = from->count;
}

uint64_t stash_hash(uint64_t hash, const Stash *stash) {
    for (int i = 0; i < stash->entries.count; i++) {
        if (pool_slot_in_use(&stash->pool, i)) {
            hash = hash_bytes(hash, &stash->entries.items[i], sizeof(StashEntry));
        }
    }
    return hash;
}

static int cell_of(const Stash *stash, float coordinate) {
    float cells = (coordinate + stash->half_span) / STASH_CELL;
    return (int)clamp_float(cells, 0, (float)(stash->side - 1));
}

void stash_put(Stash *stash, Stashed thing) {
    Vec3 place = thing.pose.position;
    int *first =
        &stash->first_entries[cell_of(stash, place.z) * stash->side + cell_of(stash, place.x)];
    int index = pool_take(&stash->pool).index;
    ARRAY_RESIZE(&stash->entries, pool_slot_count(&stash->pool));
    stash->entries.items[index] = (StashEntry){thing, *first};
    *first = index;
    stash->count++;
}

// `link` is whatever leads to the entry in hand, so that taking the entry is one assignment.
static void take_from_cell(Stash *stash, int *link, Vec2 place, float range, StashedList *taken) {
    while (*link != NO_ENTRY) {
        StashEntry *entry = &stash->entries.items[*link];
        if (vec2_distance(vec3_to_plan(entry->thing.pose.position), place) < range) {
            ARRAY_PUSH(taken, entry->thing);
            pool_release(&stash->pool, pool_handle_at(&stash->pool, *link));
            *link = entry->next;
            stash->count--;
        } else {
            link = &entry->next;
        }
    }
}

void stash_take_near(Stash *stash, Vec3 place, float range, StashedList *taken) {
    int first_column = cell_of(stash, place.x - range);
    int last_column = cell_of(stash, place.x + range);
    int last_row = cell_of(stash, place.z + range);
    for (int row = cell_of(stash, place.z - range); row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            take_from_cell(stash, &stash->first_entries[row * stash->side + column],
                           vec3_to_plan(place), range, taken);
        }
    }
}

void stash_debug_lines(const Stash *stash, DebugLines *lines) {
    const Colour grey = {0.7F, 0.7F, 0.7F, 1};
    const float height = 12; // m
    for (int i = 0; i < stash->entries.count; i++) {
        if (pool_slot_in_use(&stash->pool, i)) {
            Vec3 place = stash->entries.items[i].thing.pose.position;
            debug_line(lines, place, vec3_add_scaled(place, VEC3_UP, height), grey);
        }
    }
}
