#include "support/test.h"

TEST(trigonometry_agrees_with_libm) {
    Random random = random_seeded(1);
    for (int i = 0; i < 20000; i++) {
        float a = random_between(&random, -50, 50);
        float b = random_between(&random, -50, 50);
        ASSERT_NEAR(trig_sin(a), sin(a), 1e-7);
        ASSERT_NEAR(trig_cos(a), cos(a), 1e-7);
        ASSERT_NEAR(trig_atan2(a, b), atan2(a, b), 3e-7);
        ASSERT_NEAR(trig_acos(a / 50), acos(a / 50), 4e-7);
    }
}

TEST(a_quarter_turn_about_y_takes_the_nose_to_the_left) {
    Quat turn = quat_from_axis_angle(VEC3_UP, PI / 2);
    ASSERT_VEC3_NEAR(quat_rotate(turn, VEC3_FORWARD), (Vec3){-1, 0, 0}, 1e-6F);
}

PROPERTY(facing_points_the_nose_and_keeps_the_wings_level, 10) {
    Random random = random_seeded(SEED);
    Vec3 forward = vec3_unit(random_in_ball(&random, 1));
    Quat facing = quat_facing(forward, VEC3_UP);
    ASSERT_VEC3_NEAR(quat_rotate(facing, VEC3_FORWARD), forward, 1e-5F);
    ASSERT_NEAR(quat_rotate(facing, VEC3_RIGHT).y, 0, 1e-5);
}

TEST(blending_a_rotation_with_its_negative_stays_put) {
    Quat q = quat_from_axis_angle(VEC3_RIGHT, 1);
    Quat blend = quat_lerp(q, (Quat){-q.x, -q.y, -q.z, -q.w}, 0.5F);
    ASSERT_VEC3_NEAR(quat_rotate(blend, VEC3_UP), quat_rotate(q, VEC3_UP), 1e-6F);
}

// A uniform ball holds an eighth of its points within half its radius.
TEST(points_in_a_ball_are_uniform) {
    Random random = random_seeded(2);
    int inner = 0;
    for (int i = 0; i < 20000; i++) {
        inner += vec3_length(random_in_ball(&random, 2)) < 1;
    }
    ASSERT_NEAR(inner / 20000.0, 1.0 / 8, 0.01);
}
