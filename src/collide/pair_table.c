#include "collide/pair_table.h"

#include "collide/shapes.h"

// ---- Spheres

// The manifold of a sphere A, whose surface is `separation` from B's along the normal.
static Manifold sphere_contact(float radius, Vec3 normal, float separation) {
    ManifoldPoint midway = {vec3_scale(normal, radius + separation / 2), separation};
    return (Manifold){.normal = normal, .point_count = 1, .points = {midway}};
}

// Spheres touch within the sum of their radii: separation = |pb - pa| - (ra + rb).
bool collide_spheres(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    Vec3 between = vec3_sub(b->pose.position, a->pose.position);
    float radius_a = sphere_radius(a->collider);
    float separation = vec3_length(between) - (radius_a + sphere_radius(b->collider));
    if (separation > margin) {
        return false;
    }
    *manifold = sphere_contact(radius_a, vec3_unit_or(between, VEC3_UP), separation);
    return true;
}

// On each axis, q = clamp(p, -h, h).
Vec3 box_nearest_point(Vec3 half_size, Vec3 point) {
    return (Vec3){clamp_float(point.x, -half_size.x, half_size.x),
                  clamp_float(point.y, -half_size.y, half_size.y),
                  clamp_float(point.z, -half_size.z, half_size.z)};
}

// For a point inside a box: the inward normal of the nearest face, and how far under it that is.
static Vec3 nearest_face_inward(Vec3 half_size, Vec3 point, float *depth) {
    Vec3 depths = vec3_sub(half_size, vec3_abs(point));
    *depth = min_float(depths.x, min_float(depths.y, depths.z));
    if (depths.y == *depth) {
        return (Vec3){0, -sign_of(point.y), 0};
    }
    return depths.x == *depth ? (Vec3){-sign_of(point.x), 0, 0} : (Vec3){0, 0, -sign_of(point.z)};
}

// In the box's frame, clamp the sphere's centre c to the box: separation = |clamp(c) - c| - r.
bool collide_sphere_box(const Placed *sphere, const Placed *box, float margin, Manifold *manifold) {
    Vec3 half_size = box_half_size(box->collider);
    Vec3 centre = transform_to_local(box->pose, sphere->pose.position);
    Vec3 to_box = vec3_sub(box_nearest_point(half_size, centre), centre);
    float radius = sphere_radius(sphere->collider);
    float distance = vec3_length(to_box);
    if (distance - radius > margin) {
        return false;
    }
    float depth = 0;
    Vec3 normal = distance > SHORTEST_DIRECTION ? vec3_unit(to_box)
                                                : nearest_face_inward(half_size, centre, &depth);
    *manifold =
        sphere_contact(radius, quat_rotate(box->pose.rotation, normal), distance - depth - radius);
    return true;
}

// ---- Capsules
// A capsule is a sphere that may sit anywhere along a segment.

// Capsules within 3 degrees of parallel lie side by side, and touch at both ends of their overlap.
#define SIDE_BY_SIDE_SINE 0.05F

enum { NEAREST_POINT, LOWER_END, UPPER_END };

// In world axes, measured from `origin`.
static Segment segment_of(const Placed *capsule, Vec3 origin) {
    const Vec3 *ends = ((const CapsuleCollider *)capsule->collider)->ends;
    Transform pose = {vec3_sub(capsule->pose.position, origin), capsule->pose.rotation};
    return (Segment){transform_to_world(pose, ends[0]), transform_to_world(pose, ends[1])};
}

static Vec3 direction_of(Segment segment) {
    return vec3_unit(vec3_sub(segment.to, segment.from));
}

static ManifoldPoint touch(const Placed *a, const Placed *b, Segment link, Vec3 normal,
                           uint32_t feature) {
    float radius = a->collider->convex_radius;
    float separation =
        vec3_dot(vec3_sub(link.to, link.from), normal) - radius - b->collider->convex_radius;
    return (ManifoldPoint){vec3_add_scaled(link.from, normal, radius + separation / 2), separation,
                           feature};
}

