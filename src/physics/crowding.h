// Bodies that start inside one another all touch, so n of them cost n^2 / 2 contacts: a few lines
// of a scene could ask for all of a machine's memory. This finds that out before a step does.
#pragma once

#include "hover/physics.h"

// Whether the next step would need room for more than `max_manifolds`. If so, `worst` is the body
// that was seen to need the most. It stops counting at the limit, and so is quick for any world.
bool physics_is_crowded(const PhysicsWorld *world, int max_manifolds, PhysicsBody *worst);
