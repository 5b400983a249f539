// Scalars, vectors, trigonometry, rotations and bounding boxes.
//
// These use only + - * / and the square root, which IEEE 754 fixes to the bit, so the simulation
// may call any of them. Matrices are cglm's: see matrix.h.
#pragma once

#include "hover/base.h"

#include <math.h>

// ---- Scalars

#define PI 3.14159265358979F
#define STANDARD_GRAVITY 9.81F // m/s^2

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

// The index in [0, count) of a ring's item, for any index, negative ones too.
static inline int wrap_int(int index, int count) {
    int rest = index % count;
    return rest < 0 ? rest + count : rest;
}

// The value in [0, period] that differs from `value` by whole periods.
static inline float wrap_float(float value, float period) {
    return value - period * floorf(value / period);
}

static inline float square(float value) {
    return value * value;
}

static inline float sign_of(float value) {
    return value < 0 ? -1.0F : 1.0F;
}

// Linear interpolation: `from` at t = 0, and `to` at t = 1.
static inline float lerp(float from, float to, float t) {
    return from + (to - from) * t;
}

// The inverse of lerp, clamped: how far `value` has come from `from` to `to`, from 0 to 1.
static inline float ramp(float value, float from, float to) {
    return clamp_float((value - from) / (to - from), 0, 1);
}

// Smoothstep, 3 t^2 - 2 t^3: it rises from 0 to 1 as t does, but starts and ends level.
static inline float ease(float t) {
    return t * t * (3 - 2 * t);
}

// Moves toward the target by at most `step`, and never past it.
static inline float approach(float value, float target, float step) {
    return value + clamp_float(target - value, -step, step);
}

static inline float to_radians(float degrees) {
    return degrees * (PI / 180);
}

static inline float to_degrees(float radians) {
    return radians * (180 / PI);
}

// ---- Vectors

typedef HoverVec2 Vec2;
typedef HoverVec3 Vec3;

#define VEC3_ZERO ((Vec3){0, 0, 0})
#define VEC3_RIGHT ((Vec3){1, 0, 0})
#define VEC3_UP ((Vec3){0, 1, 0})
#define VEC3_FORWARD ((Vec3){0, 0, -1})

// A shorter vector than this has no direction worth trusting.
#define SHORTEST_DIRECTION 1e-12F

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec3_negate(Vec3 v) {
    return (Vec3){-v.x, -v.y, -v.z};
}

// a + b * factor
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

// Component by component.
static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z)};
}

static inline Vec3 vec3_abs(Vec3 v) {
    return (Vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length_squared(Vec3 v) {
    return vec3_dot(v, v);
}

static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

// The unit vector along v, or `fallback` where v has no direction.
static inline Vec3 vec3_unit_or(Vec3 v, Vec3 fallback) {
    float length = vec3_length(v);
    return length > SHORTEST_DIRECTION ? vec3_scale(v, 1 / length) : fallback;
}

static inline Vec3 vec3_unit(Vec3 v) {
    return vec3_unit_or(v, VEC3_ZERO);
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, float t) {
    return vec3_add_scaled(from, vec3_sub(to, from), t);
}

// v, shortened if it is longer than `max_length`.
static inline Vec3 vec3_limit(Vec3 v, float max_length) {
    float length = vec3_length(v);
    return length > max_length ? vec3_scale(v, max_length / length) : v;
}

// The part of v that lies in the plane with this unit normal: v - (v . n) n.
static inline Vec3 vec3_on_plane(Vec3 v, Vec3 normal) {
    return vec3_add_scaled(v, normal, -vec3_dot(v, normal));
}

// Some unit vector at right angles to the unit vector v.
static inline Vec3 vec3_perpendicular(Vec3 v) {
    return vec3_unit(vec3_cross(v, fabsf(v.x) < 0.5F ? VEC3_RIGHT : VEC3_UP));
}

// Axis 0 is x, 1 is y and 2 is z.
static inline float vec3_component(Vec3 v, int axis) {
    const float components[] = {v.x, v.y, v.z};
    return components[axis];
}

static inline bool vec3_is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// The plan view is the world seen from above: its (x, y) is the world's (x, z).
static inline Vec2 vec3_to_plan(Vec3 v) {
    return (Vec2){v.x, v.z};
}

static inline Vec3 vec3_from_plan(Vec2 plan, float height) {
    return (Vec3){plan.x, height, plan.y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float factor) {
    return vec2_add(a, vec2_scale(b, factor));
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// |a| |b| sin(angle from a to b), where angles grow from +x toward +y.
static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// v turned a quarter, from +x toward +y.
static inline Vec2 vec2_perpendicular(Vec2 v) {
    return (Vec2){-v.y, v.x};
}

static inline float vec2_length(Vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static inline Vec2 vec2_unit(Vec2 v) {
    float length = vec2_length(v);
    return length > SHORTEST_DIRECTION ? vec2_scale(v, 1 / length) : (Vec2){0, 0};
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float t) {
    return vec2_add_scaled(from, vec2_sub(to, from), t);
}

// ---- Trigonometry

// Angles are in radians.
//
// libm chooses its code by processor, so its last bit differs between machines. These are series
// in plain arithmetic: the same bits everywhere, and good to a float's last digit.

float trig_sin(float angle);
float trig_cos(float angle);

// The angle of the point (x, y) from the x axis, from -pi to pi; 0 at the origin.
float trig_atan2(float y, float x);

// A cosine beyond -1 to 1 counts as that limit.
float trig_acos(float cosine);

// ---- Unit quaternions, and rigid transforms

typedef HoverQuat Quat;
typedef HoverTransform Transform;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((Transform){{0, 0, 0}, {0, 0, 0, 1}})

// A right-handed turn of `angle` radians about a unit axis.
Quat quat_from_axis_angle(Vec3 axis, float angle);

// The rotation that points a body's nose (-z) along `forward`, with its top as near `up` as can be.
Quat quat_facing(Vec3 forward, Vec3 up);

// Normalised linear interpolation (nlerp), along the shorter arc.
Quat quat_lerp(Quat from, Quat to, float t);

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

static inline Transform transform_lerp(Transform from, Transform to, float t) {
    return (Transform){vec3_lerp(from.position, to.position, t),
                       quat_lerp(from.rotation, to.rotation, t)};
}

// ---- Axis-aligned bounding boxes (AABBs)

typedef HoverAabb Aabb;

// Inside out, so that the first point included becomes the whole box.
#define AABB_EMPTY ((Aabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Aabb aabb_around(Vec3 centre, Vec3 half_size) {
    return (Aabb){vec3_sub(centre, half_size), vec3_add(centre, half_size)};
}

static inline Aabb aabb_include(Aabb box, Vec3 point) {
    return (Aabb){vec3_min(box.min, point), vec3_max(box.max, point)};
}

static inline Aabb aabb_union(Aabb a, Aabb b) {
    return (Aabb){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static inline Aabb aabb_grow(Aabb box, float margin) {
    Vec3 all_round = {margin, margin, margin};
    return (Aabb){vec3_sub(box.min, all_round), vec3_add(box.max, all_round)};
}

static inline Vec3 aabb_centre(Aabb box) {
    return vec3_scale(vec3_add(box.min, box.max), 0.5F);
}

static inline Vec3 aabb_size(Aabb box) {
    return vec3_sub(box.max, box.min);
}

// Two boxes overlap unless an axis separates them. Touching counts.
static inline bool aabb_overlap(Aabb a, Aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool aabb_contains(Aabb box, Vec3 point) {
    return aabb_overlap(box, (Aabb){point, point});
}
