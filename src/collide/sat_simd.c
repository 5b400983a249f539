// The separating axis test of two boxes in SIMD, eight axes at a time. It gives the bits of sat.c.
#include "base/simd.h"
#include "collide/pair_table.h"
#include "collide/shapes.h"

#if HAS_SIMD

// Adds in vec3_dot's order, and so gives its bits.
SIMD_INLINE SimdFloat dot(Vec3 a, SimdVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE SimdVec3 abs_of(SimdVec3 v) {
    return (SimdVec3){simd_abs(v.x), simd_abs(v.y), simd_abs(v.z)};
}

SIMD_INLINE void store_gaps(const ConvexPair *pair, SimdVec3 across, float *gaps) {
    const Vec3 *axes = pair->a_axes.axes;
    SimdVec3 seen_from_a = {dot(axes[0], across), dot(axes[1], across), dot(axes[2], across)};
    SimdFloat gap = simd_abs(dot(pair->a_origin, across)) -
                    dot(box_half_size(pair->collider_a), abs_of(seen_from_a)) -
                    dot(box_half_size(pair->collider_b), abs_of(across));
    SimdFloat sine = _mm256_sqrt_ps(simd_vec3_dot(across, across));
    SimdFloat skew = simd_greater(sine, simd_splat(BOX_PARALLEL_SINE));
    _mm256_storeu_ps(gaps, simd_select(skew, gap / sine, simd_splat(-INFINITY)));
}

// Crossed with B's x, y and z, an axis u of A gives (0, uz, -uy), (-uz, 0, ux) and (uy, -ux, 0).
SIMD_FUNCTION static Axes simd_box_axes(const ConvexPair *pair, float margin) {
    (void)margin;
    Vec3 u = pair->a_axes.axes[0], v = pair->a_axes.axes[1], w = pair->a_axes.axes[2];
    SimdVec3 first_eight = {{0, 0, 0, -u.z, -v.z, -w.z, u.y, v.y},
                            {u.z, v.z, w.z, 0, 0, 0, -u.x, -v.x},
                            {-u.y, -v.y, -w.y, u.x, v.x, w.x, 0, 0}};
    SimdVec3 ninth = {simd_splat(w.y), simd_splat(-w.x), simd_splat(0)};
    float gaps[2 * SIMD_WIDTH];
    store_gaps(pair, first_eight, gaps);
    store_gaps(pair, ninth, gaps + SIMD_WIDTH);
    return box_axes_from(pair, gaps);
}

static bool collide_boxes_simd(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(simd_box_axes, a, b, margin, manifold);
}

#endif

PairFunction *simd_pair_function(ColliderKind first, ColliderKind second) {
#if HAS_SIMD
    if (first == COLLIDER_BOX && second == COLLIDER_BOX && simd_available()) {
        return collide_boxes_simd;
    }
#endif
    return pair_function(first, second);
}
