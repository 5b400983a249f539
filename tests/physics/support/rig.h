// A rig for experiments: one world, and short ways to put things in it. Each test runs in a
// process of its own, so it is made on first use and cleared up at exit.
#pragma once

#include "base/memory.h"
#include "hover/collide.h"
#include "hover/physics.h"
#include "support/test.h"

#define G STANDARD_GRAVITY

// Passes if `got` is within `fraction` of `wanted`.
#define ASSERT_RELATIVE(got, wanted, fraction)                                                     \
    ASSERT_NEAR(got, wanted, fabs((double)(wanted) * (fraction)))

// The defaults, but with no sleep.
PhysicsWorld *rig_world(void);

// Throws the world away, and starts another.
void rig_reset(void);

void rig_set_gravity(Vec3 gravity);
void rig_set_rate(float steps_a_second);
void rig_allow_sleep(void);

// Takes care of destroying a collider, which must not be NULL.
const Collider *rig_keep(Collider *collider);

// Definitions to adjust and then add. All have the default material, and a mass of 1 kg.
PhysicsBodyDef rig_shape(Collider *collider, Vec3 position);
PhysicsBodyDef rig_ball(float radius, Vec3 position);
PhysicsBodyDef rig_box(Vec3 size, Vec3 position);
PhysicsBodyDef rig_cube(Vec3 position); // Of 1 m.
PhysicsBodyDef rig_fixed(PhysicsBodyDef def);
PhysicsBodyDef rig_ground(float friction); // 400 m across, with its top at y = 0.

// A static mesh, `cells` squares of edge `cell` each way, about the origin in the plane y = 0.
PhysicsBodyDef rig_grid(int cells, float cell);

PhysicsBody rig_add(PhysicsBodyDef def);
PhysicsJoint rig_join(PhysicsJointType type, PhysicsBody a, Vec3 anchor_a, PhysicsBody b,
                      Vec3 anchor_b);

void rig_step(void);
void rig_run(float seconds);
float rig_time_step(void);

PhysicsBodyState rig_state(PhysicsBody body);
Vec3 rig_position(PhysicsBody body); // Of the centre of mass.
Vec3 rig_velocity(PhysicsBody body);
Vec3 rig_spin(PhysicsBody body);

// Sums over all the bodies. Angular momentum is about the origin; energy includes gravity's.
Vec3 rig_momentum(void);
Vec3 rig_angular_momentum(void);
float rig_energy(void);

// How many events of a type the last step raised.
int rig_event_count(PhysicsEventType type);

Quat rig_random_rotation(Random *random);
