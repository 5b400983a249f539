// Coulomb's law: friction is whatever it takes to stop the slip, up to mu times the normal force.
#pragma once

#include "base/vector.h"
#include "hover/physics.h"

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
