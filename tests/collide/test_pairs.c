#include "collide/samples.h"

#define MARGIN 0.02F // m

static Manifold touch(Placed a, Placed b) {
    Manifold manifolds[PAIR_MAX_MANIFOLDS];
    ck_assert_int_eq(collide_pair(&a, &b, MARGIN, manifolds), 1);
    return manifolds[0];
}

static Placed placed(const Collider *collider, float x, float y, float z, Vec3 axis, float angle) {
    return (Placed){collider, {{x, y, z}, quat_from_axis_angle(axis, angle)}};
}

TEST(spheres_touch_within_the_sum_of_their_radii) {
    Placed a = {sample_sphere(2), pose_at(0, 0, 0)}, b = {sample_sphere(3.2F), pose_at(3, 4, 0)};
    Manifold manifold = touch(a, b);
    ASSERT_NEAR(manifold.points[0].separation, 5 - 5.2, 1e-6);
    ASSERT_VEC3_NEAR(manifold.normal, (Vec3){0.6F, 0.8F, 0}, 1e-6F);
    ASSERT_VEC3_NEAR(manifold.points[0].offset, vec3_scale(manifold.normal, 1.9F), 1e-6F);
    b.pose.position.y = 4.3F;
    ck_assert_int_eq(collide_pair(&a, &b, MARGIN, &manifold), 0);
}

TEST(a_sphere_meets_a_box_at_the_clamped_centre) {
    Placed box = {sample_box(2, 2, 2), pose_at(0, 0, 0)};
    Manifold on_edge = touch((Placed){sample_sphere(0.6F), pose_at(1.3F, 1.4F, 0)}, box);
    ASSERT_NEAR(on_edge.points[0].separation, 0.5 - 0.6, 1e-6);
    ASSERT_VEC3_NEAR(on_edge.normal, (Vec3){-0.6F, -0.8F, 0}, 1e-6F);
    Manifold inside = touch((Placed){sample_sphere(0.1F), pose_at(0.2F, 0.3F, -0.7F)}, box);
    ASSERT_NEAR(inside.points[0].separation, -0.3 - 0.1, 1e-6);
    ASSERT_VEC3_NEAR(inside.normal, (Vec3){0, 0, 1}, 0);
}

TEST(a_cube_on_a_cube_rests_on_four_corners) {
    const Collider *cube = sample_box(1, 1, 1);
    Manifold manifold =
        touch((Placed){cube, pose_at(0, 0, 0)}, (Placed){cube, pose_at(0, 0.99F, 0)});
    ck_assert_int_eq(manifold.point_count, 4);
    ASSERT_VEC3_NEAR(manifold.normal, VEC3_UP, 0);
    for (int i = 0; i < 4; i++) {
        ASSERT_VEC3_NEAR(vec3_abs(manifold.points[i].offset), (Vec3){0.5F, 0.495F, 0.5F}, 1e-6F);
        ASSERT_NEAR(manifold.points[i].separation, -0.01, 1e-6);
    }
}

// Each cube stands on an edge, sqrt(2) / 2 from its centre.
TEST(crossed_edges_meet_at_one_point) {
    const Collider *cube = sample_box(1, 1, 1);
    Manifold manifold = touch(placed(cube, 0, 0, 0, VEC3_RIGHT, PI / 4),
                              placed(cube, 0.1F, 1.4F, 0.2F, VEC3_FORWARD, PI / 4));
    ck_assert_int_eq(manifold.point_count, 1);
    ASSERT_NEAR(manifold.points[0].separation, 1.4 - sqrt(2), 1e-5);
    ASSERT_VEC3_NEAR(manifold.points[0].offset, (Vec3){0.1F, 0.7F, 0}, 1e-5F);
}

TEST(a_lying_capsule_is_held_at_both_ends) {
    Placed log = placed(sample_capsule(0.5F, 2), 0, 0.5F, 0, VEC3_RIGHT, PI / 2);
    const Placed supports[] = {{sample_box(9, 2, 9), pose_at(0, -1, 0)},
                               {sample_terrain(2, 5, sample_flat), pose_at(-1, 0, -3)},
                               placed(sample_capsule(1, 5), 0, -1, 0, VEC3_RIGHT, PI / 2)};
    for (int i = 0; i < COUNT_OF(supports); i++) {
        Manifold manifold = touch(log, supports[i]);
        ck_assert_int_eq(manifold.point_count, 2);
        ASSERT_NEAR(vec3_distance(manifold.points[0].offset, manifold.points[1].offset), 2, 1e-5);
    }
}

