// Bodies in one place all touch, so n of them cost n^2 / 2 contacts: a few lines of a scene could
// ask for all of a machine's memory. This finds that out before a step takes it.
#pragma once

#include "hover/physics.h"

// Whether the next step would need room for more than `max_manifolds`. If so, `worst` is the body
// that was seen to need the most. It stops counting at the limit, and so is quick for any world.
bool physics_is_crowded(const PhysicsWorld *world, int max_manifolds, PhysicsBody *worst);

// From now on, a step that needs room for more than this is refused, and moves nothing. 0, as at
// first, is no limit.
void physics_limit_manifolds(PhysicsWorld *world, int max_manifolds);
bool physics_step_was_refused(const PhysicsWorld *world);
