#include "collide/pair_table.h"
#include "collide/shapes.h"
#include "collide/simd.h"

#if HAS_LANES

enum { EDGE_ROOM = POLYTOPE_MAX_EDGES + LANE_COUNT };

typedef struct Vec3Lanes {
    Lanes x, y, z;
} Vec3Lanes;

// The normals of the faces on one side of each edge.
typedef struct EdgeNormals {
    float x[EDGE_ROOM], y[EDGE_ROOM], z[EDGE_ROOM];
} EdgeNormals;

// Adds in vec3_dot's order, and so gives its bits.
LANES_FUNCTION static inline Lanes dot(Vec3 a, Vec3Lanes b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_FUNCTION static inline Vec3Lanes abs_of(Vec3Lanes v) {
    return (Vec3Lanes){lanes_abs(v.x), lanes_abs(v.y), lanes_abs(v.z)};
}

LANES_FUNCTION static inline void store_gaps(const ConvexPair *pair, Vec3Lanes across,
                                             float *gaps) {
    const Vec3 *axes = pair->a_axes.axes;
    Vec3Lanes seen_from_a = {dot(axes[0], across), dot(axes[1], across), dot(axes[2], across)};
    Lanes gap = lanes_abs(dot(pair->a_origin, across)) -
                dot(box_half_size(pair->collider_a), abs_of(seen_from_a)) -
                dot(box_half_size(pair->collider_b), abs_of(across));
    Lanes sine = _mm256_sqrt_ps(across.x * across.x + across.y * across.y + across.z * across.z);
    Lanes skew = (Lanes)(sine > lanes_all(BOX_PARALLEL_SINE));
    _mm256_storeu_ps(gaps, _mm256_blendv_ps(lanes_all(-INFINITY), gap / sine, skew));
}

// Crossed with B's x, y and z, an axis u of A gives (0, uz, -uy), (-uz, 0, ux) and (uy, -ux, 0).
LANES_FUNCTION static Axes lane_box_axes(const ConvexPair *pair, float margin) {
    (void)margin;
    Vec3 u = pair->a_axes.axes[0], v = pair->a_axes.axes[1], w = pair->a_axes.axes[2];
    Vec3Lanes first_eight = {{0, 0, 0, -u.z, -v.z, -w.z, u.y, v.y},
                             {u.z, v.z, w.z, 0, 0, 0, -u.x, -v.x},
                             {-u.y, -v.y, -w.y, u.x, v.x, w.x, 0, 0}};
    Vec3Lanes ninth = {lanes_all(w.y), lanes_all(-w.x), lanes_all(0)};
    float gaps[2 * LANE_COUNT];
    store_gaps(pair, first_eight, gaps);
    store_gaps(pair, ninth, gaps + LANE_COUNT);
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
    for (int i = polytope->edge_count; i % LANE_COUNT != 0; i++) {
        set_normal(left, i, VEC3_ZERO);
        set_normal(right, i, VEC3_ZERO);
    }
}

LANES_FUNCTION static inline Lanes leans(const EdgeNormals *normals, int first, Vec3 along) {
    return dot(along, (Vec3Lanes){lanes_load(normals->x + first), lanes_load(normals->y + first),
                                  lanes_load(normals->z + first)});
}

// Makes the first test of try_edges for eight of B's edges at once; few of them pass it.
LANES_FUNCTION static Axes lane_polytope_axes(const ConvexPair *pair, float margin) {
    Axes axes = face_axes(pair, margin);
    if (axes_widest(&axes).separation > margin) {
        return axes;
    }
    EdgeNormals left, right;
    gather_normals(&pair->b, &left, &right);
    for (int edge_a = 0; edge_a < pair->a.edge_count; edge_a++) {
        PolytopeEdge edge = pair->a.edges[edge_a];
        Vec3 along = vec3_sub(pair->a.corners[edge.to], pair->a.corners[edge.from]);
        for (int first = 0; first < pair->b.edge_count; first += LANE_COUNT) {
            Lanes product = leans(&left, first, along) * leans(&right, first, along);
            for (unsigned rest = LANES_WHERE(product < lanes_all(0)); rest != 0; rest &= rest - 1) {
                try_edges(pair, edge_a, first + __builtin_ctz(rest), &axes.edges);
            }
        }
    }
    return axes;
}

static bool tuned_boxes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(lane_box_axes, a, b, margin, manifold);
}

static bool tuned_polytopes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(lane_polytope_axes, a, b, margin, manifold);
}

static bool tuned_triangle(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_triangle_by(lane_polytope_axes, a, b, margin, manifold);
}

#endif

PairFunction *tuned_pair_function(ColliderKind first, ColliderKind second) {
#if HAS_LANES
    static PairFunction *const TWINS[PAIR_KINDS][PAIR_KINDS] = {
        [COLLIDER_BOX][COLLIDER_BOX] = tuned_boxes,
        [COLLIDER_BOX][COLLIDER_HULL] = tuned_polytopes,
        [COLLIDER_BOX][COLLIDER_MESH] = tuned_triangle,
        [COLLIDER_HULL][COLLIDER_HULL] = tuned_polytopes,
        [COLLIDER_HULL][COLLIDER_MESH] = tuned_triangle,
    };
    if (TWINS[first][second] != NULL && lanes_available()) {
        return TWINS[first][second];
    }
#endif
    return pair_function(first, second);
}
