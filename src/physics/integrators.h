// Four ways to advance one particle by one step, for comparing their errors side by side.
#pragma once

#include "base/maths.h"

typedef struct Particle {
    Vec3 position; // m
    Vec3 velocity; // m/s
} Particle;

// Gives the acceleration, in m/s^2, of a particle in any state.
typedef struct AccelerationField {
    Vec3 (*at)(Particle particle, const void *context);
    const void *context;
} AccelerationField;

typedef Particle Integrator(Particle particle, AccelerationField field, float dt);

// First order. An oscillator gains energy without end.
Particle integrate_explicit_euler(Particle particle, AccelerationField field, float dt);

// First order. An oscillator's energy stays near its true value. Rigid bodies move this way.
Particle integrate_semi_implicit_euler(Particle particle, AccelerationField field, float dt);

// Velocity Verlet. Second order, and an oscillator's energy stays near its true value.
Particle integrate_verlet(Particle particle, AccelerationField field, float dt);

// The classical Runge-Kutta method (RK4). Fourth order. An oscillator loses energy, very slowly.
Particle integrate_runge_kutta(Particle particle, AccelerationField field, float dt);
