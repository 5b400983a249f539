// Contacts as users see them.
#pragma once

#include "physics/world/world.h"

// Where a point of one of the pair's patches lies in the world, after the step.
Vec3 contact_position(const PhysicsWorld *world, const Pair *pair, PatchPoint point);
