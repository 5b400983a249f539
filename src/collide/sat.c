// The separating axis test (SAT) between two polytopes. Gregorius, "The Separating Axis Test
// between Convex Polyhedra", 2013.
#include "collide/sat.h"

#include "collide/cylinder_contact.h"
#include "collide/shapes.h"

// ---- Convex pair

static bool should_swap(const Collider *first, const Collider *second) {
    static const int RANKS[] = {
        [COLLIDER_SPHERE] = 0, [COLLIDER_CAPSULE] = 0, [COLLIDER_CYLINDER] = 1,
        [COLLIDER_MESH] = 2,   [COLLIDER_BOX] = 3,     [COLLIDER_HULL] = 3};
    int lead = RANKS[first->kind] - RANKS[second->kind];
    return lead != 0 ? lead > 0 : first->outer_radius > second->outer_radius;
}

// GJK needs only the corners, so A's planes are moved apart from them.
static void begin_with_corners(ConvexPair *pair, const Placed *first, const Placed *second) {
    pair->swapped = should_swap(first->collider, second->collider);
    const Placed *a = pair->swapped ? second : first;
    const Placed *b = pair->swapped ? first : second;
    pair->collider_a = a->collider;
    pair->collider_b = b->collider;
    pair->a = a->collider->type->core(a->collider);
    pair->b = b->collider->type->core(b->collider);
    pair->to_world = b->pose.rotation;
    pair->spoke = first->spoke;

    Transform a_in_b = transform_relative(b->pose, a->pose);
    Basis axes = basis_from_quat(a_in_b.rotation);
    pair->a_origin = a_in_b.position;
    pair->a_axes = axes;
    for (int i = 0; i < pair->a.corner_count; i++) {
        pair->a_corners[i] = vec3_add(a_in_b.position, basis_rotate(&axes, pair->a.corners[i]));
    }
    pair->a.corners = pair->a_corners;
    pair->a.disc_normal = axes.axes[1];
}

static void move_planes(ConvexPair *pair, const Placed *first, const Placed *second) {
    Vec3 b_in_a = pair->swapped ? transform_to_local(second->pose, first->pose.position)
                                : transform_to_local(first->pose, second->pose.position);
    Basis axes = pair->a_axes;
    for (int i = 0; i < pair->a.face_count; i++) {
        Plane own = pair->a.planes[i];
        pair->a_planes[i] = (Plane){basis_rotate(&axes, own.normal), -plane_height(own, b_in_a)};
    }
    pair->a.planes = pair->a_planes;
}

void convex_pair_begin(ConvexPair *pair, const Placed *first, const Placed *second) {
    begin_with_corners(pair, first, second);
    move_planes(pair, first, second);
}

Vec3 convex_pair_normal(const ConvexPair *pair, Vec3 normal) {
    return quat_rotate(pair->to_world, pair->swapped ? vec3_negate(normal) : normal);
}

// A point, in world axes and from the origin of the caller's first collider.
static Vec3 convex_pair_offset(const ConvexPair *pair, Vec3 point) {
    return quat_rotate(pair->to_world, pair->swapped ? point : vec3_sub(point, pair->a_origin));
}

bool convex_pair_finish(const ConvexPair *pair, ContactSet *set, Manifold *manifold) {
    if (set->count > MANIFOLD_MAX_POINTS && vec3_length_squared(pair->spoke) > 0) {
        set->spoke = quat_unrotate(pair->to_world, pair->spoke);
    }
    contact_set_reduce(set);
    *manifold = (Manifold){convex_pair_normal(pair, set->normal), set->count,
                           .is_reduced = set->is_reduced};
    for (int i = 0; i < set->count; i++) {
        manifold->points[i] = set->points[i];
        manifold->points[i].offset = convex_pair_offset(pair, set->points[i].offset);
    }
    return set->count > 0;
}

// ---- Any two polytopes

// An axis across edges that is within 6 degrees of a face's would rest that face on one point.
#define NEARLY_FLAT_COSINE 0.995F

// A probe is a point of the other polytope. Its height over a face is an upper bound on that face's
// separation, so a few probes near the contact rule out nearly every face and edge.
enum { MAX_PROBES = 3 };

