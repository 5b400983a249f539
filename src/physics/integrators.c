#include "physics/integrators.h"

static Vec3 acceleration_of(Particle particle, AccelerationField field) {
    return field.at(particle, field.context);
}

// x' = x + v dt and v' = v + a dt, both from the old state.
Particle integrate_explicit_euler(Particle particle, AccelerationField field, float dt) {
    Vec3 acceleration = acceleration_of(particle, field);
    return (Particle){
        .position = vec3_add_scaled(particle.position, particle.velocity, dt),
        .velocity = vec3_add_scaled(particle.velocity, acceleration, dt),
    };
}

// v' = v + a dt, and then x' = x + v' dt with the new velocity.
Particle integrate_semi_implicit_euler(Particle particle, AccelerationField field, float dt) {
    Vec3 acceleration = acceleration_of(particle, field);
    particle.velocity = vec3_add_scaled(particle.velocity, acceleration, dt);
    particle.position = vec3_add_scaled(particle.position, particle.velocity, dt);
    return particle;
}

// x' = x + v dt + a dt^2 / 2, and then v' = v + (a + a') dt / 2. A force such as drag needs the
// new velocity to give a', and Euler's guess at it is good enough to keep the second order.
Particle integrate_verlet(Particle particle, AccelerationField field, float dt) {
    Vec3 before = acceleration_of(particle, field);
    Vec3 half_way = vec3_add_scaled(particle.velocity, before, dt / 2);
    Particle next = {
        .position = vec3_add_scaled(particle.position, half_way, dt),
        .velocity = vec3_add_scaled(particle.velocity, before, dt),
    };
    Vec3 after = acceleration_of(next, field);
    next.velocity = vec3_add_scaled(half_way, after, dt / 2);
    return next;
}

// How fast a particle's state changes.
typedef struct Slope {
    Vec3 velocity, acceleration;
} Slope;

static Slope slope_at(Particle particle, AccelerationField field) {
    return (Slope){particle.velocity, acceleration_of(particle, field)};
}

static Particle follow(Particle particle, Slope slope, float dt) {
    return (Particle){vec3_add_scaled(particle.position, slope.velocity, dt),
                      vec3_add_scaled(particle.velocity, slope.acceleration, dt)};
}

// y' = y + (k1 + 2 k2 + 2 k3 + k4) dt / 6, from the slopes at the start, twice in the middle, and
// at the end, each reached by following the one before.
Particle integrate_runge_kutta(Particle particle, AccelerationField field, float dt) {
    Slope k1 = slope_at(particle, field);
    Slope k2 = slope_at(follow(particle, k1, dt / 2), field);
    Slope k3 = slope_at(follow(particle, k2, dt / 2), field);
    Slope k4 = slope_at(follow(particle, k3, dt), field);
    particle = follow(particle, k1, dt / 6);
    particle = follow(particle, k2, dt / 3);
    particle = follow(particle, k3, dt / 3);
    return follow(particle, k4, dt / 6);
}
