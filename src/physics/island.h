// Islands of bodies that touch or are joined, and their sleep.
#pragma once

#include "physics/body.h"
#include "physics/world.h"

// ---- Islands
// Islands: the groups of awake bodies that touch or are joined.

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

// ---- Sleep
// An island that has stayed in one place falls asleep, and costs nothing until it is disturbed.

// Wakes a body with its island, and restarts its wait for sleep. A static body stays as it is.
void sleep_wake(PhysicsWorld *world, int index);

// Wakes the bodies within a body's reach.
void sleep_wake_around(PhysicsWorld *world, int index);

// Notes that a body has moved by `travel` in a step of `dt` seconds.
void sleep_note_travel(Body *body, const Motion *travel, float dt);

// Puts to sleep each island whose bodies have all been still, and kinematic bodies that stand.
void sleep_settle(PhysicsWorld *world);

// Brings the world's list of awake bodies up to date.
void sleep_list_awake(PhysicsWorld *world);
