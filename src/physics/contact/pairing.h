// Keeps the lists of pairs in step with the broadphase.
#pragma once

#include "physics/world/world.h"

// Moves pairs between the active and dormant lists, after bodies have woken or slept.
void pairing_regroup(PhysicsWorld *world);

// Fills world->next with the pairs whose reaches overlap, each with room for its patches, and
// with those of the last step that have parted and owe an event.
void pairing_list_next(PhysicsWorld *world);

// What two bodies are to each other, by their types, layers and joints.
PairKind pairing_kind(const PhysicsWorld *world, int a, int b);

static inline bool pair_kind_collides(PairKind kind) {
    return kind != PAIR_TRIGGER && kind != PAIR_UNCONCERNED;
}

// How many manifolds a step keeps room for between two bodies that are near each other.
static inline int pairing_max_manifolds(const PhysicsWorld *world, int a, int b) {
    return world->convex.items[a] && world->convex.items[b] ? 1 : PAIR_MOST_MANIFOLDS;
}
