// The separating axis test in SIMD, eight candidate axes at a time. It gives the bits of sat.c.
#include "base/simd.h"
#include "collide/pair_table.h"
#include "collide/shapes.h"

#if HAS_SIMD

enum { MAX_PADDED_EDGES = POLYTOPE_MAX_EDGES + SIMD_WIDTH };

// The normals of the faces on one side of each edge.
typedef struct EdgeNormals {
    float x[MAX_PADDED_EDGES], y[MAX_PADDED_EDGES], z[MAX_PADDED_EDGES];
} EdgeNormals;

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

static void set_normal(EdgeNormals *normals, int edge, Vec3 normal) {
    normals->x[edge] = normal.x;
    normals->y[edge] = normal.y;
    normals->z[edge] = normal.z;
}

// The last lanes are filled with zeros, which lean neither way.
static void gather_normals(const Polytope *polytope, EdgeNormals *left, EdgeNormals *right) {
    for (int i = 0; i < polytope->edge_count; i++) {
        set_normal(left, i, polytope->planes[polytope->edges[i].left].normal);
        set_normal(right, i, polytope->planes[polytope->edges[i].right].normal);
    }
    for (int i = polytope->edge_count; i % SIMD_WIDTH != 0; i++) {
        set_normal(left, i, VEC3_ZERO);
        set_normal(right, i, VEC3_ZERO);
    }
}

SIMD_INLINE SimdFloat dot_with_normals(const EdgeNormals *normals, int first, Vec3 along) {
    return dot(along, (SimdVec3){simd_load(normals->x + first), simd_load(normals->y + first),
                                 simd_load(normals->z + first)});
}

// Makes the first test of try_edges for eight of B's edges at once; few of them pass it.
SIMD_FUNCTION static Axes simd_polytope_axes(const ConvexPair *pair, float margin) {
    Axes axes = face_axes(pair, margin);
    if (axes_max_separation(&axes).separation > margin) {
        return axes;
    }
    EdgeNormals left, right;
    gather_normals(&pair->b, &left, &right);
    for (int edge_a = 0; edge_a < pair->a.edge_count; edge_a++) {
        PolytopeEdge edge = pair->a.edges[edge_a];
        Vec3 along = vec3_sub(pair->a.corners[edge.to], pair->a.corners[edge.from]);
        for (int first = 0; first < pair->b.edge_count; first += SIMD_WIDTH) {
            SimdFloat product =
                dot_with_normals(&left, first, along) * dot_with_normals(&right, first, along);
            for (unsigned rest = SIMD_BITS(product < simd_splat(0)); rest != 0; rest &= rest - 1) {
                try_edges(pair, edge_a, first + __builtin_ctz(rest), &axes.edges);
            }
        }
    }
    return axes;
}

static bool collide_boxes_simd(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(simd_box_axes, a, b, margin, manifold);
}

static bool collide_polytopes_simd(const Placed *a, const Placed *b, float margin,
                                   Manifold *manifold) {
    return collide_polytopes_by(simd_polytope_axes, a, b, margin, manifold);
}

static bool collide_triangle_simd(const Placed *a, const Placed *b, float margin,
                                  Manifold *manifold) {
    return collide_triangle_by(simd_polytope_axes, a, b, margin, manifold);
}

#endif

PairFunction *simd_pair_function(ColliderKind first, ColliderKind second) {
#if HAS_SIMD
    static PairFunction *const SIMD_TABLE[PAIR_KINDS][PAIR_KINDS] = {
        [COLLIDER_BOX][COLLIDER_BOX] = collide_boxes_simd,
        [COLLIDER_BOX][COLLIDER_HULL] = collide_polytopes_simd,
        [COLLIDER_BOX][COLLIDER_MESH] = collide_triangle_simd,
        [COLLIDER_HULL][COLLIDER_HULL] = collide_polytopes_simd,
        [COLLIDER_HULL][COLLIDER_MESH] = collide_triangle_simd,
    };
    if (SIMD_TABLE[first][second] != NULL && simd_available()) {
        return SIMD_TABLE[first][second];
    }
#endif
    return pair_function(first, second);
}