static bool collide_sphere_capsule(const Placed *sphere, const Placed *capsule, float margin,
                                   Manifold *manifold) {
    Segment segment = segment_of(capsule, sphere->pose.position);
    Segment link = {VEC3_ZERO, segment_nearest_point(segment, VEC3_ZERO)};
    Vec3 normal = vec3_unit_or(link.to, vec3_perpendicular(direction_of(segment)));
    *manifold = (Manifold){normal, 1, {touch(sphere, capsule, link, normal, NEAREST_POINT)}};
    return manifold->points[0].separation <= margin;
}

static bool collide_capsules(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    Segment segment_a = segment_of(a, a->pose.position),
            segment_b = segment_of(b, a->pose.position);
    Segment shortest = segment_between(segment_a, segment_b);
    Vec3 across = vec3_cross(direction_of(segment_a), direction_of(segment_b));
    Vec3 any_way_out = vec3_unit_or(across, vec3_perpendicular(direction_of(segment_a)));
    Vec3 normal = vec3_unit_or(vec3_sub(shortest.to, shortest.from), any_way_out);
    ManifoldPoint nearest = touch(a, b, shortest, normal, NEAREST_POINT);
    if (nearest.separation > margin) {
        return false;
    }
    ContactSet set;
    contact_set_begin(&set, normal, tolerance_scale(a->collider, b->collider));
    const Vec3 ends[] = {[LOWER_END] = segment_b.from, [UPPER_END] = segment_b.to};
    for (uint32_t end = LOWER_END; end <= UPPER_END; end++) {
        Vec3 on_a = segment_nearest_point(segment_a, ends[end]);
        Segment link = {on_a, segment_nearest_point(segment_b, on_a)};
        ManifoldPoint point = touch(a, b, link, normal, end);
        if (vec3_length(across) < SIDE_BY_SIDE_SINE && point.separation <= margin) {
            contact_set_add(&set, point);
        }
    }
    contact_set_add(&set, nearest);
    *manifold = (Manifold){normal, set.count};
    COPY_ITEMS(manifold->points, set.points, set.count);
    return true;
}

// ---- Polytopes

// Beside an internal edge a triangle pushes along its normal instead, but only where that way out
// is not much longer: it must not lift a body that has merely grazed it from the side.
#define MAX_DETOUR 4       // As a multiple of the shortest way out,
#define DETOUR_SLACK 5e-3F // and metres more.

// A sphere or a capsule against a box or a hull, or a cylinder against any solid.
static bool collide_by_distance(const Placed *a, const Placed *b, float margin,
                                Manifold *manifold) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axis axis = nearest_axis(&pair);
    if (axis.separation > margin) {
        return false;
    }
    ContactSet set;
    clip_on_axis(&pair, &axis, margin, &set);
    return convex_pair_finish(&pair, &set, manifold);
}

bool collide_polytopes_by(AxesSearch *search, const Placed *a, const Placed *b, float margin,
                          Manifold *manifold) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axes axes = search(&pair, margin);
    if (axes_max_separation(&axes).separation > margin) {
        return false;
    }
    ContactSet set;
    clip_on_best_axis(&pair, &axes, margin, &set);
    return convex_pair_finish(&pair, &set, manifold);
}

static bool collide_boxes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return collide_polytopes_by(box_axes, a, b, margin, manifold);
}

static bool collide_polytopes(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    return centre_line_separation(a, b).distance <= margin &&
           collide_polytopes_by(polytope_axes, a, b, margin, manifold);
}

// Where the contact came from an internal edge or corner, replaces it with one on the face.
// `outward` is its normal, out of the triangle and in the mesh's axes.
static void correct_internal_edge(const ConvexPair *pair, const Axis *used, const Axis *face,
                                  Vec3 outward, float margin, ContactSet *set) {
    const Collider *triangle = pair->swapped ? pair->collider_a : pair->collider_b;
    if (used->kind == face->kind ||
        !triangle_edge_is_internal((const TriangleCollider *)triangle, outward)) {
        return;
    }
    clip_on_axis(pair, face, margin, set);
    if (contact_set_separation(set) < MAX_DETOUR * min_float(used->separation, 0) - DETOUR_SLACK) {
        set->count = 0;
    }
}