typedef struct Probes {
    int count;
    Vec3 points[MAX_PROBES]; // The first is the lowest corner under the best face.
} Probes;

typedef struct OpenFace {
    int face;
    float bound; // m, the least height of any probe so far
} OpenFace;

// Lowers the bounds by a probe, and keeps the faces that may still beat `best`. Returns the most
// promising of them.
static int close_faces(const Polytope *own, Vec3 probe, float best, OpenFace *open, int *count) {
    int kept = 0, top = 0;
    float top_bound = -INFINITY;
    for (int i = 0; i < *count; i++) {
        int face = open[i].face;
        float bound = min_float(open[i].bound, plane_height(own->planes[face], probe));
        open[kept] = (OpenFace){face, bound};
        kept += bound > best;
        top = bound > top_bound ? face : top;
        top_bound = max_float(bound, top_bound);
    }
    *count = kept;
    return top;
}

// The face of `own` that `other` lies farthest above, as an axis out of `own`, by branch and bound.
// Each face that is tried gives the next probe: the corner that lies lowest under it.
static Axis best_face(const Polytope *own, const Polytope *other, Vec3 probe, float margin,
                      Probes *probes) {
    OpenFace open[POLYTOPE_MAX_FACES];
    int count = own->face_count;
    for (int i = 0; i < count; i++) {
        open[i] = (OpenFace){i, INFINITY};
    }
    Axis best = AXIS_NONE(AXIS_FACE_A);
    probes->count = 0;
    while (best.separation <= margin) {
        int face = close_faces(own, probe, best.separation, open, &count);
        if (count == 0) {
            break;
        }
        Plane plane = own->planes[face];
        probe = other->corners[farthest_point(other->corners, other->corner_count,
                                              vec3_negate(plane.normal))];
        probes->count = min_int(probes->count + 1, MAX_PROBES);
        probes->points[probes->count - 1] = probe;
        if (plane_height(plane, probe) > best.separation) {
            best = (Axis){AXIS_FACE_A, plane_height(plane, probe), plane.normal, face, face};
            probes->points[probes->count - 1] = probes->points[0];
            probes->points[0] = probe;
        }
    }
    return best;
}

// An axis at an edge is a blend of its two faces' normals. So where a probe lies under both faces,
// the axis separates no more than they do. Lists the edges that may separate more than `floor`,
// which must not be positive, and returns how many.
static int list_open_edges(const Polytope *own, const Probes *probes, float floor, uint8_t *open) {
    int count = 0;
    if (probes->count == 0) { // A core with no faces.
        open[0] = 0;
        return own->edge_count;
    }
    bool sees[POLYTOPE_MAX_FACES];
    for (int face = 0; face < own->face_count; face++) {
        sees[face] = plane_height(own->planes[face], probes->points[0]) >= floor;
    }
    for (int i = 0; i < own->edge_count; i++) {
        open[count] = (uint8_t)i;
        count += sees[own->edges[i].left] | sees[own->edges[i].right];
    }
    for (int k = 1; k < probes->count; k++) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            PolytopeEdge edge = own->edges[open[i]];
            open[kept] = open[i];
            kept += max_float(plane_height(own->planes[edge.left], probes->points[k]),
                              plane_height(own->planes[edge.right], probes->points[k])) >= floor;
        }
        count = kept;
    }
    return count;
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

// Two edges give an axis only if their arcs cross on the Gauss map.
// B's edge leads along every blend of its two faces' normals. The blend at right angles to A's edge
// is the axis; unlike a cross product, it stays accurate as the edges become parallel.
static inline void try_edges(const ConvexPair *pair, int edge_a, int edge_b, Axis *best) {
    PolytopeEdge a = pair->a.edges[edge_a], b = pair->b.edges[edge_b];
    Vec3 along = vec3_sub(pair->a.corners[a.to], pair->a.corners[a.from]);
    Vec3 left = pair->b.planes[b.left].normal, right = pair->b.planes[b.right].normal;
    float left_dot = vec3_dot(left, along), right_dot = vec3_dot(right, along);
    if (!(left_dot * right_dot < 0)) {
        return;
    }
    Vec3 inward = vec3_add_scaled(vec3_scale(left, -fabsf(right_dot)), right, -fabsf(left_dot));
    if (!edge_leads(&pair->a, a, along, inward)) {
        return;
    }
    Vec3 normal = vec3_unit(inward);
    Vec3 between = vec3_sub(pair->b.corners[b.from], pair->a.corners[a.from]);
    float separation = vec3_dot(normal, between) - convex_pair_radii(pair);
    if (separation > best->separation && vec3_length_squared(normal) > 0) {
        *best = (Axis){AXIS_EDGES, separation, normal, edge_a, edge_b};
    }
}

