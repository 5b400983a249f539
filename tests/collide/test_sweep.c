#include "collide/samples.h"
#include "collide/time_of_impact.h"

static Sweep still(const Collider *collider, Transform pose) {
    return (Sweep){collider, pose, pose};
}

// The gap of 10 - 0.1 - 0.025 m closes at 20 m a step.
TEST(a_bullet_stops_at_a_thin_wall) {
    Sweep bullet = {sample_sphere(0.1F), pose_at(-10, 0, 0), pose_at(10, 0, 0)};
    Sweep wall = still(sample_box(0.05F, 10, 100), pose_at(0, 0, 0));
    SweepHit hit;
    ck_assert(collide_time_of_impact(&bullet, &wall, 0, &hit));
    ASSERT_NEAR(hit.fraction, 9.875 / 20, 1e-5);
    ASSERT_VEC3_NEAR(hit.normal, VEC3_RIGHT, 1e-5F);
    ASSERT_VEC3_NEAR(hit.point, (Vec3){-0.025F, 0, 0}, 1e-4F);
    ck_assert(collide_time_of_impact(&bullet, &wall, 0.01F, &hit));
    ASSERT_NEAR(hit.fraction, 9.885 / 20, 1e-4);
}

// The blade is clear of the post before and after. Its side is 0.1 m thick and 1 m out, and meets a
// post of radius 0.1 that stands at 45 degrees when asin(0.2 / 1) remains.
TEST(a_turning_blade_hits_a_post) {
    Sweep blade = {sample_capsule(0.1F, 4),
                   TRANSFORM_IDENTITY,
                   {VEC3_ZERO, quat_from_axis_angle(VEC3_FORWARD, PI / 2)}};
    Sweep post = still(sample_sphere(0.1F), pose_at(sqrtf(0.5F), sqrtf(0.5F), 0));
    SweepHit hit;
    ck_assert(collide_time_of_impact(&blade, &post, 0, &hit));
    Vec3 tip = quat_rotate(sweep_pose_at(&blade, hit.fraction).rotation, VEC3_UP);
    ASSERT_NEAR(atan2(tip.x, tip.y), PI / 4 - asin(0.2), 1e-3);
}

TEST(a_craft_at_race_speed_slides_over_a_mesh_and_over_tiles) {
    Sweep craft = {sample_box(2, 0.8F, 3.6F),
                   pose_at(0, 0.398F, 2.2F),
                   {{0, 0.398F, 1.4F}, quat_from_axis_angle(VEC3_UP, 0.02F)}};
    Sweep mesh = still(sample_terrain(10, 1, sample_flat), TRANSFORM_IDENTITY);
    Sweep next_tile = still(sample_box(4, 1, 4), pose_at(0, -0.5F, -2));
    SweepHit hit;
    ck_assert(!collide_time_of_impact(&craft, &mesh, 0.01F, &hit));
    ck_assert(!collide_time_of_impact(&craft, &next_tile, 0.01F, &hit));
}

TEST(a_body_that_starts_sunk_keeps_its_centre_out) {
    Sweep floor = still(sample_terrain(4, 1, sample_flat), TRANSFORM_IDENTITY);
    Sweep sinking = {sample_box(1, 1, 1), pose_at(0, 0.4F, 0), pose_at(0, -5, 0)};
    Sweep rising = {sinking.collider, sinking.from, pose_at(0, 5, 0)};
    SweepHit hit;
    ck_assert(!collide_time_of_impact(&rising, &floor, 0.01F, &hit));
    ck_assert(collide_time_of_impact(&sinking, &floor, 0.01F, &hit));
    ASSERT_NEAR(sweep_pose_at(&sinking, hit.fraction).position.y, 0.2, 0.19);
}

static bool within(const Sweep *a, const Sweep *b, float fraction, float distance) {
    ColliderGap gap;
    return collider_distance(a->collider, sweep_pose_at(a, fraction), b->collider,
                             sweep_pose_at(b, fraction), distance, &gap);
}

static Sweep random_sweep(Random *random, const Collider *collider, float from_y, float to_y) {
    Sweep sweep = {collider, sample_pose(random, 1)};
    sweep.to = sample_pose(random, 1);
    sweep.from.position.y += from_y;
    sweep.to.position.y += to_y;
    return sweep;
}

PROPERTY(a_sweep_stops_at_the_first_touch_of_any_two_shapes, 10) {
    Random random = random_seeded(SEED);
    const Collider *hills = sample_terrain(4, 1, sample_hills);
    for (int i = 0; i < 30; i++) {
        Sweep a = random_sweep(&random, sample_solid(&random), 8, -8);
        Sweep b = random_sweep(&random, i % 3 == 0 ? hills : sample_solid(&random), 0, 0);
        b.to = i % 2 == 0 ? b.from : b.to;
        SweepHit hit = {.fraction = 1};
        bool hits = i % 5 == 0 ? collide_time_of_impact(&b, &a, 0, &hit)
                               : collide_time_of_impact(&a, &b, 0, &hit);
        ASSERT_THAT(!hits || within(&a, &b, hit.fraction, 1e-3F), "%d stopped short", i);
        for (int sample = 0; sample < 40; sample++) {
            ASSERT_THAT(!within(&a, &b, hit.fraction * sample / 40, 0), "%d passed through", i);
        }
    }
}