// The triangle is the pair's B.
static void touch_round(const ConvexPair *pair, float margin, ContactSet *set) {
    Axis axis = nearest_axis(pair);
    contact_set_begin(set, axis.normal, tolerance_scale(pair->collider_a, pair->collider_b));
    if (axis.separation <= margin) {
        Axis face = facing_axis_of_b(pair, axis.normal);
        clip_on_axis(pair, &axis, margin, set);
        correct_internal_edge(pair, &axis, &face, vec3_negate(axis.normal), margin, set);
    }
}

// The triangle is the pair's A.
static void touch_polytope(const ConvexPair *pair, float margin, ContactSet *set) {
    Axes axes = polytope_axes(pair, margin);
    contact_set_begin(set, axes.face_a.normal, tolerance_scale(pair->collider_a, pair->collider_b));
    if (axes_max_separation(&axes).separation <= margin) {
        Axis axis = clip_on_best_axis(pair, &axes, margin, set);
        Vec3 outward = basis_unrotate(&pair->a_axes, axis.normal);
        correct_internal_edge(pair, &axis, &axes.face_a, outward, margin, set);
    }
}

// Most often a body's lowest point lies just over the triangle, and no other axis need be tried.
static bool rests_on_face(const ConvexPair *pair, Separation plane, float margin, ContactSet *set) {
    if (plane.distance < -DETOUR_SLACK) {
        return false;
    }
    int face = vec3_dot(convex_pair_normal(pair, pair->a.planes[0].normal), plane.normal) < 0;
    Axis axis = {AXIS_FACE_A, plane.distance, pair->a.planes[face].normal, face};
    clip_on_axis(pair, &axis, margin, set);
    return contact_set_separation(set) <= plane.distance + AXES_NEAR_TIE;
}

// Any convex shape against one triangle of a mesh, ignoring its internal edges.
static bool collide_triangle(const Placed *a, const Placed *triangle, float margin,
                             Manifold *manifold) {
    Separation plane = plane_separation(a, triangle);
    if (plane.distance > margin) {
        return false;
    }
    ConvexPair pair;
    convex_pair_begin(&pair, a, triangle);
    ContactSet set;
    if (!pair.swapped) {
        touch_round(&pair, margin, &set);
    } else if (!rests_on_face(&pair, plane, margin, &set)) {
        touch_polytope(&pair, margin, &set);
    }
    return convex_pair_finish(&pair, &set, manifold);
}

// ---- The table

static PairFunction *const PAIR_TABLE[PAIR_KINDS][PAIR_KINDS] = {
    [COLLIDER_SPHERE][COLLIDER_SPHERE] = collide_spheres,
    [COLLIDER_SPHERE][COLLIDER_BOX] = collide_sphere_box,
    [COLLIDER_SPHERE][COLLIDER_CAPSULE] = collide_sphere_capsule,
    [COLLIDER_SPHERE][COLLIDER_HULL] = collide_by_distance,
    [COLLIDER_SPHERE][COLLIDER_CYLINDER] = collide_by_distance,
    [COLLIDER_SPHERE][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_BOX][COLLIDER_BOX] = collide_boxes,
    [COLLIDER_BOX][COLLIDER_CAPSULE] = collide_by_distance,
    [COLLIDER_BOX][COLLIDER_HULL] = collide_polytopes,
    [COLLIDER_BOX][COLLIDER_CYLINDER] = collide_by_distance,
    [COLLIDER_BOX][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_CAPSULE][COLLIDER_CAPSULE] = collide_capsules,
    [COLLIDER_CAPSULE][COLLIDER_HULL] = collide_by_distance,
    [COLLIDER_CAPSULE][COLLIDER_CYLINDER] = collide_by_distance,
    [COLLIDER_CAPSULE][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_HULL][COLLIDER_HULL] = collide_polytopes,
    [COLLIDER_HULL][COLLIDER_CYLINDER] = collide_by_distance,
    [COLLIDER_HULL][COLLIDER_MESH] = collide_triangle,

    [COLLIDER_CYLINDER][COLLIDER_CYLINDER] = collide_by_distance,
    [COLLIDER_CYLINDER][COLLIDER_MESH] = collide_triangle,
};

PairFunction *pair_function(ColliderKind first, ColliderKind second) {
    return PAIR_TABLE[first][second];
}
