#include "physics/inertia.h"

// v_p = v + w x r
Vec3 point_velocity(const Motion *motion, Vec3 arm) {
    Vec3 from_spin = vec3_cross(motion->angular, arm);
    return vec3_add(motion->linear, from_spin);
}

// t = r x F
Vec3 torque_of_force(Vec3 force, Vec3 arm) {
    return vec3_cross(arm, force);
}

// I_world = R I R^T: into the body's axes, through the tensor, and back.
Mat3 tensor_in_world(const Mat3 *tensor, Quat rotation) {
    Mat3 turn = mat3_from_quat(rotation);
    Mat3 turn_times_tensor = mat3_times_transpose(&turn, tensor); // I^T = I
    return mat3_times_transpose(&turn_times_tensor, &turn);
}

// q' = (n tan(a/2), 1) q, made unit, turns q by the angle a = |w| dt about n = w / |w|.
// With x = a/2, tan x is nearly x (1 + x^2 / 3).
Quat rotation_advance(Quat rotation, Vec3 spin, float dt) {
    Vec3 half_angle = vec3_scale(spin, dt / 2);
    Vec3 tangent = vec3_scale(half_angle, 1 + vec3_length_squared(half_angle) / 3);
    Quat turn = {tangent.x, tangent.y, tangent.z, 1};
    return quat_unit(quat_mul(turn, rotation));
}

// Euler's equations with no torque: I dw/dt = (I w) x w. The angular momentum I w stands still in
// the world, so as the body turns under it the spin must change.
Vec3 gyroscopic_acceleration(const Mat3 *inertia, const Mat3 *inverse_inertia, Vec3 spin) {
    Vec3 momentum = mat3_apply(inertia, spin);
    Vec3 torque = vec3_cross(momentum, spin);
    return mat3_apply(inverse_inertia, torque);
}

// E = m v^2 / 2 + w . (I w) / 2
float kinetic_energy(float mass, Vec3 velocity, const Mat3 *inertia, Vec3 spin) {
    float of_motion = mass * vec3_length_squared(velocity) / 2;
    float of_spin = vec3_dot(spin, mat3_apply(inertia, spin)) / 2;
    return of_motion + of_spin;
}
