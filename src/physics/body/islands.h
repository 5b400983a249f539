// Islands: the groups of awake bodies that touch or are joined.
#pragma once

#include "physics/world/world.h"

// Gives each awake dynamic body its island, and each island its mass, pace and constraints.
void islands_find(PhysicsWorld *world);

static inline bool is_in_island(const PhysicsWorld *world, int index) {
    return index != NO_INDEX && world->islands.items[index].parent != NO_INDEX;
}

// The island that a pair or joint belongs to; NULL if neither body is both awake and dynamic.
// Either index may be NO_INDEX.
static inline Island *island_between(const PhysicsWorld *world, int a, int b) {
    int inside = is_in_island(world, a) ? a : b;
    Island *islands = world->islands.items;
    return is_in_island(world, inside) ? &islands[islands[inside].parent] : NULL;
}

// Takes every body out of its island. It is needed once the awake bodies have changed.
void islands_reset(PhysicsWorld *world);
