#include "collide/convex/clip.h"
#include "collide/convex/separation.h"
#include "collide/pairs/pairs.h"
#include "collide/shapes/mesh.h"

// Beside a sheltered edge a triangle pushes along its normal instead, but only where that way out
// is not much longer: it must not lift a body that has merely grazed it from the side.
static const float LONGEST_DETOUR = 4;   // As a multiple of the shortest way out,
static const float DETOUR_SLACK = 5e-3F; // and metres more.

static bool touch_on_axis(const ConvexPair *pair, const Axis *axis, float margin,
                          Manifold *manifold) {
    Patch patch;
    clip_on_axis(pair, axis, margin, &patch);
    return convex_pair_finish(pair, &patch, manifold);
}

bool collide_round_polytope(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axis axis = nearest_axis(&pair);
    return axis.separation <= margin && touch_on_axis(&pair, &axis, margin, manifold);
}

bool collide_polytopes_by(AxesSearch *search, const Placed *a, const Placed *b, float margin,
                          Manifold *manifold) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axes axes = search(&pair, margin);
    if (axes_widest(&axes).separation > margin) {
        return false;
    }
    Axis axis = axes_steadiest(&axes, &pair);
    return touch_on_axis(&pair, &axis, margin, manifold);
}

bool collide_boxes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(box_axes, a, b, margin, manifold);
}

bool collide_polytopes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(polytope_axes, a, b, margin, manifold);
}

// How a collider meets a triangle.
typedef struct Approach {
    float separation; // m
    Axis axis;        // The best for a lone triangle.
    Axis face;        // The triangle's own face on that side.
    Vec3 outward;     // The best axis, out of the triangle and in the mesh's axes.
} Approach;

// The triangle is the pair's B.
static Approach approach_of_round(const ConvexPair *pair) {
    Axis axis = nearest_axis(pair);
    return (Approach){axis.separation, axis, facing_axis_of_b(pair, axis.normal),
                      vec3_negate(axis.normal)};
}

// The triangle is the pair's A.
static Approach approach_of_polytope(const ConvexPair *pair, AxesSearch *search, float margin) {
    Axes axes = search(pair, margin);
    Axis axis = axes_steadiest(&axes, pair);
    return (Approach){axes_widest(&axes).separation, axis, axes.face_a,
                      basis_unrotate(&pair->a_axes, axis.normal)};
}

bool collide_triangle_by(AxesSearch *search, const Placed *a, const Placed *triangle, float margin,
                         Manifold *manifold) {
    if (plane_separation(a, triangle).distance > margin) {
        return false;
    }
    ConvexPair pair;
    convex_pair_begin(&pair, a, triangle);
    Approach approach =
        pair.swapped ? approach_of_polytope(&pair, search, margin) : approach_of_round(&pair);
    if (approach.separation > margin) {
        return false;
    }
    if (approach.axis.kind == approach.face.kind ||
        !triangle_is_sheltered((const Triangle *)triangle->collider, approach.outward)) {
        return touch_on_axis(&pair, &approach.axis, margin, manifold);
    }
    if (!touch_on_axis(&pair, &approach.face, margin, manifold)) {
        return false;
    }
    float depth =
        -manifold->points[deepest_point(manifold->points, manifold->point_count)].separation;
    return depth <= LONGEST_DETOUR * max_float(-approach.separation, 0) + DETOUR_SLACK;
}

bool collide_triangle(const Placed *a, const Placed *triangle, float margin, Manifold *manifold) {
    return collide_triangle_by(polytope_axes, a, triangle, margin, manifold);
}
