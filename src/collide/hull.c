// The convex hull collider.
#include "collide/manifold.h"
#include "collide/quickhull.h"
#include "collide/shapes.h"

typedef struct HullCollider {
    Collider base;
    int corner_count, face_count, edge_count;
    Vec3 corners[POLYTOPE_MAX_CORNERS];
    Plane planes[POLYTOPE_MAX_FACES];
    PolytopeFace faces[POLYTOPE_MAX_FACES];
    PolytopeEdge edges[POLYTOPE_MAX_EDGES];
    uint8_t loops[2 * POLYTOPE_MAX_EDGES];
} HullCollider;

// ---- Merging coplanar faces

enum { NONE = -1 };

// Keeps the two sides of a thin hull apart, though each is within the tolerance of the other.
#define COPLANAR_COSINE 0.999F

typedef struct FaceMerger {
    const TriangleHull *source;
    int left_of[POLYTOPE_MAX_CORNERS][POLYTOPE_MAX_CORNERS]; // The triangle beside each edge.
    int face_of[POLYTOPE_MAX_FACES];                         // For each triangle.
    int renumbered[POLYTOPE_MAX_CORNERS];                    // For each of the source's corners.
    int loop_length;
} FaceMerger;

static int next_corner(const HullTriangle *triangle, int side) {
    return triangle->corners[(side + 1) % 3];
}

static int largest_free_triangle(const FaceMerger *merger) {
    const HullTriangle *triangles = merger->source->triangles;
    int largest = NONE;
    for (int i = 0; i < merger->source->triangle_count; i++) {
        if (merger->face_of[i] == NONE &&
            (largest == NONE || triangles[i].area > triangles[largest].area)) {
            largest = i;
        }
    }
    return largest;
}

static int apex_opposite(const HullTriangle *triangle, int from, int to) {
    return triangle->corners[0] + triangle->corners[1] + triangle->corners[2] - from - to;
}

static bool loop_holds(const int *loop, int count, int corner) {
    for (int i = 0; i < count; i++) {
        if (loop[i] == corner) {
            return true;
        }
    }
    return false;
}

// Starts with the seed's outline, and takes in each coplanar neighbour that adds a new corner to
// it, so that the outline never crosses itself. Returns how many corners it has.
static int grow_outline(FaceMerger *merger, int seed, int face, int *loop) {
    const TriangleHull *source = merger->source;
    Vec3 normal = source->triangles[seed].normal;
    COPY_ITEMS(loop, source->triangles[seed].corners, 3);
    merger->face_of[seed] = face;
    int count = 3;
    for (int side = 0; side < count;) {
        int from = loop[side], to = loop[(side + 1) % count];
        int neighbour = merger->left_of[to][from];
        int apex = apex_opposite(&source->triangles[neighbour], from, to);
        float drop = vec3_dot(normal, vec3_sub(source->corners[loop[0]], source->corners[apex]));
        if (merger->face_of[neighbour] != NONE || drop > source->tolerance ||
            vec3_dot(normal, source->triangles[neighbour].normal) < COPLANAR_COSINE ||
            loop_holds(loop, count, apex)) {
            side++;
            continue;
        }
        COPY_ITEMS(loop + side + 2, loop + side + 1, count - side - 1);
        loop[side + 1] = apex;
        count++;
        merger->face_of[neighbour] = face;
    }
    return count;
}

static void add_face(FaceMerger *merger, HullCollider *hull, int seed) {
    int face = hull->face_count++;
    int loop[POLYTOPE_MAX_CORNERS];
    int count = grow_outline(merger, seed, face, loop);
    hull->faces[face] = (PolytopeFace){(uint16_t)merger->loop_length, (uint16_t)count};
    for (int i = 0; i < count; i++) {
        hull->loops[merger->loop_length++] = (uint8_t)merger->renumbered[loop[i]];
    }
    Vec3 normal = merger->source->triangles[seed].normal;
    Vec3 outermost = hull->corners[farthest_point(hull->corners, hull->corner_count, normal)];
    hull->planes[face] = (Plane){normal, vec3_dot(normal, outermost)};
}

// Keeps the corners that the triangle uses, and notes which edges are its own.
static void enter_triangle(FaceMerger *merger, HullCollider *hull, int index) {
    const HullTriangle *triangle = &merger->source->triangles[index];
    merger->face_of[index] = NONE;
    for (int side = 0; side < 3; side++) {
        int corner = triangle->corners[side];
        merger->left_of[corner][next_corner(triangle, side)] = index;
        if (merger->renumbered[corner] == NONE) {
            merger->renumbered[corner] = hull->corner_count;
            hull->corners[hull->corner_count++] = merger->source->corners[corner];
        }
    }
}

static void add_edges(const FaceMerger *merger, HullCollider *hull, int index) {
    const HullTriangle *triangle = &merger->source->triangles[index];
    for (int side = 0; side < 3; side++) {
        int from = triangle->corners[side], to = next_corner(triangle, side);
        int left = merger->face_of[index], right = merger->face_of[merger->left_of[to][from]];
        if (left < right) {
            hull->edges[hull->edge_count++] =
                (PolytopeEdge){(uint8_t)merger->renumbered[from], (uint8_t)merger->renumbered[to],
                               (uint8_t)left, (uint8_t)right};
        }
    }
}

