#include "collide/convex/axes.h"

#include "collide/geometry/gjk.h"

// An axis across edges that is within 6 degrees of a face's would rest that face on one point.
static const float NEARLY_FLAT_COSINE = 0.995F;

// The face of `own` that `other` lies farthest above, as an axis out of `own`.
static Axis best_face(const Polytope *own, const Polytope *other, AxisKind kind) {
    Axis best = AXIS_NONE(kind);
    for (int face = 0; face < own->face_count; face++) {
        float lowest = INFINITY;
        for (int i = 0; i < other->corner_count; i++) {
            lowest = min_float(lowest, plane_height(own->planes[face], other->corners[i]));
        }
        if (lowest > best.separation) {
            best = (Axis){kind, lowest, own->planes[face].normal, face, face};
        }
    }
    return best;
}

Axes face_axes(const ConvexPair *pair, float margin) {
    Axes axes = {best_face(&pair->a, &pair->b, AXIS_FACE_A), AXIS_NONE(AXIS_FACE_B),
                 AXIS_NONE(AXIS_EDGES)};
    if (axes.face_a.separation <= margin) {
        axes.face_b = best_face(&pair->b, &pair->a, AXIS_FACE_B);
        axes.face_b.normal = vec3_negate(axes.face_b.normal);
        axes.face_b.separation -= convex_pair_rounding(pair);
    }
    return axes;
}

// Whether both faces beside an edge fall away from it, seen along `outward`.
static bool edge_leads(const Polytope *polytope, PolytopeEdge edge, Vec3 along, Vec3 outward) {
    if (polytope->face_count == 0) {
        return true;
    }
    Vec3 sideways = vec3_cross(along, outward);
    return vec3_dot(polytope->planes[edge.left].normal, sideways) <= 0 &&
           vec3_dot(polytope->planes[edge.right].normal, sideways) >= 0;
}

// B's edge leads along every blend of its two faces' normals. The blend at right angles to A's edge
// is the axis; unlike a cross product, it stays sound as the edges become parallel.
void try_edges(const ConvexPair *pair, int edge_a, int edge_b, Axis *best) {
    PolytopeEdge a = pair->a.edges[edge_a], b = pair->b.edges[edge_b];
    Vec3 along = vec3_sub(pair->a.corners[a.to], pair->a.corners[a.from]);
    Vec3 left = pair->b.planes[b.left].normal, right = pair->b.planes[b.right].normal;
    float left_lean = vec3_dot(left, along), right_lean = vec3_dot(right, along);
    if (!(left_lean * right_lean < 0)) {
        return;
    }
    Vec3 inward = vec3_add_scaled(vec3_scale(left, -fabsf(right_lean)), right, -fabsf(left_lean));
    if (!edge_leads(&pair->a, a, along, inward)) {
        return;
    }
    Vec3 normal = vec3_unit(inward);
    Vec3 between = vec3_sub(pair->b.corners[b.from], pair->a.corners[a.from]);
    float separation = vec3_dot(normal, between) - convex_pair_rounding(pair);
    if (separation > best->separation && vec3_length_squared(normal) > 0) {
        *best = (Axis){AXIS_EDGES, separation, normal, edge_a, edge_b};
    }
}

Axes polytope_axes(const ConvexPair *pair, float margin) {
    Axes axes = face_axes(pair, margin);
    // The faces of a triangle look opposite ways, and have no blend.
    if (axes_widest(&axes).separation > margin || pair->b.face_count <= 2) {
        return axes;
    }
    for (int edge_a = 0; edge_a < pair->a.edge_count; edge_a++) {
        for (int edge_b = 0; edge_b < pair->b.edge_count; edge_b++) {
            try_edges(pair, edge_a, edge_b, &axes.edges);
        }
    }
    return axes;
}

static const Axis *favour(const Axis *favourite, const Axis *rival, float handicap) {
    return rival->separation > favourite->separation + handicap ? rival : favourite;
}

Axis axes_widest(const Axes *axes) {
    return *favour(favour(&axes->face_b, &axes->face_a, 0), &axes->edges, 0);
}

// The favourite face is that of the ground: a mesh's, or else the larger collider's.
Axis axes_steadiest(const Axes *axes, const ConvexPair *pair) {
    const Axis *face = pair->collider_a->kind == COLLIDER_MESH
                           ? favour(&axes->face_a, &axes->face_b, AXES_NEAR_TIE)
                           : favour(&axes->face_b, &axes->face_a, AXES_NEAR_TIE);
    bool nearly_flat = vec3_dot(face->normal, axes->edges.normal) > NEARLY_FLAT_COSINE;
    return nearly_flat ? *face : *favour(face, &axes->edges, AXES_NEAR_TIE);
}

Axis nearest_axis(const ConvexPair *pair) {
    GjkGap gap;
    if (gjk_gap(&pair->a, &pair->b, &gap)) {
        return (Axis){AXIS_NEAREST_POINTS, gap.distance - convex_pair_rounding(pair), gap.normal,
                      .on_a = gap.on_a};
    }
    if (pair->b.face_count == 0) { // Two round cores cross, and any way out will do.
        return (Axis){AXIS_NEAREST_POINTS, -convex_pair_rounding(pair), VEC3_RIGHT,
                      .on_a = pair->a_origin};
    }
    Axes axes = polytope_axes(pair, INFINITY);
    return axes_widest(&axes);
}
