// The checks that keep bad numbers out of a world.
#pragma once

#include "base/rotation.h"
#include "hover/physics.h"

// The largest size that each kind of number may have. Products of them still fit in a float.
#define MOST_COORDINATE 1e7F // m
#define MOST_PUSH 1e15F      // N, N m, N s or N m s

// False if a component is NaN or larger than `most`.
static inline bool vector_within(Vec3 vector, float most) {
    return fabsf(vector.x) <= most && fabsf(vector.y) <= most && fabsf(vector.z) <= most;
}

PhysicsStatus validate_world(const PhysicsWorldDef *def);
PhysicsStatus validate_pose(Transform pose);
PhysicsStatus validate_body(const PhysicsBodyDef *def);

// All but whether its bodies exist.
PhysicsStatus validate_joint(const PhysicsJointDef *def);
