// A rotation as the three axes that it leads to: quicker than a quaternion for many points.
#pragma once

#include "base/maths.h"

typedef struct Basis {
    Vec3 axes[3];
} Basis;

static inline Basis basis_from_quat(Quat q) {
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, yz = 2 * q.y * q.z, zx = 2 * q.z * q.x;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (Basis){{{1 - yy - zz, xy + wz, zx - wy},
                    {xy - wz, 1 - zz - xx, yz + wx},
                    {zx + wy, yz - wx, 1 - xx - yy}}};
}

static inline Vec3 basis_rotate(const Basis *basis, Vec3 v) {
    Vec3 along_x = vec3_scale(basis->axes[0], v.x);
    return vec3_add_scaled(vec3_add_scaled(along_x, basis->axes[1], v.y), basis->axes[2], v.z);
}

static inline Vec3 basis_unrotate(const Basis *basis, Vec3 v) {
    return (Vec3){vec3_dot(basis->axes[0], v), vec3_dot(basis->axes[1], v),
                  vec3_dot(basis->axes[2], v)};
}

// Half the size of the upright box that holds a turned one.
static inline Vec3 basis_reach(const Basis *basis, Vec3 half_size) {
    Basis unsigned_axes = {
        {vec3_abs(basis->axes[0]), vec3_abs(basis->axes[1]), vec3_abs(basis->axes[2])}};
    return basis_rotate(&unsigned_axes, half_size);
}

// An upright box that holds `box` once that is turned about the origin.
static inline Aabb aabb_rotate(Aabb box, Quat rotation) {
    Basis basis = basis_from_quat(rotation);
    return aabb_around(basis_rotate(&basis, aabb_centre(box)),
                       basis_reach(&basis, vec3_scale(aabb_size(box), 0.5F)));
}
