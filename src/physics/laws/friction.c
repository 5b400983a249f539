#include "physics/laws/friction.h"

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
    float most = coefficient * normal_impulse;
    return vec3_limit(to_stop_slip, most);
}