TEST(a_lying_cylinder_is_held_at_both_ends) {
    Placed log = placed(sample_cylinder(0.5F, 2), 0, 0.5F, 0, VEC3_RIGHT, PI / 2);
    const Placed supports[] = {
        {sample_box(9, 2, 9), pose_at(0, -1, 0)},
        {sample_terrain(2, 5, sample_flat), pose_at(-1, 0, -3)},
        placed(sample_box(1, 1, 5), 0, -sqrtf(0.5F), 0, VEC3_FORWARD, PI / 4),
        placed(sample_capsule(1, 5), 0, -1, 0, VEC3_RIGHT, PI / 2),
        placed(sample_cylinder(1, 5), 0, -1, 0, VEC3_RIGHT, PI / 2)};
    for (int i = 0; i < COUNT_OF(supports); i++) {
        Manifold manifold = touch(log, supports[i]);
        ck_assert_int_eq(manifold.point_count, 2);
        ASSERT_VEC3_NEAR(manifold.normal, (Vec3){0, -1, 0}, 1e-4F);
        ASSERT_NEAR(vec3_distance(manifold.points[0].offset, manifold.points[1].offset), 2, 1e-5);
    }
}

// A solid of revolution is as far from a point as its outline is, in the plane through its axis.
PROPERTY(a_ball_meets_a_cylinder_as_a_circle_meets_a_rectangle, 5) {
    Random random = random_seeded(SEED);
    Placed drum = {sample_cylinder(0.8F, 1), TRANSFORM_IDENTITY};
    const Collider *ball = sample_sphere(2);
    for (int i = 0; i < 200; i++) {
        Vec3 at = random_in_ball(&random, 1.5F);
        float out = hypotf(at.x, at.z) - 0.8F, up = fabsf(at.y) - 0.5F;
        float distance =
            hypotf(max_float(out, 0), max_float(up, 0)) + min_float(max_float(out, up), 0);
        Manifold manifold = touch((Placed){ball, {at, QUAT_IDENTITY}}, drum);
        ASSERT_NEAR(min_separation(&manifold, 1), distance - 2,
                    distance > 0 ? 1e-5 : 0.1 * -distance);
    }
}

TEST(small_things_keep_their_digits_on_a_20_km_ground) {
    Placed ground = {sample_box(20000, 1, 20000), pose_at(0, -0.5F, 0)};
    const Collider *things[] = {sample_sphere(0.05F), sample_box(0.1F, 0.1F, 0.1F),
                                sample_capsule(0.02F, 0.06F), sample_cylinder(0.05F, 0.1F)};
    for (int i = 0; i < COUNT_OF(things); i++) {
        Manifold manifold = touch(placed(things[i], -7000, 0.049F, 9000, VEC3_UP, 1), ground);
        ASSERT_VEC3_NEAR(manifold.normal, (Vec3){0, -1, 0}, 1e-6F);
        ASSERT_NEAR(min_separation(&manifold, 1), -0.001, 1e-6);
    }
}

PROPERTY(a_resting_box_keeps_its_features_as_it_trembles, 6) {
    Random random = random_seeded(SEED);
    Placed below = {SEED % 2 == 0 ? sample_box(1, 1, 1) : sample_terrain(8, 0.7F, sample_flat),
                    pose_at(0, SEED % 2 == 0 ? -0.5F : 0, 0)};
    Placed above = placed(sample_box(1, 1, 1), 0, 0.499F, 0, VEC3_UP, 0.3F * (int)(SEED / 2));
    Manifold first = touch(above, below);
    for (int i = 0; i < 50; i++) {
        Placed shaken = above;
        shaken.pose.position = vec3_add(above.pose.position, random_in_ball(&random, 1e-5F));
        Manifold later = touch(shaken, below);
        int kept = 0;
        for (int pair = 0; pair < 4 * 4; pair++) {
            kept += first.points[pair / 4].feature == later.points[pair % 4].feature;
        }
        ck_assert_int_eq(kept, 4);
    }
}

// Two convex colliders, moved together until they overlap by `depth`.
static void press_together(Random *random, Placed *a, Placed *b, float depth) {
    a->collider = sample_convex(random);
    b->collider = sample_convex(random);
    a->pose = sample_pose(random, 1);
    b->pose = sample_pose(random, 4);
    b->pose.position.x += 8;
    ColliderGap gap;
    collider_distance(a->collider, a->pose, b->collider, b->pose, 20, &gap);
    Vec3 toward_a = vec3_unit(vec3_sub(gap.point_a, gap.point_b));
    b->pose.position = vec3_add_scaled(b->pose.position, toward_a, gap.distance + depth);
}

