#include "collide/convex/clip.h"
#include "collide/convex/separation.h"
#include "collide/pairs/pairs.h"
#include "collide/shapes/mesh.h"

// Beside a sheltered edge a triangle pushes along its normal instead, but only where that way out
// is not much longer: it must not lift a body that has merely grazed it from the side.
static const float LONGEST_DETOUR = 4;   // As a multiple of the shortest way out,
static const float DETOUR_SLACK = 5e-3F; // and metres more.

bool collide_round_polytope(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axis axis = nearest_axis(&pair);
    if (axis.separation > margin) {
        return false;
    }
    Patch patch;
    clip_on_axis(&pair, &axis, margin, &patch);
    return convex_pair_finish(&pair, &patch, manifold);
}

bool collide_polytopes_by(AxesSearch *search, const Placed *a, const Placed *b, float margin,
                          Manifold *manifold) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axes axes = search(&pair, margin);
    if (axes_widest(&axes).separation > margin) {
        return false;
    }
    Patch patch;
    clip_on_best_axis(&pair, &axes, margin, &patch);
    return convex_pair_finish(&pair, &patch, manifold);
}

bool collide_boxes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(box_axes, a, b, margin, manifold);
}

bool collide_polytopes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(polytope_axes, a, b, margin, manifold);
}

// Where the contact came from a sheltered edge or corner, replaces it with one on the face.
// `outward` is its normal, out of the triangle and in the mesh's axes.
static void heed_neighbours(const ConvexPair *pair, const Axis *used, const Axis *face,
                            Vec3 outward, float margin, Patch *patch) {
    const Collider *triangle = pair->swapped ? pair->collider_a : pair->collider_b;
    if (used->kind == face->kind || !triangle_is_sheltered((const Triangle *)triangle, outward)) {
        return;
    }
    clip_on_axis(pair, face, margin, patch);
    if (patch_separation(patch) < LONGEST_DETOUR * min_float(used->separation, 0) - DETOUR_SLACK) {
        patch->count = 0;
    }
}

// The triangle is the pair's B.
static void touch_round(const ConvexPair *pair, float margin, Patch *patch) {
    Axis axis = nearest_axis(pair);
    patch_begin(patch, axis.normal);
    if (axis.separation <= margin) {
        Axis face = facing_axis_of_b(pair, axis.normal);
        clip_on_axis(pair, &axis, margin, patch);
        heed_neighbours(pair, &axis, &face, vec3_negate(axis.normal), margin, patch);
    }
}

// The triangle is the pair's A.
static void touch_polytope(const ConvexPair *pair, AxesSearch *search, float margin, Patch *patch) {
    Axes axes = search(pair, margin);
    patch_begin(patch, axes.face_a.normal);
    if (axes_widest(&axes).separation <= margin) {
        Axis axis = clip_on_best_axis(pair, &axes, margin, patch);
        Vec3 outward = basis_unrotate(&pair->a_axes, axis.normal);
        heed_neighbours(pair, &axis, &axes.face_a, outward, margin, patch);
    }
}

// Most often a body's lowest point lies just over the triangle, and no other axis need be tried.
static bool rests_on_face(const ConvexPair *pair, Separation plane, float margin, Patch *patch) {
    if (plane.distance < -DETOUR_SLACK) {
        return false;
    }
    int face = vec3_dot(convex_pair_normal(pair, pair->a.planes[0].normal), plane.normal) < 0;
    Axis axis = {AXIS_FACE_A, plane.distance, pair->a.planes[face].normal, face};
    clip_on_axis(pair, &axis, margin, patch);
    return patch_separation(patch) <= plane.distance + AXES_NEAR_TIE;
}

bool collide_triangle_by(AxesSearch *search, const Placed *a, const Placed *triangle, float margin,
                         Manifold *manifold) {
    Separation plane = plane_separation(a, triangle);
    if (plane.distance > margin) {
        return false;
    }
    ConvexPair pair;
    convex_pair_begin(&pair, a, triangle);
    Patch patch;
    if (!pair.swapped) {
        touch_round(&pair, margin, &patch);
    } else if (!rests_on_face(&pair, plane, margin, &patch)) {
        touch_polytope(&pair, search, margin, &patch);
    }
    return convex_pair_finish(&pair, &patch, manifold);
}

bool collide_triangle(const Placed *a, const Placed *triangle, float margin, Manifold *manifold) {
    return collide_triangle_by(polytope_axes, a, triangle, margin, manifold);
}
