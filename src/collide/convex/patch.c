#include "collide/convex/patch.h"

static const float SAME_PLACE = 2e-3F; // m
static const float SAME_DEPTH = 1e-4F; // m

// Where a face lies flat, rounding alone would choose its deepest point, anew in each tick. This
// slight tilt, along no line that a scene would favour, makes the same corner win every time.
static const Vec3 TIE_BREAKING_TILT = {0.83e-3F, 0.31e-3F, 0.46e-3F};

// For the same reason, a later point must beat an earlier one by this factor.
static const float CLEAR_WIN = 1.001F;

int deepest_point(const ManifoldPoint *points, int count) {
    int deepest = 0;
    for (int i = 1; i < count; i++) {
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    }
    return deepest;
}

float patch_separation(const Patch *patch) {
    return patch->count > 0 ? patch->points[deepest_point(patch->points, patch->count)].separation
                            : INFINITY;
}

void patch_add(Patch *patch, ManifoldPoint point) {
    for (int i = 0; i < patch->count; i++) {
        ManifoldPoint *old = &patch->points[i];
        if (vec3_length_squared(vec3_sub(old->offset, point.offset)) < square(SAME_PLACE)) {
            *old = point.separation < old->separation - SAME_DEPTH ? point : *old;
            return;
        }
    }
    if (patch->count == PATCH_MOST_POINTS) {
        patch_reduce(patch);
    }
    patch->points[patch->count++] = point;
}

// Twice the area of the triangle a, b, c; negative if it runs clockwise about the normal.
static float area_of(const Patch *patch, Vec3 a, Vec3 b, Vec3 c) {
    return vec3_dot(patch->normal, vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
}

// What a point would add to those that are chosen already: depth, then length, then area.
static float merit(const Patch *patch, int chosen, ManifoldPoint point) {
    Vec3 a = patch->points[0].offset, b = patch->points[1].offset, c = patch->points[2].offset;
    Vec3 p = point.offset;
    switch (chosen) {
    case 0:
        return vec3_dot(vec3_sub(p, a), TIE_BREAKING_TILT) + patch->points[0].separation -
               point.separation;
    case 1:
        return vec3_length_squared(vec3_sub(p, a));
    case 2:
        return fabsf(area_of(patch, a, b, p));
    default: {
        float outward = -sign_of(area_of(patch, a, b, c));
        return max_float(
            outward * area_of(patch, a, b, p),
            max_float(outward * area_of(patch, b, c, p), outward * area_of(patch, c, a, p)));
    }
    }
}

void patch_reduce(Patch *patch) {
    if (patch->count <= MANIFOLD_MOST_POINTS) {
        return;
    }
    for (int chosen = 0; chosen < MANIFOLD_MOST_POINTS; chosen++) {
        int best = chosen;
        float best_merit = merit(patch, chosen, patch->points[chosen]);
        for (int i = chosen + 1; i < patch->count; i++) {
            float own_merit = merit(patch, chosen, patch->points[i]);
            if (own_merit > best_merit * CLEAR_WIN) {
                best = i;
                best_merit = own_merit;
            }
        }
        ManifoldPoint winner = patch->points[best];
        patch->points[best] = patch->points[chosen];
        patch->points[chosen] = winner;
    }
    patch->count = MANIFOLD_MOST_POINTS;
}
