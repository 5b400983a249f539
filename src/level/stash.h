// Keeps things that are far from every player as plain records, at no cost to a tick, and hands
// them back as they were left when a player comes near.
#pragma once

#include "base/debug_lines.h"
#include "base/memory.h"

typedef struct Stashed {
    int kind, number; // The host's own.
    Transform pose;
    Vec3 velocity; // m/s
    float health;
} Stashed;

typedef struct StashEntry {
    Stashed thing;
    int next; // The next entry of its cell, or -1.
} StashEntry;

// Things are filed by cell, so that a search never looks at those that are far away.
typedef struct Stash {
    float half_span; // m; a thing beyond it is filed in the nearest cell.
    int side;
    int *first_entries; // By cell; -1 for none.
    Pool pool;
    ARRAY(StashEntry) entries;
    int count;
} Stash;

typedef ARRAY(Stashed) StashedList;

Stash stash_create(float half_span);
void stash_free(Stash *stash);

// A zeroed stash may be copied into.
void stash_copy(Stash *to, const Stash *from);
uint64_t stash_hash(uint64_t hash, const Stash *stash);

void stash_put(Stash *stash, Stashed thing);

// Moves everything within `range` of a place, in plan, from the stash to the end of the list.
void stash_take_near(Stash *stash, Vec3 place, float range, StashedList *taken);

// A post where each thing was left.
void stash_debug_lines(const Stash *stash, DebugLines *lines);
