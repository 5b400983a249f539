// Islands: the groups of awake bodies that touch or are joined.
#pragma once

#include "physics/world/world.h"

// Gives each awake dynamic body its island, and each island its mass, pace and constraints.
void islands_find(PhysicsWorld *world);

// The island that a pair or joint belongs to; NULL if neither body is both awake and dynamic.
// Either index may be NO_INDEX.
Island *island_between(const PhysicsWorld *world, int a, int b);

// Takes every body out of its island. It is needed once the awake bodies have changed.
void islands_reset(PhysicsWorld *world);
