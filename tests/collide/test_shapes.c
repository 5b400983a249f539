#include "collide/samples.h"

#define ASSERT_REFUSED(call, wanted)                                                               \
    ASSERT_THAT((call) == NULL && status == (wanted), "%s: %s", #call, collider_status_text(status))

static void assert_same_mass(ColliderMass got, ColliderMass wanted, float tolerance) {
    ASSERT_NEAR(got.volume, wanted.volume, tolerance * wanted.volume);
    ASSERT_VEC3_NEAR(got.centre, wanted.centre, tolerance);
    for (int row = 0; row < 3; row++) {
        ASSERT_VEC3_NEAR(got.inertia[row], wanted.inertia[row], tolerance);
    }
}

TEST(a_ball_and_a_box_have_the_textbook_inertia) {
    ColliderMass ball = collider_mass(sample_sphere(2));
    ASSERT_NEAR(ball.volume, 4 * PI * 8 / 3, 1e-4);
    ASSERT_VEC3_NEAR(ball.inertia[1], (Vec3){0, 2.0F / 5 * 4, 0}, 1e-6F);
    ColliderMass box = collider_mass(sample_box(1, 2, 3));
    ASSERT_NEAR(box.volume, 6, 1e-6);
    ASSERT_VEC3_NEAR(box.inertia[0], (Vec3){(4 + 9) / 12.0F, 0, 0}, 1e-6F);
}

// A disc of radius r at height y has the moments r^2 / 2 about y, and r^2 / 4 + y^2 about x.
TEST(a_capsule_has_the_inertia_of_its_slices) {
    const float radius = 0.5F, half_length = 1, thickness = 0.001F;
    double volume = 0, along = 0, across = 0;
    for (int i = -1500; i < 1500; i++) {
        float y = (i + 0.5F) * thickness;
        double r_squared = square(radius) - square(max_float(fabsf(y) - half_length, 0));
        double slice = PI * r_squared * thickness;
        volume += slice;
        along += slice * r_squared / 2;
        across += slice * (r_squared / 4 + y * y);
    }
    ColliderMass mass = collider_mass(sample_capsule(radius, 2 * half_length));
    ASSERT_NEAR(mass.volume, volume, 1e-4);
    ASSERT_NEAR(mass.inertia[1].y, along / volume, 1e-4);
    ASSERT_NEAR(mass.inertia[0].x, across / volume, 1e-4);
}

// A ring of radius r has the moment r^2 about its axis.
TEST(a_hollow_cylinder_has_the_inertia_of_its_rings) {
    const double length = 3, thickness = 0.001;
    double volume = 0, along = 0;
    for (int i = 600; i < 1000; i++) {
        double r = (i + 0.5) * thickness, ring = 2 * PI * r * thickness * length;
        volume += ring;
        along += ring * r * r;
    }
    ColliderMass mass =
        collider_mass(sample_keep(collider_create_hollow_cylinder(1, 0.6F, 3, NULL)));
    ASSERT_NEAR(mass.volume, volume, 1e-4);
    ASSERT_NEAR(mass.inertia[1].y, along / volume, 1e-5);
    ASSERT_NEAR(mass.inertia[0].x, along / volume / 2 + length * length / 12, 1e-5);
}

// Over a plane of heights, every triangle lies in that plane.
TEST(a_height_field_lies_on_its_heights_and_numbers_its_triangles_by_cell) {
    enum { COLUMNS = 5, ROWS = 3 };
    float heights[COLUMNS * ROWS];
    for (int i = 0; i < COUNT_OF(heights); i++) {
        int row = i / COLUMNS;
        heights[i] = 0.2F * (i % COLUMNS) - 0.7F * row;
    }
    const Collider *field =
        sample_keep(collider_create_height_field(heights, COLUMNS, ROWS, 2, 3, NULL));
    for (int i = 0; i < 2 * (COLUMNS - 1) * (ROWS - 1); i++) {
        int cell_row = i / 2 / (COLUMNS - 1);
        float within = i % 2 == 0 ? 0.3F : 0.7F;
        float column = i / 2 % (COLUMNS - 1) + within, row = cell_row + within;
        RayHit hit;
        Ray ray = {{2 * (column - 2), 9, 3 * (row - 1)}, {0, -1, 0}, 20};
        ck_assert(collider_cast_ray(field, TRANSFORM_IDENTITY, ray, &hit));
        ASSERT_NEAR(hit.point.y, 0.2 * column - 0.7 * row, 1e-5);
        ck_assert_int_eq(hit.part, i);
    }
}

// Centres 4 m apart and masses of 1 to 3: the centre of mass is 3 m from the light one.
TEST(a_dumbbell_balances_near_its_heavy_end) {
    const Collider *ball = sample_sphere(0.5F);
    const ColliderPart parts[] = {{ball, pose_at(0, 0, 0), 1}, {ball, pose_at(4, 0, 0), 3}};
    ColliderMass mass = collider_mass(sample_keep(collider_create_compound(parts, 2, NULL)));
    ASSERT_VEC3_NEAR(mass.centre, (Vec3){3, 0, 0}, 1e-6F);
    ASSERT_NEAR(mass.inertia[0].x, 0.1, 1e-6);
    ASSERT_NEAR(mass.inertia[1].y, 0.1 + 0.25 * 9 + 0.75 * 1, 1e-5);
}

// The lattice has points in the middle of every edge and face, which must not become corners.
PROPERTY(the_hull_of_a_lattice_is_its_box, 20) {
    Random random = random_seeded(SEED);
    ColliderPart box = {sample_box(1, 2, 3),
                        SEED == 0 ? pose_at(0, 0, 0) : sample_pose(&random, 2)};
    Vec3 points[27];
    for (int i = 0; i < COUNT_OF(points); i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        points[i] = transform_to_world(box.pose, (Vec3){0.5F * x, y, 1.5F * z});
    }
    const Collider *hull = sample_keep(collider_create_hull(points, COUNT_OF(points), NULL));
    Polytope core = hull->type->core(hull);
    ck_assert_int_eq(core.corner_count, 8);
    ck_assert_int_eq(core.face_count, 6);
    ck_assert_int_eq(core.edge_count, 12);
    const Collider *compound = sample_keep(collider_create_compound(&box, 1, NULL));
    assert_same_mass(collider_mass(hull), collider_mass(compound), 1e-4F);
}

PROPERTY(a_hull_is_closed_and_holds_its_points, 20) {
    Random random = random_seeded(SEED);
    Vec3 points[60];
    for (int i = 0; i < COUNT_OF(points); i++) {
        Vec3 p = random_in_ball(&random, 3);
        points[i] = SEED % 2 == 0 ? p : (Vec3){roundf(p.x), roundf(p.y), roundf(p.z)};
    }
    const Collider *hull = sample_keep(collider_create_hull(points, COUNT_OF(points), NULL));
    Polytope core = hull->type->core(hull);
    ck_assert_int_eq(core.corner_count - core.edge_count + core.face_count, 2); // Euler
    for (int i = 0; i < COUNT_OF(points); i++) {
        ASSERT_THAT(collider_overlaps_sphere(hull, TRANSFORM_IDENTITY, points[i], 2e-4F),
                    "point %d is outside", i);
    }
}

TEST(a_hull_of_many_points_keeps_the_64_that_stand_out) {
    Random random = random_seeded(1);
    static Vec3 points[5000];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = vec3_unit(random_in_ball(&random, 1));
    }
    const Collider *hull = sample_keep(collider_create_hull(points, COUNT_OF(points), NULL));
    ck_assert_int_eq(hull->type->core(hull).corner_count, 64);
    ASSERT_NEAR(collider_mass(hull).volume / (4 * PI / 3), 0.925, 0.075);
    float farthest = 0;
    for (int i = 0; i < COUNT_OF(points); i++) {
        ColliderGap gap;
        Transform at = {points[i], QUAT_IDENTITY};
        collider_distance(hull, TRANSFORM_IDENTITY, sample_sphere(1e-4F), at, 1, &gap);
        farthest = max_float(farthest, gap.distance);
    }
    ASSERT_NEAR(collider_hull_error(hull), farthest, 0.05 * farthest);
    ck_assert(collider_hull_error(sample_keep(collider_create_hull(points, 64, NULL))) == 0);
}

