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

// Each of these gives every point a merit: what it would add to those at the front of the patch.
typedef void Judge(const Patch *patch, float *merits);

static void judge_depth(const Patch *patch, float *merits) {
    ManifoldPoint first = patch->points[0];
    for (int i = 0; i < patch->count; i++) {
        float tilt = vec3_dot(vec3_sub(patch->points[i].offset, first.offset), TIE_BREAKING_TILT);
        merits[i] = tilt + (first.separation - patch->points[i].separation);
    }
}

static void judge_length(const Patch *patch, float *merits) {
    for (int i = 0; i < patch->count; i++) {
        merits[i] = vec3_length_squared(vec3_sub(patch->points[i].offset, patch->points[0].offset));
    }
}

// A point's height over this plane is twice the area that it makes with the side, on its right.
static inline Plane right_of_side(const Patch *patch, int from, int to) {
    Vec3 start = patch->points[from].offset;
    Vec3 right = vec3_cross(vec3_sub(patch->points[to].offset, start), patch->normal);
    return (Plane){right, vec3_dot(right, start)};
}

static void judge_triangle(const Patch *patch, float *merits) {
    Plane side = right_of_side(patch, 0, 1);
    for (int i = 0; i < patch->count; i++) {
        merits[i] = fabsf(plane_height(side, patch->points[i].offset));
    }
}

static void judge_quadrilateral(const Patch *patch, float *merits) {
    Plane ab = right_of_side(patch, 0, 1), bc = right_of_side(patch, 1, 2);
    Plane ca = right_of_side(patch, 2, 0);
    float outward = -sign_of(plane_height(ab, patch->points[2].offset));
    for (int i = 0; i < patch->count; i++) {
        Vec3 p = patch->points[i].offset;
        merits[i] =
            max_float(outward * plane_height(ab, p),
                      max_float(outward * plane_height(bc, p), outward * plane_height(ca, p)));
    }
}

void patch_reduce(Patch *patch) {
    static Judge *const JUDGES[MANIFOLD_MOST_POINTS] = {judge_depth, judge_length, judge_triangle,
                                                        judge_quadrilateral};
    if (patch->count <= MANIFOLD_MOST_POINTS) {
        return;
    }
    for (int chosen = 0; chosen < MANIFOLD_MOST_POINTS; chosen++) {
        float merits[PATCH_MOST_POINTS];
        JUDGES[chosen](patch, merits);
        int best = chosen;
        for (int i = chosen + 1; i < patch->count; i++) {
            best = merits[i] > merits[best] * CLEAR_WIN ? i : best;
        }
        ManifoldPoint winner = patch->points[best];
        patch->points[best] = patch->points[chosen];
        patch->points[chosen] = winner;
    }
    patch->count = MANIFOLD_MOST_POINTS;
}
