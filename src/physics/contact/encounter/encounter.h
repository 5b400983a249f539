// Where two bodies will meet in the coming step, if they keep to their forecasts.
#pragma once

#include "physics/body/body.h"
#include "physics/contact/pair.h"

// Writes their patches, with no forces yet, and returns how many. There must be room for
// PAIR_MOST_MANIFOLDS, or for one if both are convex.
int encounter_find_patches(const PhysicsWorldDef *settings, const Body *a, const Body *b,
                           Patch *patches);

// Whether they overlap where they stand.
bool encounter_overlaps(const PhysicsWorldDef *settings, const Body *a, const Body *b);

// How far, in m, two bodies may move past each other before a look at the start of the step is no
// guide to its end.
float encounter_safe_travel(const Body *a, const Body *b);