PROPERTY(bounds_fit_tightly_however_a_solid_is_turned, 25) {
    Random random = random_seeded(SEED);
    Placed solid = {sample_solid(&random)};
    solid.pose = sample_pose(&random, 5);
    Aabb bounds = collider_bounds(solid.collider, solid.pose);
    const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        ASSERT_NEAR(vec3_component(bounds.max, i), reach_along(&solid, axes[i]), 1e-5);
        ASSERT_NEAR(vec3_component(bounds.min, i), -reach_along(&solid, vec3_negate(axes[i])),
                    1e-5);
    }
}

TEST(a_box_is_drawn_as_its_twelve_edges) {
    DebugLines lines = {0};
    collider_draw(sample_box(1, 2, 3), pose_at(5, 0, 0), (Colour){0}, &lines);
    float length = 0;
    for (int i = 0; i < lines.count; i++) {
        length += vec3_distance(lines.items[i].from, lines.items[i].to);
    }
    ck_assert_int_eq(lines.count, 12);
    ASSERT_NEAR(length, 4 * (1 + 2 + 3), 1e-5);
    ARRAY_FREE(&lines);
}

TEST(bad_sizes_are_refused_by_name) {
    ColliderStatus status;
    ASSERT_REFUSED(collider_create_sphere(NAN, &status), COLLIDER_NOT_FINITE);
    ASSERT_REFUSED(collider_create_sphere(0, &status), COLLIDER_TOO_SMALL);
    ASSERT_REFUSED(collider_create_box((Vec3){1, -1, 1}, &status), COLLIDER_TOO_SMALL);
    ASSERT_REFUSED(collider_create_box((Vec3){1, 1, 1e9F}, &status), COLLIDER_TOO_LARGE);
    ASSERT_REFUSED(collider_create_capsule(1, INFINITY, &status), COLLIDER_NOT_FINITE);
    ASSERT_REFUSED(collider_create_cylinder(1, 0, &status), COLLIDER_TOO_SMALL);
    ASSERT_REFUSED(collider_create_hollow_cylinder(1, 1, 1, &status), COLLIDER_TOO_SMALL);
    ASSERT_REFUSED(collider_create_hollow_cylinder(1, -1, 1, &status), COLLIDER_TOO_SMALL);
    ASSERT_REFUSED(collider_create_hollow_cylinder(1, NAN, 1, &status), COLLIDER_NOT_FINITE);
}

