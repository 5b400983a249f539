// A shape as the mesh keeps it: snapped edges, and the heights that it concerns.
#pragma once

#include "hover/nav.h"
#include "nav/geometry/plan.h"

typedef struct Shape {
    SegmentArray edges; // Each runs forward (see point_before).
    Box bounds;
    float low, high; // m: it affects floors between these heights. A sheet's `low` is its height
    Vec2 slope;      // at the lowest corner of its bounds, and it rises this much a metre.
    NavRole role;
    uint8_t area;
    bool is_in_atlas; // It was there when the mesh was prepared.
} Shape;

// Overwrites `shape`, reusing its array. A sheet may stray `flatness` metres from its plane.
NavError shape_make(Shape *shape, const NavShape *description, float flatness);

bool shape_equal(const Shape *a, const Shape *b);

// Whether a point is inside the outline. Of two shapes that share an edge, a point on it is
// inside just one.
bool shape_contains(const Shape *shape, Point point);

static inline bool shape_affects_height(const Shape *shape, float height) {
    return shape->low <= height && height <= shape->high;
}

static inline float sheet_height(const Shape *sheet, Point point) {
    Vec2 offset = plan_to_vec2(plan_sub(plan_of(point), plan_of(sheet->bounds.min)));
    return sheet->low + vec2_dot(sheet->slope, offset);
}

// False for NaN too.
static inline bool position_in_range(Vec3 position) {
    return fabsf(position.x) <= NAV_RANGE && fabsf(position.y) <= NAV_RANGE &&
           fabsf(position.z) <= NAV_RANGE;
}
