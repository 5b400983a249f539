#include "collide/convex/axes.h"
#include "collide/shapes/shapes.h"

static const Vec3 B_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// Along a direction n, a box's shadow reaches hx |n . x| + hy |n . y| + hz |n . z| each way from
// its centre. The gap is the distance between the centres' shadows, less both reaches.
static float gap_along(const ConvexPair *pair, Vec3 direction) {
    Vec3 seen_from_a = basis_unrotate(&pair->a_axes, direction);
    return fabsf(vec3_dot(pair->a_origin, direction)) -
           vec3_dot(box_half_size(pair->collider_a), vec3_abs(seen_from_a)) -
           vec3_dot(box_half_size(pair->collider_b), vec3_abs(direction));
}

static Vec3 toward_b(const ConvexPair *pair, Vec3 direction) {
    return vec3_scale(direction, -sign_of(vec3_dot(pair->a_origin, direction)));
}

static int index_of_greatest(const float *values, int count) {
    int greatest = 0;
    for (int i = 1; i < count; i++) {
        greatest = values[i] > values[greatest] ? i : greatest;
    }
    return greatest;
}

static Axis best_face(const ConvexPair *pair, const Vec3 *directions, AxisKind kind) {
    const float gaps[] = {gap_along(pair, directions[0]), gap_along(pair, directions[1]),
                          gap_along(pair, directions[2])};
    int best = index_of_greatest(gaps, 3);
    Vec3 normal = toward_b(pair, directions[best]);
    float side = vec3_dot(normal, directions[best]);
    return (Axis){kind, gaps[best], normal, box_face(best, side), box_face(best, -side)};
}

static Vec3 across_edges(const ConvexPair *pair, int index) {
    return vec3_cross(pair->a_axes.axes[index % 3], B_AXES[index / 3]);
}

Axes box_axes_from(const ConvexPair *pair, const float *edge_separations) {
    int best = index_of_greatest(edge_separations, BOX_EDGE_AXES);
    Vec3 normal = toward_b(pair, vec3_unit(across_edges(pair, best)));
    Axis edges = {AXIS_EDGES, edge_separations[best], normal,
                  box_edge(best % 3, basis_unrotate(&pair->a_axes, normal)),
                  box_edge(best / 3, vec3_negate(normal))};
    return (Axes){best_face(pair, pair->a_axes.axes, AXIS_FACE_A),
                  best_face(pair, B_AXES, AXIS_FACE_B), edges};
}

Axes box_axes(const ConvexPair *pair, float margin) {
    (void)margin;
    float separations[BOX_EDGE_AXES];
    for (int i = 0; i < BOX_EDGE_AXES; i++) {
        Vec3 across = across_edges(pair, i);
        float sine = vec3_length(across);
        separations[i] = sine > BOX_PARALLEL_SINE ? gap_along(pair, across) / sine : -INFINITY;
    }
    return box_axes_from(pair, separations);
}
