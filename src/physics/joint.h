// A joint as the world keeps it.
#pragma once

#include "physics/body.h"

enum { JOINT_MAX_ROWS = 5 }; // A hinge takes away five of the six ways to move.

typedef struct JointEnd {
    int body;       // NO_INDEX for the fixed world.
    Vec3 anchor;    // m, in the frame of the body's collider
    int next_joint; // In the list of that body's joints.
} JointEnd;

typedef struct Joint {
    PhysicsJointDef def; // As it was given, but with its length worked out.
    JointEnd a, b;
    Vec3 axis;                        // The hinge's, in a's frame.
    Vec3 across[2];                   // At right angles to it and to each other, in b's frame.
    float row_forces[JOINT_MAX_ROWS]; // At the end of the last step: for warm starting.
    Vec3 force;                       // N on b, the mean over the last step
} Joint;

// Whether a joint between the two says that they do not collide.
bool joints_keep_from_colliding(const PhysicsWorld *world, int a, int b);

// Removes every joint of a body.
void joints_remove_from(PhysicsWorld *world, int body);

// Wakes every body that is joined to this one.
void joints_wake_partners(PhysicsWorld *world, int body);
