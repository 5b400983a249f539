#include "physics/laws/forces.h"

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
    float share_kept = 1 / (1 + damping * dt);
    return vec3_scale(velocity, share_kept);
}
