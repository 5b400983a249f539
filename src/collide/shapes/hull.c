#include "collide/shapes/hull_faces.h"

static Polytope hull_core(const Collider *collider) {
    const Hull *hull = (const Hull *)collider;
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
    const Hull *hull = (const Hull *)collider;
    return ray_hits_planes(ray, hull->planes, hull->face_count, hit);
}

static Vec3 hull_support(const Collider *collider, Vec3 direction) {
    const Hull *hull = (const Hull *)collider;
    return hull->corners[farthest_point(hull->corners, hull->corner_count, direction)];
}

static const ColliderClass HULL_CLASS = {
    .size = sizeof(Hull),
    .bounds = shape_core_bounds,
    .mass = hull_mass,
    .cast_ray = hull_cast_ray,
    .support = hull_support,
    .draw = shape_core_draw,
    .core = hull_core,
};

static void measure(Hull *hull) {
    Collider *base = &hull->base;
    base->centre = hull_mass(base).centre;
    base->inner_radius = INFINITY;
    for (int i = 0; i < hull->face_count; i++) {
        float depth = -plane_height(hull->planes[i], base->centre);
        base->inner_radius = min_float(base->inner_radius, max_float(depth, 0));
    }
    for (int i = 0; i < hull->corner_count; i++) {
        float reach = vec3_distance(hull->corners[i], base->centre);
        base->outer_radius = max_float(base->outer_radius, reach);
    }
}

Collider *collider_create_hull(const Vec3 *points, int count, ColliderStatus *status) {
    TriangleHull triangles;
    ColliderStatus found = points == NULL ? COLLIDER_FLAT_HULL : shape_check_points(points, count);
    if (found == COLLIDER_OK && !quickhull(points, count, SMALLEST_SIZE, &triangles)) {
        found = COLLIDER_FLAT_HULL;
    }
    if (!shape_report(found, status)) {
        return NULL;
    }
    Hull *hull = NEW(Hull, 1);
    hull->base = (Collider){.type = &HULL_CLASS, .kind = COLLIDER_HULL};
    hull_set_faces(hull, &triangles);
    measure(hull);
    return &hull->base;
}
