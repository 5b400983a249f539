#include "collide/samples.h"

static const Vec3 DOWN = {0, -1, 0};

// A 3-4-5 triangle: a ray that passes 3 m from the centre enters a 5 m ball 4 m before it.
TEST(a_ray_enters_a_ball_where_pythagoras_says) {
    RayHit hit;
    const Collider *ball = sample_sphere(5);
    ck_assert(collider_cast_ray(ball, pose_at(10, 3, 0), (Ray){VEC3_ZERO, VEC3_RIGHT, 7}, &hit));
    ASSERT_NEAR(hit.distance, 6, 1e-5);
    ASSERT_VEC3_NEAR(hit.normal, (Vec3){-0.8F, -0.6F, 0}, 1e-6F);
    ck_assert(!collider_cast_ray(ball, pose_at(10, 3, 0), (Ray){VEC3_ZERO, VEC3_RIGHT, 5}, &hit));
}

TEST(a_ray_along_a_capsule_meets_its_cap) {
    RayHit hit;
    ck_assert(collider_cast_ray(sample_capsule(0.5F, 2), TRANSFORM_IDENTITY,
                                (Ray){{0.3F, 5, 0}, DOWN, 10}, &hit));
    ASSERT_NEAR(hit.distance, 5 - 1 - 0.4, 1e-5);
}

TEST(a_ball_cast_past_a_corner_stops_a_radius_from_it) {
    RayHit hit;
    ck_assert(collider_cast_sphere(sample_box(2, 2, 2), TRANSFORM_IDENTITY,
                                   (Ray){{1.3F, 5, 0}, DOWN, 10}, 0.5F, &hit));
    ASSERT_NEAR(hit.distance, 5 - 1 - 0.4, 1e-3);
    ASSERT_VEC3_NEAR(hit.point, (Vec3){1, 1, 0}, 1e-3F);
    ASSERT_VEC3_NEAR(hit.normal, (Vec3){0.6F, 0.8F, 0}, 1e-3F);
}

TEST(from_inside_a_ray_misses_and_a_ball_hits_at_once) {
    Random random = random_seeded(1);
    for (int i = 0; i < 20; i++) {
        const Collider *solid = sample_convex(&random);
        Ray ray = {solid->centre, DOWN, 10};
        RayHit hit;
        ck_assert(!collider_cast_ray(solid, TRANSFORM_IDENTITY, ray, &hit));
        ck_assert(collider_cast_sphere(solid, TRANSFORM_IDENTITY, ray, 0.1F, &hit));
        ck_assert(hit.distance == 0);
    }
}

TEST(a_question_with_nan_in_it_finds_nothing) {
    const Collider *mesh = sample_terrain(4, 1, sample_flat);
    RayHit hit;
    ck_assert(!collider_cast_ray(mesh, TRANSFORM_IDENTITY, (Ray){{NAN, 1, 0}, DOWN, 2}, &hit));
    ck_assert(!collider_cast_sphere(mesh, TRANSFORM_IDENTITY, (Ray){VEC3_UP, DOWN, NAN}, 1, &hit));
    ck_assert(
        !collider_overlaps(sample_box(1, 1, 1), pose_at(0, NAN, 0), mesh, TRANSFORM_IDENTITY));
}

// The two share no code: a ray is solved in closed form, and a ball is swept by its distance.
PROPERTY(a_ray_and_a_ball_of_no_size_hit_the_same_place, 10) {
    Random random = random_seeded(SEED);
    const Collider *hills = sample_terrain(6, 1, sample_hills);
    for (int i = 0; i < 60; i++) {
        const Collider *target = i % 4 == 0 ? hills : sample_solid(&random);
        Transform pose = sample_pose(&random, 0.5F);
        Vec3 from = vec3_scale(vec3_unit(random_in_ball(&random, 1)), 4);
        Ray ray = {from, vec3_unit(vec3_sub(random_in_ball(&random, 1), from)), 8};
        RayHit thin, swept;
        bool hits = collider_cast_ray(target, pose, ray, &thin);
        ASSERT_THAT(hits == collider_cast_sphere(target, pose, ray, 0, &swept), "trial %d", i);
        if (hits) {
            ASSERT_NEAR(vec3_dot(vec3_sub(thin.point, swept.point), thin.normal), 0, 2e-4);
            ASSERT_NEAR(thin.distance, swept.distance, 0.01);
        }
    }
}