PROPERTY(the_depth_is_how_far_the_shadows_overlap_on_the_normal, 10) {
    Random random = random_seeded(SEED);
    for (int i = 0; i < 100; i++) {
        Placed a = {0}, b = {0};
        press_together(&random, &a, &b, 0.005F);
        if (!collider_overlaps(a.collider, a.pose, b.collider, b.pose)) {
            continue;
        }
        Manifold manifold = touch(a, b);
        float separation = min_separation(&manifold, 1);
        ASSERT_THAT(separation > -0.007F && separation < 0.001F, "%d: %g", i, separation);
        float shadows =
            -reach_along(&b, vec3_negate(manifold.normal)) - reach_along(&a, manifold.normal);
        ASSERT_THAT(shadows <= separation + 1e-5F, "%d: %g, %g", i, shadows, separation);
        for (int point = 0; point < manifold.point_count; point++) {
            Vec3 at = vec3_add(a.pose.position, manifold.points[point].offset);
            ASSERT_THAT(collider_overlaps_sphere(a.collider, a.pose, at, MARGIN) &&
                            collider_overlaps_sphere(b.collider, b.pose, at, MARGIN),
                        "%d: a point is off a surface", i);
        }
    }
}

PROPERTY(a_pair_is_the_same_either_way_round_and_anywhere, 10) {
    Random random = random_seeded(SEED);
    for (int i = 0; i < 50; i++) {
        Placed a = {0}, b = {0};
        press_together(&random, &a, &b, 0.05F);
        Transform away = sample_pose(&random, 20);
        Placed far_a = {a.collider, transform_compose(away, a.pose)};
        Placed far_b = {b.collider, transform_compose(away, b.pose)};
        Manifold here = touch(a, b), reversed = touch(b, a), there = touch(far_a, far_b);
        ASSERT_VEC3_NEAR(reversed.normal, vec3_negate(here.normal), 1e-4F);
        ASSERT_VEC3_NEAR(there.normal, quat_rotate(away.rotation, here.normal), 1e-3F);
        ASSERT_NEAR(min_separation(&reversed, 1), min_separation(&here, 1), 1e-5);
        ASSERT_NEAR(min_separation(&there, 1), min_separation(&here, 1), 1e-4);
    }
}

PROPERTY(solids_that_overlap_have_a_contact_and_the_tuned_path_gives_its_bits, 10) {
    Random random = random_seeded(SEED);
    const Collider *hills = sample_terrain(12, 0.8F, sample_hills);
    for (int i = 0; i < 200; i++) {
        Placed a = {i % 4 == 0 ? hills : sample_solid(&random), pose_at(0, 0, 0)}, b = a;
        b.collider = sample_solid(&random);
        b.pose = i % 10 == 1 ? a.pose : sample_pose(&random, 1.5F);
        Manifold tuned[PAIR_MAX_MANIFOLDS] = {0}, plain[PAIR_MAX_MANIFOLDS] = {0};
        int count = collide_pair(&a, &b, MARGIN, tuned);
        ASSERT_THAT(count == collide_pair_reference(&a, &b, MARGIN, plain) &&
                        memcmp((char *)tuned, (char *)plain, count * sizeof *tuned) == 0,
                    "%d: the paths differ", i);
        bool overlap = collider_overlaps(a.collider, a.pose, b.collider, b.pose);
        float separation = min_separation(tuned, count);
        ASSERT_THAT(overlap ? separation < 0.002F : separation > -0.002F, "%d: kinds %d and %d, %g",
                    i, a.collider->kind, b.collider->kind, separation);
    }
}

TEST(a_table_stands_on_one_manifold_with_a_point_under_each_leg) {
    ColliderPart legs[4];
    for (int i = 0; i < 4; i++) {
        legs[i] =
            (ColliderPart){sample_capsule(0.1F, 0.8F), pose_at(i & 1 ? 1 : -1, 0, i & 2 ? 2 : -2)};
    }
    Placed table = {sample_keep(collider_create_compound(legs, 4, NULL)), pose_at(0, 0.5F, 0)};
    Manifold manifold = touch(table, (Placed){sample_box(9, 2, 9), pose_at(0, -1, 0)});
    ck_assert_int_eq(manifold.point_count, 4);
    for (int i = 0; i < 4; i++) {
        ASSERT_VEC3_NEAR(vec3_abs(manifold.points[i].offset), (Vec3){1, 0.5F, 2}, 1e-5F);
    }
}
