// Three-by-three matrices, for inertia tensors.
#pragma once

#include "base/rotation.h"

typedef struct Mat3 {
    Vec3 x, y, z; // The rows.
} Mat3;

#define MAT3_ZERO ((Mat3){{0, 0, 0}, {0, 0, 0}, {0, 0, 0}})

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