static Vec3 centre_of_a(const ConvexPair *pair) {
    return vec3_add(pair->a_origin, basis_rotate(&pair->a_axes, pair->collider_a->centre));
}

Axes polytope_axes(const ConvexPair *pair, float margin) {
    Probes of_a, of_b;
    Axes axes = {best_face(&pair->a, &pair->b, pair->collider_b->centre, margin, &of_b),
                 AXIS_NONE(AXIS_FACE_B), AXIS_NONE(AXIS_EDGES)};
    if (axes.face_a.separation > margin) {
        return axes;
    }
    float radii = convex_pair_radii(pair);
    Axis of_face = best_face(&pair->b, &pair->a, centre_of_a(pair), margin + radii, &of_a);
    axes.face_b = (Axis){AXIS_FACE_B, of_face.separation - radii, vec3_negate(of_face.normal),
                         of_face.index_a, of_face.index_b};
    // The faces of a triangle look opposite ways, and have no blend.
    if (axes.face_b.separation > margin || pair->b.face_count <= 2) {
        return axes;
    }
    float floor = min_float(max_float(axes.face_a.separation, of_face.separation), 0);
    uint8_t edges_a[POLYTOPE_MAX_EDGES], edges_b[POLYTOPE_MAX_EDGES];
    int count_b = list_open_edges(&pair->b, &of_a, floor - AXES_NEAR_TIE, edges_b);
    int count_a = list_open_edges(&pair->a, &of_b, floor - AXES_NEAR_TIE, edges_a);
    for (int i = 0; i < count_a; i++) {
        for (int k = 0; k < count_b; k++) {
            try_edges(pair, edges_a[i], edges_b[k], &axes.edges);
        }
    }
    return axes;
}

static const Axis *favour(const Axis *favourite, const Axis *rival, float handicap) {
    return rival->separation > favourite->separation + handicap ? rival : favourite;
}

Axis axes_max_separation(const Axes *axes) {
    return *favour(favour(&axes->face_b, &axes->face_a, 0), &axes->edges, 0);
}

// The favourite face is that of the ground: a mesh's, or else the larger collider's.
Axis axes_preferred(const Axes *axes, const ConvexPair *pair) {
    float tie = AXES_NEAR_TIE * tolerance_scale(pair->collider_a, pair->collider_b);
    const Axis *face = pair->collider_a->kind == COLLIDER_MESH
                           ? favour(&axes->face_a, &axes->face_b, tie)
                           : favour(&axes->face_b, &axes->face_a, tie);
    bool nearly_flat = vec3_dot(face->normal, axes->edges.normal) > NEARLY_FLAT_COSINE;
    return nearly_flat ? *face : *favour(face, &axes->edges, tie);
}

// False if the cores overlap, and the separating axis test must decide. It reads no plane of A's.
static bool find_axis_by_distance(const ConvexPair *pair, Axis *axis) {
    if (pair_has_cylinder(pair)) {
        *axis = cylinder_nearest_axis(pair);
        return true;
    }
    GjkGap gap;
    if (!gjk_gap(&pair->a, &pair->b, vec3_sub(pair->collider_b->centre, centre_of_a(pair)), &gap)) {
        return false;
    }
    *axis = (Axis){AXIS_NEAREST_POINTS, gap.distance - convex_pair_radii(pair), gap.normal,
                   .on_a = gap.on_a};
    return true;
}