TEST(bad_height_fields_are_refused_by_name) {
    ColliderStatus status;
    const float heights[] = {0, 0, 0, 0, NAN, 0};
    ASSERT_REFUSED(collider_create_height_field(heights, 4, 1, 1, 1, &status), COLLIDER_EMPTY);
    ASSERT_REFUSED(collider_create_height_field(heights, 2, 2, 1, 0, &status), COLLIDER_TOO_SMALL);
    ASSERT_REFUSED(collider_create_height_field(heights, 2, 3, 1, 1, &status), COLLIDER_NOT_FINITE);
    ASSERT_REFUSED(collider_create_height_field(heights, INT32_MAX, INT32_MAX, 1, 1, &status),
                   COLLIDER_TOO_MANY);
}

TEST(bad_hulls_and_meshes_are_refused_by_name) {
    ColliderStatus status;
    const Vec3 flat[] = {{0, 0, 0}, {1, 1, 0}, {2, 2, 0}, {0, 0, 1}, {NAN, 0, 0}};
    const Vec3 one_place[4] = {{0}};
    ASSERT_REFUSED(collider_create_hull(flat, 3, &status), COLLIDER_FLAT_HULL);
    ASSERT_REFUSED(collider_create_hull(flat, 4, &status), COLLIDER_FLAT_HULL);
    ASSERT_REFUSED(collider_create_hull(one_place, 4, &status), COLLIDER_FLAT_HULL);
    ASSERT_REFUSED(collider_create_hull(flat, 5, &status), COLLIDER_NOT_FINITE);
    const int in_a_line[] = {0, 1, 2}, sound[] = {0, 1, 3};
    ASSERT_REFUSED(collider_create_mesh(flat, 4, in_a_line, 1, &status), COLLIDER_EMPTY);
    ASSERT_REFUSED(collider_create_mesh(flat, 3, sound, 1, &status), COLLIDER_BAD_INDEX);
    ASSERT_REFUSED(collider_create_mesh(flat, 5, sound, 1, &status), COLLIDER_NOT_FINITE);
    ASSERT_REFUSED(collider_create_mesh(flat, 4, sound, 1 << 23, &status), COLLIDER_TOO_MANY);
}

TEST(bad_compounds_are_refused_by_name) {
    ColliderStatus status;
    const Collider *ball = sample_sphere(1);
    ColliderPart mesh = {sample_terrain(2, 1, sample_flat), TRANSFORM_IDENTITY};
    ColliderPart lighter_than_nothing = {ball, TRANSFORM_IDENTITY, -1};
    ColliderPart no_rotation = {ball};
    ASSERT_REFUSED(collider_create_compound(&mesh, 0, &status), COLLIDER_EMPTY);
    ASSERT_REFUSED(collider_create_compound(&mesh, 1, &status), COLLIDER_BAD_PART);
    ASSERT_REFUSED(collider_create_compound(&lighter_than_nothing, 1, &status),
                   COLLIDER_BAD_DENSITY);
    ASSERT_REFUSED(collider_create_compound(&no_rotation, 1, &status), COLLIDER_BAD_ROTATION);
}
