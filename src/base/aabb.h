// Boxes whose edges lie along the axes.
#pragma once

#include "base/vector.h"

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