static Axis shortest_way_out(const ConvexPair *pair) {
    if (pair->b.face_count == 0) { // Two round cores cross, and any way out will do.
        return (Axis){AXIS_NEAREST_POINTS, -convex_pair_radii(pair), VEC3_RIGHT,
                      .on_a = pair->a_origin};
    }
    bool boxes = pair->collider_a->kind == COLLIDER_BOX && pair->collider_b->kind == COLLIDER_BOX;
    Axes axes = (boxes ? box_axes : polytope_axes)(pair, INFINITY);
    return axes_max_separation(&axes);
}

Axis nearest_axis(const ConvexPair *pair) {
    Axis axis;
    return find_axis_by_distance(pair, &axis) ? axis : shortest_way_out(pair);
}

// ---- Two boxes

// The 15 axes of Gottschalk, Lin and Manocha, "OBBTree", 1996.

static const Vec3 B_AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// Along a direction n, a box's projection extends hx |n . x| + hy |n . y| + hz |n . z| each way
// from its centre. The gap is the distance between the centres' projections, less both extents.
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

static Axis best_box_face(const ConvexPair *pair, const Vec3 *directions, AxisKind kind) {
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
    return (Axes){best_box_face(pair, pair->a_axes.axes, AXIS_FACE_A),
                  best_box_face(pair, B_AXES, AXIS_FACE_B), edges};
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

// ---- Separation

// Where cores overlap no one point is nearest, so the smaller collider's leading corner stands in.
static Vec3 point_on_a(const ConvexPair *pair, const Axis *axis) {
    if (axis->kind == AXIS_NEAREST_POINTS) {
        return axis->on_a;
    }
    const Polytope *a = &pair->a, *b = &pair->b;
    if (pair->collider_a->outer_radius <= pair->collider_b->outer_radius) {
        return a->corners[farthest_point(a->corners, a->corner_count, axis->normal)];
    }
    Vec3 on_b = b->corners[farthest_point(b->corners, b->corner_count, vec3_negate(axis->normal))];
    return vec3_add_scaled(on_b, axis->normal, -axis->separation - convex_pair_radii(pair));
}

Separation convex_separation(const Placed *a, const Placed *b) {
    ConvexPair pair;
    begin_with_corners(&pair, a, b);
    Axis axis;
    if (!find_axis_by_distance(&pair, &axis)) {
        move_planes(&pair, a, b);
        axis = shortest_way_out(&pair);
    }
    float to_midway = pair.collider_a->convex_radius + axis.separation / 2;
    Vec3 midway = vec3_add_scaled(point_on_a(&pair, &axis), axis.normal, to_midway);
    return (Separation){axis.separation, convex_pair_normal(&pair, axis.normal),
                        convex_pair_offset(&pair, midway)};
}

Separation plane_separation(const Placed *a, const Placed *triangle) {
    Vec3 own_normal = ((const TriangleCollider *)triangle->collider)->planes[0].normal;
    Vec3 normal = quat_rotate(triangle->pose.rotation, own_normal);
    Vec3 seen_from_a = quat_unrotate(a->pose.rotation, normal);
    float plane_offset = vec3_dot(normal, vec3_sub(triangle->pose.position, a->pose.position));
    float side = sign_of(plane_offset - vec3_dot(seen_from_a, a->collider->centre));
    Vec3 toward = vec3_scale(seen_from_a, side);
    float extent = vec3_dot(toward, collider_support(a->collider, toward));
    return (Separation){side * plane_offset - extent, vec3_scale(normal, side)};
}

// m from its centre.
static float reach_toward(const Placed *placed, Vec3 direction) {
    Vec3 own = quat_unrotate(placed->pose.rotation, direction);
    return vec3_dot(own,
                    vec3_sub(collider_support(placed->collider, own), placed->collider->centre));
}

Separation centre_line_separation(const Placed *a, const Placed *b) {
    Vec3 offset = vec3_sub(quat_rotate(b->pose.rotation, b->collider->centre),
                           quat_rotate(a->pose.rotation, a->collider->centre));
    Vec3 between = vec3_add(vec3_sub(b->pose.position, a->pose.position), offset);
    Vec3 normal = vec3_unit_or(between, VEC3_UP);
    return (Separation){vec3_dot(between, normal) - reach_toward(a, normal) -
                            reach_toward(b, vec3_negate(normal)),
                        normal};
}
