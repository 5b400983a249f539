#include "physics/forces.h"

// ---- Forces

// a = F / m + g
Vec3 newton_acceleration(Vec3 force, float mass, Vec3 gravity) {
    Vec3 from_force = vec3_scale(force, 1 / mass);
    return vec3_add(from_force, gravity);
}

// T = k x + c dx/dt
float spring_tension(float stiffness, float damping, float stretch, float stretch_rate) {
    float elastic = stiffness * stretch;
    float viscous = damping * stretch_rate;
    return elastic + viscous;
}

// F = -k |v| v: against the motion, and four times as strong at twice the speed. A steady push P
// is therefore matched at the terminal speed sqrt(P / k).
Vec3 drag_force(float drag, Vec3 velocity) {
    float speed = vec3_length(velocity);
    return vec3_scale(velocity, -drag * speed);
}

// dv/dt = -c v. Taking v on the right at the end of the step gives v' = v / (1 + c dt).
Vec3 damped_velocity(Vec3 velocity, float damping, float dt) {
    float fraction_kept = 1 / (1 + damping * dt);
    return vec3_scale(velocity, fraction_kept);
}

// ---- Friction

// mu = sqrt(mu_a mu_b), so that ice is slippery under any shoe.
PhysicsMaterial material_of_pair(const PhysicsMaterial *a, const PhysicsMaterial *b) {
    float static_a = max_float(a->static_friction, a->friction);
    float static_b = max_float(b->static_friction, b->friction);
    return (PhysicsMaterial){
        .friction = sqrtf(a->friction * b->friction),
        .static_friction = sqrtf(static_a * static_b),
        .restitution = max_float(a->restitution, b->restitution),
        .rolling_resistance = max_float(a->rolling_resistance, b->rolling_resistance),
    };
}

// It takes more force to start a slide than to keep one going.
float friction_coefficient(const PhysicsMaterial *material, float slip_speed) {
    if (slip_speed < STICKING_SPEED) {
        return material->static_friction;
    }
    return material->friction;
}

// J' = J - m v, shortened to |J'| <= mu J_n. The limit is on the length, not on each component:
// that would make friction 41% stronger along a diagonal.
Vec3 friction_impulse(Vec3 impulse, Vec3 slip, float mass, float coefficient,
                      float normal_impulse) {
    Vec3 to_stop_slip = vec3_add_scaled(impulse, slip, -mass);
    float limit = coefficient * normal_impulse;
    return vec3_limit(to_stop_slip, limit);
}
