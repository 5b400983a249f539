// The surface over which two bodies really touch, which decides how well friction resists a twist.
//
// A manifold keeps four points, and they are the same for a crate, a drum and a table. But the
// crate's load is spread over a square and the drum's over a disc, while the table's is all at its
// feet. The torque is mu N times the mean distance of the load from its centre.
#include "collide/cylinder_contact.h"
#include "physics/step.h"

// ---- Convex polygons in the plane of the contact

enum { MAX_OUTLINE_CORNERS = 2 * POLYTOPE_MAX_CORNERS };

typedef struct ContactOutline {
    int count;
    Vec3 corners[MAX_OUTLINE_CORNERS]; // m, anticlockwise about the normal
} ContactOutline;

// Twice the area of the triangle, which is negative if it runs clockwise.
static float twice_area(Vec3 a, Vec3 b, Vec3 c, Vec3 normal) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), normal);
}

// Sutherland and Hodgman's clipping, to the left of one side.
static void keep_left_of(ContactOutline *outline, Vec3 from, Vec3 to, Vec3 normal) {
    ContactOutline whole = *outline;
    outline->count = 0;
    for (int i = 0; i < whole.count && outline->count + 2 <= MAX_OUTLINE_CORNERS; i++) {
        Vec3 corner = whole.corners[i];
        Vec3 next = whole.corners[(i + 1) % whole.count];
        float here = twice_area(from, to, corner, normal);
        float there = twice_area(from, to, next, normal);
        if (here >= 0) {
            outline->corners[outline->count++] = corner;
        }
        if ((here >= 0) != (there >= 0)) {
            outline->corners[outline->count++] = vec3_lerp(corner, next, here / (here - there));
        }
    }
}

// The mean distance from the origin to the segment, by Gauss's two-point rule.
static float mean_distance_of_segment(Vec3 from, Vec3 to) {
    const float node = 0.21132487F; // (1 - 1 / sqrt 3) / 2
    return (vec3_length(vec3_lerp(from, to, node)) + vec3_length(vec3_lerp(to, from, node))) / 2;
}

// The same over the triangle of the origin and a side: 2/3 of the side's own mean. The distance has
// a kink where the side passes nearest, so each part is integrated by itself.
static float mean_distance_of_triangle(Vec3 from, Vec3 to) {
    Vec3 side = vec3_sub(to, from);
    float length_squared = vec3_length_squared(side);
    float t = length_squared > 0 ? clamp_float(-vec3_dot(from, side) / length_squared, 0, 1) : 0;
    Vec3 nearest = vec3_lerp(from, to, t);
    float before = t * mean_distance_of_segment(from, nearest);
    return 2.0F / 3 * (before + (1 - t) * mean_distance_of_segment(nearest, to));
}

// ---- The footprint of one convex piece on another

typedef struct Footprint {
    Vec3 centre;  // m
    float radius; // m, the mean distance of its surface from there
    float area;   // m^2
} Footprint;

// A face within a degree of the contact's plane lies in it.
#define FLAT_COSINE 0.99985F

// A point or a line counts as this wide, as a fraction of the smaller body's radius.
#define LINE_WIDTH_FRACTION 0.001F

static Footprint footprint_of_outline(const ContactOutline *outline, Vec3 normal) {
    const Vec3 *corners = outline->corners;
    Footprint print = {0};
    for (int i = 2; i < outline->count; i++) {
        float area = twice_area(corners[0], corners[i - 1], corners[i], normal) / 2;
        Vec3 sum = vec3_add(corners[0], vec3_add(corners[i - 1], corners[i]));
        print.centre = vec3_add_scaled(print.centre, sum, area / 3);
        print.area += area;
    }
    if (print.area <= 0) {
        return (Footprint){0};
    }
    print.centre = vec3_scale(print.centre, 1 / print.area);
    for (int i = 0; i < outline->count; i++) {
        Vec3 from = vec3_sub(corners[i], print.centre);
        Vec3 to = vec3_sub(corners[(i + 1) % outline->count], print.centre);
        float fraction = twice_area(VEC3_ZERO, from, to, normal) / (2 * print.area);
        print.radius += fraction * mean_distance_of_triangle(from, to);
    }
    return print;
}

// The face of a piece that looks along `outward`; false if it has none. A triangle may look either
// way.
static bool find_face(const Placed *piece, Vec3 outward, Vec3 normal, ContactOutline *outline) {
    Vec3 own_outward = quat_unrotate(piece->pose.rotation, outward);
    FeatureStorage storage;
    Polytope core = convex_feature(piece->collider, own_outward, &storage);
    for (int face = 0; face < core.face_count; face++) {
        if (vec3_dot(core.planes[face].normal, own_outward) > FLAT_COSINE) {
            int count = core.faces[face].count;
            for (int i = 0; i < count; i++) {
                int place = vec3_dot(outward, normal) > 0 ? i : count - 1 - i;
                Vec3 at = transform_to_world(piece->pose, polytope_face_corner(&core, face, place));
                outline->corners[i] = vec3_on_plane(at, normal);
            }
            outline->count = count;
            return true;
        }
    }
    return false;
}

