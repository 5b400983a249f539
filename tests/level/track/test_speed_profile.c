#include "level/track/racing_line.h"
#include "support/test.h"

enum { SEGMENTS = 400 }; // Of 1 m each.

static const SpeedLimits CRAFT = {.top_speed = 100,
                                  .thrust = 20,
                                  .grip = 25,
                                  .braking = 30,
                                  .turn_rate = 2,
                                  .gravity = 10,
                                  .hold_down = 20};

static void lay_straight(LineSegment *segments, float *speeds) {
    for (int i = 0; i < SEGMENTS; i++) {
        segments[i] = (LineSegment){.length = 1, .grip = 1};
        speeds[i] = speeds[i + 1] = 1000;
    }
}

TEST(corner_speed_is_set_by_whichever_limit_comes_first) {
    ASSERT_NEAR(corner_speed(&CRAFT, (LineSegment){.curvature = 0.01F, .grip = 1}), 50, 1e-3);
    ASSERT_NEAR(corner_speed(&CRAFT, (LineSegment){.curvature = -0.01F, .grip = 0.25F}), 25, 1e-3);
    ASSERT_NEAR(corner_speed(&CRAFT, (LineSegment){.curvature = 0.25F, .grip = 1}), 2 / 0.25, 1e-3);
    ASSERT_NEAR(corner_speed(&CRAFT, (LineSegment){.crest = 0.05F, .grip = 1}), 20, 1e-3);
    ASSERT_NEAR(corner_speed(&CRAFT, (LineSegment){.grip = 1}), CRAFT.top_speed, 1e-3);
}

TEST(banking_helps_a_bend_that_leans_into_it) {
    LineSegment into = {.curvature = 0.01F, .bank = 0.5F, .grip = 1};
    LineSegment against = {.curvature = -0.01F, .bank = 0.5F, .grip = 1};
    ASSERT_NEAR(corner_speed(&CRAFT, into), sqrt((25 + 5) * 100), 1e-3);
    ASSERT_NEAR(corner_speed(&CRAFT, against), sqrt((25 - 5) * 100), 1e-3);
}

TEST(three_fifths_of_the_grip_sideways_leaves_four_fifths_along) {
    SpeedLimits craft = CRAFT;
    craft.grip_sharing = 1;
    LineSegment bend = {.curvature = 15.0F / (30 * 30), .grip = 1};
    ASSERT_NEAR(spare_grip(&craft, bend, 30), 0.8, 1e-5);
    ASSERT_NEAR(spare_grip(&CRAFT, bend, 30), 1, 1e-5);
}

TEST(braking_distance_grows_with_the_square_of_the_speed) {
    LineSegment segments[SEGMENTS];
    float speeds[SEGMENTS + 1];
    lay_straight(segments, speeds);
    speeds[SEGMENTS] = 20;
    brake_backwards(&CRAFT, segments, SEGMENTS, speeds);
    ASSERT_NEAR(speeds[SEGMENTS - 100], sqrt(20 * 20 + 2 * 30 * 100), 1e-2);
    ASSERT_NEAR(travel_time(segments, SEGMENTS, speeds), (speeds[0] - 20) / 30, 1e-3);
}

TEST(there_is_no_braking_in_the_air) {
    LineSegment jump = {.length = 50, .grip = 1, .airborne = true};
    float speeds[] = {90, 40};
    brake_backwards(&CRAFT, &jump, 1, speeds);
    ASSERT_NEAR(speeds[0], 40, 1e-4);
}

// With drag c v^2, v^2 closes on its terminal value as exp(-2 c s).
TEST(speed_levels_off_under_drag) {
    SpeedLimits craft = CRAFT;
    craft.quadratic_drag = 20.0F / (60 * 60);
    LineSegment segments[SEGMENTS];
    float speeds[SEGMENTS + 1];
    lay_straight(segments, speeds);
    speeds[0] = 10;
    accelerate_forwards(&craft, segments, SEGMENTS, speeds);
    ASSERT_NEAR(speeds[200], sqrt(3600 - (3600 - 100) * exp(-2 * craft.quadratic_drag * 200)), 0.1);
}