TEST(no_ray_slips_through_a_meshs_edges_or_vertices) {
    Random random = random_seeded(1);
    const Collider *hills = sample_terrain(20, 1, sample_hills);
    for (int i = 0; i < 5000; i++) {
        float x = random_below(&random, 17) - 8;
        float z = random_below(&random, 17) - 8;
        Vec3 vertex = {x, sample_hills(x, z), z}, next = {x + 1, sample_hills(x + 1, z), z};
        Vec3 target = vec3_lerp(vertex, next, i % 2 == 0 ? 0 : random_between(&random, 0, 1));
        Vec3 direction = vec3_unit(vec3_add(DOWN, random_in_ball(&random, 0.5F)));
        RayHit hit;
        Ray ray = {vec3_add_scaled(target, direction, -2), direction, 3};
        ASSERT_THAT(collider_cast_ray(hills, TRANSFORM_IDENTITY, ray, &hit), "ray %d leaked", i);
        ASSERT_NEAR(hit.distance, 2, 1e-4);
    }
}

TEST(a_mesh_has_two_sides_and_keeps_its_triangles_numbers) {
    const Vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const int indices[] = {0, 0, 1, 0, 1, 2}; // The first has no area.
    const Collider *mesh = sample_keep(collider_create_mesh(vertices, 3, indices, 2, NULL));
    for (int side = -1; side <= 1; side += 2) {
        RayHit hit;
        Ray ray = {{0.2F, side, 0.2F}, {0, -side, 0}, 2};
        ck_assert(collider_cast_ray(mesh, TRANSFORM_IDENTITY, ray, &hit));
        ASSERT_VEC3_NEAR(hit.normal, (Vec3){0, side, 0}, 0);
        ck_assert_int_eq(hit.part, 1);
    }
}

// The points lie on the shapes, so the distance is no more than theirs. A slab as thick fits
// between the shapes, so it is no less.
PROPERTY(a_distance_is_proved_from_both_sides, 10) {
    Random random = random_seeded(SEED);
    for (int i = 0; i < 60; i++) {
        Placed a = {sample_convex(&random), pose_at(0, 0, 0)}, b = a;
        b.collider = sample_convex(&random);
        b.pose = sample_pose(&random, 3);
        ColliderGap gap;
        ck_assert(collider_distance(a.collider, a.pose, b.collider, b.pose, 10, &gap));
        if (gap.distance > 0.02F) {
            Vec3 normal = vec3_unit(vec3_sub(gap.point_b, gap.point_a));
            float slab = -reach_along(&b, vec3_negate(normal)) - reach_along(&a, normal);
            ASSERT_NEAR(slab, gap.distance, 1e-4);
            ck_assert(collider_overlaps_sphere(a.collider, a.pose, gap.point_a, 1e-4F));
            ck_assert(collider_overlaps_sphere(b.collider, b.pose, gap.point_b, 1e-4F));
        }
    }
}

TEST(two_meshes_have_a_distance_too) {
    const Collider *sheet = sample_terrain(2, 1, sample_flat);
    Transform upright = {{0.3F, 1.5F, 0.2F}, quat_from_axis_angle(VEC3_RIGHT, PI / 2)};
    ColliderGap gap;
    ck_assert(!collider_distance(sheet, TRANSFORM_IDENTITY, sheet, upright, 0.4F, &gap));
    ck_assert(collider_distance(sheet, TRANSFORM_IDENTITY, sheet, upright, 1, &gap));
    ASSERT_NEAR(gap.distance, 0.5, 1e-5);
    upright.position.y = 0.5F;
    ck_assert(collider_overlaps(sheet, TRANSFORM_IDENTITY, sheet, upright));
}
