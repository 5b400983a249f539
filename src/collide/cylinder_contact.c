#include "collide/cylinder_contact.h"

// The unit vector that points from a cylinder's axis toward `direction`; zero if that is along it.
// The second cross product keeps it at right angles, however short it was.
static Vec3 radial_toward(const Polytope *core, Vec3 direction) {
    return vec3_unit(vec3_cross(vec3_cross(core->disc_normal, direction), core->disc_normal));
}

static Vec3 core_support(const Polytope *core, Vec3 direction) {
    Vec3 corner = core->corners[farthest_point(core->corners, core->corner_count, direction)];
    return vec3_add_scaled(corner, radial_toward(core, direction), core->disc_radius);
}

// ---- The shortest way out

// Of the cylinder's inner radius:
#define SHALLOW_FRACTION 0.02F    // No deeper than this, a face under the lowest point is the way.
#define CLEARANCE_FRACTION 0.002F // Across a narrower gap, the direction is not to be trusted.

#define SETTLED_ANGLE 1e-4F // rad

enum { MAX_PROJECTIONS = 8 };

// m between the cores' projections on a direction from A to B.
static float core_gap_along(const ConvexPair *pair, Vec3 normal) {
    return vec3_dot(normal, vec3_sub(core_support(&pair->b, vec3_negate(normal)),
                                     core_support(&pair->a, normal)));
}

static Axis axis_along(const ConvexPair *pair, Vec3 normal, Vec3 on_a) {
    return (Axis){AXIS_NEAREST_POINTS, core_gap_along(pair, normal) - convex_pair_radii(pair),
                  normal, .on_a = on_a};
}

// The face of B that A lies farthest above.
static Axis highest_face(const ConvexPair *pair) {
    Axis best = AXIS_NONE(AXIS_NEAREST_POINTS);
    for (int face = 0; face < pair->b.face_count; face++) {
        Vec3 normal = vec3_negate(pair->b.planes[face].normal);
        Vec3 lowest = core_support(&pair->a, normal);
        float height = plane_height(pair->b.planes[face], lowest);
        if (height > best.separation) {
            best = (Axis){AXIS_NEAREST_POINTS, height, normal, .index_b = face, .on_a = lowest};
        }
    }
    return best;
}

static bool lies_over_face(const Polytope *polytope, int face, Vec3 point) {
    int count = polytope->faces[face].count;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        Vec3 to = polytope_face_corner(polytope, face, i);
        Vec3 side = vec3_sub(to, polytope_face_corner(polytope, face, before));
        if (vec3_dot(vec3_cross(side, polytope->planes[face].normal), vec3_sub(point, to)) > 0) {
            return false;
        }
    }
    return true;
}

// A cylinder with a layer taken off all round. Any other shape stays as it is.
static Polytope shrink(Polytope core, float layer, Vec3 ends[2]) {
    if (core.disc_radius > 0) {
        ends[0] = vec3_add_scaled(core.corners[0], core.disc_normal, layer);
        ends[1] = vec3_add_scaled(core.corners[1], core.disc_normal, -layer);
        core.corners = ends;
        core.disc_radius -= layer;
    }
    return core;
}

// For shapes that are deep in each other: the best of the directions that are plain to see.
static Axis guess_deep_axis(const ConvexPair *pair, Axis best, Vec3 between) {
    const Polytope *cores[] = {&pair->a, &pair->b};
    for (int i = 0; i < COUNT_OF(cores); i++) {
        Vec3 along = cores[i]->disc_normal;
        const Vec3 normals[] = {
            along, vec3_negate(along),
            vec3_unit_or(radial_toward(cores[i], between), vec3_perpendicular(along))};
        for (int k = 0; cores[i]->disc_radius > 0 && k < COUNT_OF(normals); k++) {
            Axis axis = axis_along(pair, normals[k], core_support(&pair->a, normals[k]));
            best = axis.separation > best.separation ? axis : best;
        }
    }
    return best;
}

// Shapes that overlap a little are apart once the cylinder has shrunk, and on the right side.
static Axis guess_axis(const ConvexPair *pair, float inner_radius, Axis face, Vec3 between) {
    static const float LAYERS[] = {0.1F, 0.9F}; // Of the inner radius.
    for (int i = 0; i < COUNT_OF(LAYERS); i++) {
        Vec3 ends_a[2], ends_b[2];
        Polytope a = shrink(pair->a, LAYERS[i] * inner_radius, ends_a);
        Polytope b = shrink(pair->b, LAYERS[i] * inner_radius, ends_b);
        GjkGap gap;
        if (gjk_gap(&a, &b, between, &gap)) {
            Axis axis = axis_along(pair, gap.normal, gap.on_a);
            return axis.separation > face.separation ? axis : face;
        }
    }
    return guess_deep_axis(pair, face, between);
}

