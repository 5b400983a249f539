// The forces of a first course in mechanics, and what a force does to a mass.
#pragma once

#include "base/vector.h"

// The acceleration, in m/s^2, of a body that falls in `gravity` while `force` newtons push it.
Vec3 newton_acceleration(Vec3 force, float mass, Vec3 gravity);

// The tension of a damped spring, in newtons: positive pulls its ends together. `stretch` is its
// length less its rest length, in m, and `stretch_rate` how fast that grows, in m/s.
float spring_tension(float stiffness, float damping, float stretch, float stretch_rate);

// The air's resistance, in newtons, to a body with a drag constant in kg/m.
Vec3 drag_force(float drag, Vec3 velocity);

// A velocity or spin after `dt` seconds of damping at a rate in 1/s. It never changes direction,
// however long the step.
Vec3 damped_velocity(Vec3 velocity, float damping, float dt);