// Merges coplanar triangles into whole faces, so that a hull rests on all of a face at once.
// Fills in everything but the base.
static void hull_set_faces(HullCollider *hull, const TriangleHull *triangles) {
    FaceMerger merger = {.source = triangles};
    for (int i = 0; i < triangles->corner_count; i++) {
        merger.renumbered[i] = NONE;
    }
    for (int i = 0; i < triangles->triangle_count; i++) {
        enter_triangle(&merger, hull, i);
    }
    for (int seed; (seed = largest_free_triangle(&merger)) != NONE;) {
        add_face(&merger, hull, seed);
    }
    for (int i = 0; i < triangles->triangle_count; i++) {
        add_edges(&merger, hull, i);
    }
}

// ---- The class

static Polytope hull_core(const Collider *collider) {
    const HullCollider *hull = (const HullCollider *)collider;
    return (Polytope){.corner_count = hull->corner_count,
                      .face_count = hull->face_count,
                      .edge_count = hull->edge_count,
                      .corners = hull->corners,
                      .planes = hull->planes,
                      .faces = hull->faces,
                      .loops = hull->loops,
                      .edges = hull->edges};
}

// A tetrahedron from the origin to a, b and c has V = a . (b x c) / 6 and its centre at s / 4, with
// s = a + b + c. Its inertia is that of point masses of m / 20 at a, b, c and s.
static void add_tetrahedron(ColliderMass *sums, Vec3 a, Vec3 b, Vec3 c) {
    float volume = vec3_dot(a, vec3_cross(b, c)) / 6;
    Vec3 sum = vec3_add(vec3_add(a, b), c);
    sums->volume += volume;
    sums->centre = vec3_add_scaled(sums->centre, sum, volume / 4);
    const Vec3 points[] = {a, b, c, sum};
    for (int i = 0; i < COUNT_OF(points); i++) {
        shape_add_point_inertia(sums->inertia, points[i], volume / 20);
    }
}

// The volume, and its first and second moments about `origin`.
static ColliderMass moments_about(const Polytope *hull, Vec3 origin) {
    ColliderMass sums = {0};
    for (int face = 0; face < hull->face_count; face++) {
        Vec3 first = vec3_sub(polytope_face_corner(hull, face, 0), origin);
        for (int i = 2; i < hull->faces[face].count; i++) {
            add_tetrahedron(&sums, first, vec3_sub(polytope_face_corner(hull, face, i - 1), origin),
                            vec3_sub(polytope_face_corner(hull, face, i), origin));
        }
    }
    return sums;
}

static ColliderMass hull_mass(const Collider *collider) {
    Polytope hull = hull_core(collider);
    ColliderMass rough = moments_about(&hull, hull.corners[0]);
    Vec3 centre = vec3_add_scaled(hull.corners[0], rough.centre, 1 / rough.volume);
    ColliderMass mass = moments_about(&hull, centre);
    mass.centre = centre;
    for (int row = 0; row < 3; row++) {
        mass.inertia[row] = vec3_scale(mass.inertia[row], 1 / mass.volume);
    }
    return mass;
}

static bool hull_cast_ray(const Collider *collider, Ray ray, RayHit *hit) {
    const HullCollider *hull = (const HullCollider *)collider;
    return ray_hits_planes(ray, hull->planes, hull->face_count, hit);
}

static const ColliderClass HULL_CLASS = {
    .size = sizeof(HullCollider),
    .bounds = shape_core_bounds,
    .mass = hull_mass,
    .cast_ray = hull_cast_ray,
    .support = shape_core_support,
    .draw = shape_core_draw,
    .core = hull_core,
};

static void measure(HullCollider *hull) {
    Collider *base = &hull->base;
    base->centre = hull_mass(base).centre;
    base->inner_radius = INFINITY;
    for (int i = 0; i < hull->face_count; i++) {
        float depth = -plane_height(hull->planes[i], base->centre);
        base->inner_radius = min_float(base->inner_radius, max_float(depth, 0));
    }
    for (int i = 0; i < hull->corner_count; i++) {
        float radius = vec3_distance(hull->corners[i], base->centre);
        base->outer_radius = max_float(base->outer_radius, radius);
    }
}

static float greatest_height(const HullCollider *hull, const Vec3 *points, int count) {
    float greatest = 0;
    for (int i = 0; i < count; i++) {
        for (int face = 0; face < hull->face_count; face++) {
            greatest = max_float(plane_height(hull->planes[face], points[i]), greatest);
        }
    }
    return greatest;
}

static bool has_many_sided_face(const Collider *hull) {
    Polytope core = hull->type->core(hull);
    for (int face = 0; face < core.face_count; face++) {
        if (core.faces[face].count > MANIFOLD_MAX_POINTS) {
            return true;
        }
    }
    return false;
}

Collider *collider_create_hull(const Vec3 *points, int count, ColliderStatus *status) {
    TriangleHull triangles = {0};
    ColliderStatus found = points == NULL ? COLLIDER_FLAT_HULL : shape_check_points(points, count);
    if (found == COLLIDER_OK && !quickhull(points, count, MIN_COLLIDER_SIZE, &triangles)) {
        found = COLLIDER_FLAT_HULL;
    }
    if (!shape_report(found, status)) {
        return NULL;
    }
    HullCollider *hull = NEW(HullCollider, 1);
    hull->base = (Collider){.type = &HULL_CLASS, .kind = COLLIDER_HULL};
    hull_set_faces(hull, &triangles);
    measure(hull);
    hull->base.is_many_sided = has_many_sided_face(&hull->base);
    hull->base.hull_error = triangles.lost_corners ? greatest_height(hull, points, count) : 0;
    return &hull->base;
}