// Moves A along the axis until it is just clear of B, and takes the direction of the gap there as
// the next axis, which never overlaps more. Je and others, "PolyDepth: Real-Time Penetration Depth
// Computation Using Iterative Contact-Space Projection", 2012.
static Axis refine_axis(const ConvexPair *pair, Axis axis, float clearance) {
    for (int i = 0; i < MAX_PROJECTIONS; i++) {
        Vec3 shift = vec3_scale(axis.normal, axis.separation + convex_pair_radii(pair) - clearance);
        const Vec3 corners[] = {vec3_add(pair->a.corners[0], shift),
                                vec3_add(pair->a.corners[pair->a.corner_count - 1], shift)};
        Polytope moved = pair->a;
        moved.corners = corners;
        GjkGap gap;
        if (!gjk_gap(&moved, &pair->b, axis.normal, &gap)) {
            break;
        }
        float turn = vec3_distance(gap.normal, axis.normal);
        axis = axis_along(pair, gap.normal, vec3_sub(gap.on_a, shift));
        if (turn < SETTLED_ANGLE) {
            break;
        }
    }
    return axis;
}

// A is a sphere, a capsule or a cylinder, so its core has one corner or two.
Axis cylinder_nearest_axis(const ConvexPair *pair) {
    float inner_radius =
        min_float(pair->a.disc_radius > 0 ? pair->collider_a->inner_radius : INFINITY,
                  pair->b.disc_radius > 0 ? pair->collider_b->inner_radius : INFINITY);
    Axis face = highest_face(pair);
    if (face.separation > -SHALLOW_FRACTION * inner_radius &&
        lies_over_face(&pair->b, face.index_b, face.on_a)) {
        return face;
    }
    Vec3 between = vec3_sub(pair->collider_b->centre, pair->a_origin);
    float clearance = CLEARANCE_FRACTION * inner_radius;
    GjkGap gap;
    if (gjk_gap(&pair->a, &pair->b, between, &gap) && gap.distance > clearance) {
        return (Axis){AXIS_NEAREST_POINTS, gap.distance - convex_pair_radii(pair), gap.normal,
                      .on_a = gap.on_a};
    }
    return refine_axis(pair, guess_axis(pair, inner_radius, face, between), clearance);
}

// ---- The points of contact
// Toward any direction a cylinder shows either a cap or one straight line of its side. That much of
// it is a polytope, and is clipped like any other.

// Those of the angle from one corner of a cap to the next, 15 degrees.
#define CORNER_COSINE 0.96592583F
#define CORNER_SINE 0.25881905F

#define CAP_COSINE 0.7071F      // Within 45 degrees of its axis, it shows a cap.
#define LEVEL_CAP_SINE 0.01F    // A cap that is tilted less keeps its corners in their places.
#define FLAT_CONTACT_ANGLE 0.1F // rad: a face that is this near the axis is the reference face
#define FAVOUR_ANGLE 5e-3F      // rad by which A's face must be nearer than B's
#define PARALLEL_SINE 0.03F     // Lines that are this near parallel touch at two points.

static bool is_level(Vec3 axis, Vec3 normal) {
    return vec3_length(vec3_cross(axis, normal)) < LEVEL_CAP_SINE;
}

Vec3 cylinder_level_spoke(const Basis *axes, Vec3 normal) {
    return is_level(axes->axes[1], normal) ? axes->axes[0] : VEC3_ZERO;
}

// The first corner of a tilted cap is its lowest point, so that a coin rolls smoothly on its rim.
static Polytope cap_toward(const Polytope *core, Vec3 direction, Vec3 fixed_spoke,
                           FeatureStorage *storage) {
    static const PolytopeFace FACE = {0, CAP_CORNERS};
    float along = vec3_dot(core->disc_normal, direction);
    Vec3 centre = core->corners[along > 0], normal = vec3_scale(core->disc_normal, sign_of(along));
    Vec3 spoke = radial_toward(core, is_level(normal, direction) ? fixed_spoke : direction);
    for (int i = 0; i < CAP_CORNERS; i++) {
        storage->corners[i] = vec3_add_scaled(centre, spoke, core->disc_radius);
        storage->loop[i] = (uint8_t)i;
        spoke = vec3_add_scaled(vec3_scale(spoke, CORNER_COSINE), vec3_cross(normal, spoke),
                                CORNER_SINE);
    }
    storage->plane = (Plane){normal, vec3_dot(normal, centre)};
    return (Polytope){CAP_CORNERS, 1, 0, storage->corners, &storage->plane, &FACE, storage->loop};
}

// Any other shape is given back whole.
static Polytope feature_toward(const Polytope *core, Vec3 direction, Vec3 fixed_spoke,
                               FeatureStorage *storage) {
    if (core->disc_radius == 0) {
        return *core;
    }
    if (fabsf(vec3_dot(core->disc_normal, direction)) > CAP_COSINE) {
        return cap_toward(core, direction, fixed_spoke, storage);
    }
    for (int end = 0; end < 2; end++) {
        storage->corners[end] =
            vec3_add_scaled(core->corners[end], radial_toward(core, direction), core->disc_radius);
    }
    return (Polytope){2, 0, 1, storage->corners, .edges = core->edges};
}

