// Rotations as unit quaternions, and transforms made of one and a position.
#pragma once

#include "base/vector.h"

typedef HoverQuat Quat;
typedef HoverTransform Transform;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((Transform){{0, 0, 0}, {0, 0, 0, 1}})

// A right-handed turn of `angle` radians about a unit axis.
Quat quat_from_axis_angle(Vec3 axis, float angle);

// The rotation that points a body's nose (-z) along `forward`, with its top as near `up` as can be.
Quat quat_facing(Vec3 forward, Vec3 up);

// Blends along the shorter arc.
Quat quat_lerp(Quat from, Quat to, float share);

// The rotation b followed by the rotation a.
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline Quat quat_unit(Quat q) {
    float scale = 1 / sqrtf(quat_dot(q, q));
    return (Quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

// v' = v + w t + u x t, where u = (x, y, z) and t = 2 u x v.
static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 u = {q.x, q.y, q.z};
    Vec3 t = vec3_scale(vec3_cross(u, v), 2);
    return vec3_add(vec3_add_scaled(v, t, q.w), vec3_cross(u, t));
}

static inline Vec3 quat_unrotate(Quat q, Vec3 v) {
    return quat_rotate(quat_inverse(q), v);
}

static inline Vec3 transform_to_world(Transform frame, Vec3 local_point) {
    return vec3_add(frame.position, quat_rotate(frame.rotation, local_point));
}

static inline Vec3 transform_to_local(Transform frame, Vec3 world_point) {
    return quat_unrotate(frame.rotation, vec3_sub(world_point, frame.position));
}

// The world pose of a child whose pose is given in its parent's frame.
static inline Transform transform_compose(Transform parent, Transform child) {
    return (Transform){transform_to_world(parent, child.position),
                       quat_mul(parent.rotation, child.rotation)};
}

// A world pose as seen from `frame`.
static inline Transform transform_relative(Transform frame, Transform pose) {
    return (Transform){transform_to_local(frame, pose.position),
                       quat_mul(quat_inverse(frame.rotation), pose.rotation)};
}

static inline Transform transform_lerp(Transform from, Transform to, float share) {
    return (Transform){vec3_lerp(from.position, to.position, share),
                       quat_lerp(from.rotation, to.rotation, share)};
}