static Footprint footprint_of_faces(const PiecePair *pair, Vec3 normal) {
    ContactOutline of_a, of_b; // Too large to be worth zeroing.
    if (!find_face(&pair->a, normal, normal, &of_a) ||
        !find_face(&pair->b, vec3_negate(normal), normal, &of_b)) {
        return (Footprint){0};
    }
    for (int i = 0; i < of_b.count; i++) {
        keep_left_of(&of_a, of_b.corners[i], of_b.corners[(i + 1) % of_b.count], normal);
    }
    return footprint_of_outline(&of_a, normal);
}

// Where a ball, a capsule or an edge touches. The load lies evenly between the farthest points.
static Footprint footprint_of_line(const Manifold *manifold, Vec3 normal, float width) {
    const ManifoldPoint *points = manifold->points;
    const ManifoldPoint *deepest = &points[deepest_point(points, manifold->point_count)];
    Vec3 far_end = deepest->offset;
    for (int i = 0; i < manifold->point_count; i++) {
        if (points[i].separation < deepest->separation + width &&
            vec3_distance(points[i].offset, deepest->offset) >
                vec3_distance(far_end, deepest->offset)) {
            far_end = points[i].offset;
        }
    }
    float length = vec3_distance(deepest->offset, far_end);
    return (Footprint){vec3_on_plane(vec3_lerp(deepest->offset, far_end, 0.5F), normal), length / 4,
                       (length + width) * width};
}

// ---- All the footprints of a manifold

enum { MAX_FOOTPRINTS = 64 };

typedef struct FootprintSearch {
    Vec3 normal;
    float max_separation; // m
    float line_width;     // m
    int count;
    Footprint prints[MAX_FOOTPRINTS];
} FootprintSearch;

static void add_footprint(void *context, const PiecePair *pair) {
    FootprintSearch *search = context;
    Manifold own;
    if (search->count == MAX_FOOTPRINTS ||
        collide_pair_reference(&pair->a, &pair->b, search->max_separation, &own) == 0 ||
        vec3_dot(own.normal, search->normal) < FLAT_COSINE) {
        return;
    }
    Footprint print = footprint_of_faces(pair, search->normal);
    if (print.area == 0) {
        print = footprint_of_line(&own, search->normal, search->line_width);
        print.centre = vec3_add(print.centre, vec3_on_plane(pair->a.pose.position, search->normal));
    }
    search->prints[search->count++] = print;
}

// Each footprint's own radius and its distance from the common centre add as in the parallel axis
// theorem.
static Footprint join_footprints(const Footprint *prints, int count) {
    Footprint whole = {0};
    for (int i = 0; i < count; i++) {
        whole.area += prints[i].area;
        whole.centre = vec3_lerp(whole.centre, prints[i].centre, prints[i].area / whole.area);
    }
    for (int i = 0; i < count; i++) {
        float apart_squared = vec3_length_squared(vec3_sub(prints[i].centre, whole.centre));
        whole.radius +=
            prints[i].area / whole.area * sqrtf(apart_squared + square(prints[i].radius));
    }
    return whole;
}

static float measure_spread(const Body *a, const Body *b, const ContactManifold *manifold) {
    // The smaller goes first, since offsets from it keep the most digits.
    bool swapped = b->def.collider->outer_radius < a->def.collider->outer_radius;
    const Body *first = swapped ? b : a;
    const Body *second = swapped ? a : b;
    FootprintSearch search;
    search.normal = swapped ? vec3_negate(manifold->normal) : manifold->normal;
    search.line_width = LINE_WIDTH_FRACTION * first->def.collider->outer_radius;
    search.max_separation = max_float(manifold->seen_separation, 0) + search.line_width;
    search.count = 0;
    visit_piece_pairs(&(Placed){first->def.collider, first->pose},
                      &(Placed){second->def.collider, second->pose}, search.max_separation,
                      add_footprint, &search);
    Footprint whole = join_footprints(search.prints, search.count);
    float of_points = 0;
    int loaded = 0;
    for (const ContactPoint *point = manifold->points;
         point < manifold->points + manifold->point_count; point++) {
        if (point->separation <= search.max_separation) {
            Vec3 at = vec3_add(first->centre_offset, swapped ? point->arm_b : point->arm_a);
            of_points += vec3_distance(vec3_on_plane(at, search.normal), whole.centre);
            loaded++;
        }
    }
    bool is_measured = whole.radius > 0 && of_points > 0;
    return is_measured ? min_float(whole.radius * (float)loaded / of_points, 1) : DEFAULT_SPREAD;
}

// It is worth measuring once the twist is this fraction of all that friction can give.
#define MIN_TWIST_FRACTION 0.02F

// Most manifolds never twist in earnest, and one that does keeps its shape for many steps.
void contact_area_update(const Body *a, const Body *b, ContactManifold *manifold) {
    if (manifold->point_count <= max_int(manifold->spread_points, 1)) {
        return;
    }
    float load = 0;
    int loaded = 0;
    for (int i = 0; i < manifold->point_count; i++) {
        load += manifold->points[i].force;
        loaded += manifold->points[i].force > 0;
    }
    if (loaded > max_int(manifold->spread_points, 1) &&
        fabsf(manifold->twist_force) > MIN_TWIST_FRACTION * manifold->material.friction * load) {
        manifold->spread = measure_spread(a, b, manifold);
        manifold->spread_points = loaded;
    }
}