Polytope convex_feature(const Collider *collider, Vec3 direction, FeatureStorage *storage) {
    Polytope core = collider->type->core(collider);
    return feature_toward(&core, direction, VEC3_RIGHT, storage);
}

typedef struct FeaturePair {
    ConvexPair pair; // Only its colliders and its polytopes are filled in.
    FeatureStorage of_a, of_b;
} FeaturePair;

// Two level caps have their corners in line, so that their sides do not cross all the way round.
static void find_features(const ConvexPair *pair, Vec3 normal, FeaturePair *features) {
    Vec3 spoke = pair->a_axes.axes[0];
    Vec3 spoke_of_b = is_level(pair->a_axes.axes[1], normal) ? spoke : VEC3_RIGHT;
    features->pair.collider_a = pair->collider_a;
    features->pair.collider_b = pair->collider_b;
    features->pair.a = feature_toward(&pair->a, normal, spoke, &features->of_a);
    features->pair.b = feature_toward(&pair->b, vec3_negate(normal), spoke_of_b, &features->of_b);
}

// The face that lies most nearly across the normal. False if none lies near enough.
static bool find_reference_face(const ConvexPair *features, Vec3 normal, Axis *face) {
    float angle = FLAT_CONTACT_ANGLE;
    if (features->b.face_count > 0) {
        *face = facing_axis_of_b(features, normal);
        angle = min_float(vec3_distance(face->normal, normal) - FAVOUR_ANGLE, angle);
    }
    if (features->a.face_count > 0 && vec3_distance(features->a.planes[0].normal, normal) < angle) {
        *face = (Axis){AXIS_FACE_A, .normal = features->a.planes[0].normal};
        return true;
    }
    return angle < FLAT_CONTACT_ANGLE;
}

static void clip_features(const ConvexPair *pair, const Axis *face, float margin, ContactSet *set) {
    FeaturePair features;
    find_features(pair, face->normal, &features);
    clip_on_axis(&features.pair, face, margin, set);
    if (pair->a.disc_radius > 0) {
        set->spoke = cylinder_level_spoke(&pair->a_axes, face->normal);
    }
}

// Of the edges at the corner that leads along `outward`, one that runs along a line.
static bool find_parallel_edge(const Polytope *polytope, Vec3 outward, Segment line,
                               Segment *edge) {
    int corner = farthest_point(polytope->corners, polytope->corner_count, outward);
    Vec3 along = vec3_unit(vec3_sub(line.to, line.from));
    for (int i = 0; i < polytope->edge_count; i++) {
        PolytopeEdge ends = polytope->edges[i];
        *edge = (Segment){polytope->corners[ends.from], polytope->corners[ends.to]};
        if ((ends.from == corner || ends.to == corner) &&
            vec3_length(vec3_cross(along, vec3_unit(vec3_sub(edge->to, edge->from)))) <
                PARALLEL_SINE) {
            return true;
        }
    }
    return false;
}

// A log that lies along another, or along a rail, is held at both ends of their overlap.
static void touch_along_line(const ConvexPair *features, Vec3 normal, float margin,
                             ContactSet *set) {
    contact_set_begin(set, normal, tolerance_scale(features->collider_a, features->collider_b));
    if (features->a.edge_count != 1) {
        return;
    }
    Segment line = {features->a.corners[0], features->a.corners[1]}, edge;
    if (!find_parallel_edge(&features->b, vec3_negate(normal), line, &edge)) {
        return;
    }
    float radius = features->collider_a->convex_radius;
    for (uint32_t end = 0; end < 2; end++) {
        Vec3 on_b = segment_nearest_point(edge, end == 0 ? line.from : line.to);
        Vec3 on_a = segment_nearest_point(line, on_b);
        float separation = vec3_dot(vec3_sub(on_b, on_a), normal) - radius;
        if (separation <= margin) {
            Vec3 midway = vec3_add_scaled(on_a, normal, radius + separation / 2);
            contact_set_add(set, (ManifoldPoint){midway, separation, end});
        }
    }
}

static bool holds_deepest_point(const ContactSet *set, const Axis *axis) {
    return contact_set_separation(set) <= axis->separation + AXES_NEAR_TIE * set->scale;
}

void cylinder_clip(const ConvexPair *pair, const Axis *axis, float margin, ContactSet *set) {
    if (axis->kind == AXIS_FACE_B) {
        clip_features(pair, axis, margin, set);
        return;
    }
    FeaturePair features;
    find_features(pair, axis->normal, &features);
    Axis face;
    if (find_reference_face(&features.pair, axis->normal, &face)) {
        clip_features(pair, &face, margin, set);
        if (holds_deepest_point(set, axis)) {
            return;
        }
    }
    touch_along_line(&features.pair, axis->normal, margin, set);
    if (!holds_deepest_point(set, axis)) {
        clip_on_axis(&features.pair, axis, margin, set);
    }
}
