// Vectors in the plane and in space.
#pragma once

#include "base/scalar.h"
#include "hover/base.h"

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

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, float share) {
    return vec3_add_scaled(from, vec3_sub(to, from), share);
}

// v, shortened if it is longer than `longest`.
static inline Vec3 vec3_limit(Vec3 v, float longest) {
    float length = vec3_length(v);
    return length > longest ? vec3_scale(v, longest / length) : v;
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

// The plan is the world seen from above: plan (x, y) is world (x, z).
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

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float share) {
    return vec2_add_scaled(from, vec2_sub(to, from), share);
}
