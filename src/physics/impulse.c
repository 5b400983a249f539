#include "physics/impulse.h"

// v' = v + J / m and w' = w + I^-1 (r x J)
Motion motion_after_impulse(Motion motion, const InverseMass *inverse, Vec3 impulse, Vec3 arm) {
    Vec3 spin_change = mat3_apply(&inverse->angular, vec3_cross(arm, impulse));
    motion.linear = vec3_add_scaled(motion.linear, impulse, inverse->linear);
    motion.angular = vec3_add(motion.angular, spin_change);
    return motion;
}

// 1/m = 1/m_a + 1/m_b + (r_a x n) . I_a^-1 (r_a x n) + (r_b x n) . I_b^-1 (r_b x n)
// A body that is hit off its centre turns as well, and so feels lighter.
float effective_mass(const InverseMass *a, Vec3 arm_a, const InverseMass *b, Vec3 arm_b,
                     Vec3 direction) {
    Vec3 lever_a = vec3_cross(arm_a, direction);
    Vec3 lever_b = vec3_cross(arm_b, direction);
    float turning_a = vec3_dot(lever_a, mat3_apply(&a->angular, lever_a));
    float turning_b = vec3_dot(lever_b, mat3_apply(&b->angular, lever_b));
    return 1 / (a->linear + b->linear + turning_a + turning_b);
}

// Newton's law of restitution, j = -(1 + e) m v_n: once m v_n to stop the approach, and e times as
// much again to part.
float bounce_impulse(float mass, float parting_speed, float restitution) {
    if (parting_speed >= 0) {
        return 0;
    }
    return -(1 + restitution) * mass * parting_speed;
}

// t = s / -v_n
float time_to_impact(float gap, float parting_speed) {
    if (parting_speed >= 0) {
        return INFINITY;
    }
    return max_float(gap, 0) / -parting_speed;
}
