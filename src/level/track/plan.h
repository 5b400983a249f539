// Geometry in plan: the track seen from above, where heights do not count.
#pragma once

#include "base/maths.h"

static inline Vec2 plan_between(Vec3 from, Vec3 to) {
    return vec3_to_plan(vec3_sub(to, from));
}

static inline float plan_distance(Vec3 a, Vec3 b) {
    return vec2_length(plan_between(a, b));
}

// The share of the way from a to b, from 0 to 1, at which that segment is nearest to a point.
static inline float plan_nearest_share(Vec3 point, Vec3 a, Vec3 b) {
    Vec2 along = plan_between(a, b);
    float length_squared = max_float(vec2_dot(along, along), SHORTEST_DIRECTION);
    return clamp_float(vec2_dot(plan_between(a, point), along) / length_squared, 0, 1);
}

static inline float plan_distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
    return plan_distance(point, vec3_lerp(a, b, plan_nearest_share(point, a, b)));
}

// Whether a point is to the right of one who goes from a to b.
static inline bool plan_is_to_right(Vec3 point, Vec3 a, Vec3 b) {
    return vec2_cross(plan_between(a, b), plan_between(a, point)) > 0;
}
