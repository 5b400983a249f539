// The forces of a first course in mechanics, and Coulomb's friction.
#pragma once

#include "base/maths.h"
#include "hover/physics.h"

// ---- Forces, and what they do to a mass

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

// ---- Friction
// Coulomb's law: friction is whatever it takes to stop the slip, up to mu times the normal force.

// m/s. Surfaces that slip more slowly than this count as stuck.
#define STICKING_SPEED 0.02F

// The material of a contact between two, as PhysicsMaterial describes. Each one's static friction
// counts as at least its sliding friction.
PhysicsMaterial material_of_pair(const PhysicsMaterial *a, const PhysicsMaterial *b);

// The mu that applies at this speed of slip, in m/s.
float friction_coefficient(const PhysicsMaterial *material, float slip_speed);

// The impulse that friction gives, in N s. `impulse` is what it has given so far, `slip` the
// velocity that is left, `mass` the mass that friction feels, and `normal_impulse` how hard the
// surfaces are pressed together.
Vec3 friction_impulse(Vec3 impulse, Vec3 slip, float mass, float coefficient, float normal_impulse);
