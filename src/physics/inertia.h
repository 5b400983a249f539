// Inertia tensors, and how a rigid body turns.
#pragma once

#include "base/maths.h"

// ---- Three-by-three matrices

typedef struct Mat3 {
    Vec3 x, y, z; // The rows.
} Mat3;

// M v
static inline Vec3 mat3_apply(const Mat3 *m, Vec3 v) {
    return (Vec3){vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v)};
}

static inline Mat3 mat3_scale(const Mat3 *m, float factor) {
    return (Mat3){vec3_scale(m->x, factor), vec3_scale(m->y, factor), vec3_scale(m->z, factor)};
}

// A B^T: each entry is a row of A dotted with a row of B.
static inline Mat3 mat3_times_transpose(const Mat3 *a, const Mat3 *b) {
    return (Mat3){mat3_apply(b, a->x), mat3_apply(b, a->y), mat3_apply(b, a->z)};
}

// The sum of the diagonal.
static inline float mat3_trace(const Mat3 *m) {
    return m->x.x + m->y.y + m->z.z;
}

static inline Mat3 mat3_from_quat(Quat q) {
    return (Mat3){
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.z * q.w), 2 * (q.x * q.z + q.y * q.w)},
        {2 * (q.x * q.y + q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.x * q.w)},
        {2 * (q.x * q.z - q.y * q.w), 2 * (q.y * q.z + q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y)},
    };
}

// Cramer's rule, on a copy of trace 1 so that the determinant neither overflows nor vanishes.
static inline Mat3 mat3_invert_symmetric(const Mat3 *m) {
    float scale = 1 / mat3_trace(m);
    Mat3 unit = mat3_scale(m, scale);
    Mat3 cofactors = {vec3_cross(unit.y, unit.z), vec3_cross(unit.z, unit.x),
                      vec3_cross(unit.x, unit.y)};
    return mat3_scale(&cofactors, scale / vec3_dot(unit.x, cofactors.x));
}

// ---- How a rigid body turns

// An `arm` runs from the centre of mass to a point of the body, in m.

// A rate or an amount of movement: a velocity with a spin, or a displacement with an angle.
typedef struct Motion {
    Vec3 linear;     // m/s or m
    Vec3 angular;    // rad/s or rad
    float unused[2]; // Makes eight floats, which a SIMD instruction loads at once.
} Motion;

// The velocity of the point of a body that lies at `arm`.
Vec3 point_velocity(const Motion *motion, Vec3 arm);

// The torque, in N m, of a force that acts at `arm`.
Vec3 torque_of_force(Vec3 force, Vec3 arm);

// A symmetric tensor that is given in a body's axes, such as its inertia, in the world's axes.
Mat3 tensor_in_world(const Mat3 *tensor, Quat rotation);

// The unit rotation after turning for `dt` seconds at a spin in world axes.
Quat rotation_advance(Quat rotation, Vec3 spin, float dt);

// How fast a free body's spin changes, in rad/s^2. Everything is in the body's axes.
Vec3 gyroscopic_acceleration(const Mat3 *inertia, const Mat3 *inverse_inertia, Vec3 spin);

// In joules. The spin and the inertia must be in the same axes.
float kinetic_energy(float mass, Vec3 velocity, const Mat3 *inertia, Vec3 spin);
