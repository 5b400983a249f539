#include "level/track/figures.h"
#include "level/track/racing_line.h"
#include "level/track/track.h"
#include "level/track/track_build.h"

// 2 pi / r is least for the widest circle.
TEST(on_a_ring_the_line_is_the_widest_circle_and_the_speed_is_root_grip_radius) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 100, 16, 24));
    RacingLine line = racing_line_build(track, 2);
    SpeedProfile profile = speed_profile_build(track, &line, speed_limits_typical());
    float speed = sqrtf(28 * 106);
    for (int i = 0; i < line.routes[0].count; i++) {
        ASSERT_NEAR(vec3_length(line.routes[0].items[i].position), 106, 0.02);
        ASSERT_NEAR(profile.speeds[0].items[i], speed, 0.3);
    }
    ASSERT_NEAR(profile.lap_time, 2 * PI * 106 / speed, 0.05);
    speed_profile_free(&profile);
    racing_line_free(&line);
    track_free(track);
}

TEST(the_line_goes_wide_then_clips_the_apex_then_goes_wide) {
    const Vec2 corners[] = {{0, 0}, {200, 0}, {200, -400}, {-200, -400}, {-200, 0}};
    Track *track = figure_build(figure_polygon(corners, COUNT_OF(corners), 14));
    RacingLine line = racing_line_build(track, 1);
    const Vec3 inner_corner = {193, 0, -7};
    LinePoint apex = racing_line_at(&line, track_locate_anywhere(track, (Vec3){198, 0, -2}));
    ck_assert(vec3_distance(apex.position, inner_corner) < 3);
    ASSERT_NEAR(racing_line_at(&line, track_place_at(track, 0, 130)).offset, 6, 0.5);
    ASSERT_NEAR(racing_line_at(&line, track_place_at(track, 0, 265)).offset, 6, 0.5);
    racing_line_free(&line);
    track_free(track);
}

PROPERTY(the_line_keeps_its_margin_from_every_wall, 4) {
    Track *track = figure_build(figure_random(SEED));
    RacingLine line = racing_line_build(track, 2);
    for (int i = 0; i < line.routes[0].count; i++) {
        for (int j = 0; j < track->walls.count; j++) {
            TrackWall wall = track->walls.items[j];
            float room =
                plan_distance_to_segment(line.routes[0].items[i].position, wall.from, wall.to);
            ASSERT_THAT(room > 1.98F, "point %d is %g m from a wall", i, room);
        }
    }
    racing_line_free(&line);
    track_free(track);
}

TEST(a_lane_keeps_to_its_fraction_of_the_width) {
    Track *track = figure_build(track_description_oval());
    RacingLine lane = racing_line_build_between(track, 2, 0, 0.2F);
    for (int i = 0; i < lane.routes[0].count; i++) {
        ASSERT_NEAR(lane.routes[0].items[i].offset, -7 + 1.4, 1.41);
    }
    racing_line_free(&lane);
    track_free(track);
}

TEST(a_short_cuts_line_joins_the_main_line_and_saves_time) {
    Track *track = figure_load("tests/tracks/fork.track");
    RacingLine line = racing_line_build(track, 2);
    SpeedProfile profile = speed_profile_build(track, &line, speed_limits_typical());
    TrackPlace entry = track_place_at(track, TRACK_MAIN_ROUTE, track->routes[1].leaves_at);
    TrackPlace exit = track_place_at(track, TRACK_MAIN_ROUTE, track->routes[1].rejoins_at);
    ASSERT_VEC3_NEAR(line.routes[1].items[0].position, racing_line_at(&line, entry).position,
                     0.05F);
    ASSERT_VEC3_NEAR(ARRAY_LAST(&line.routes[1]).position, racing_line_at(&line, exit).position,
                     0.05F);
    ck_assert(profile.time_saved[1] > 1);
    speed_profile_free(&profile);
    racing_line_free(&line);
    track_free(track);
}

PROPERTY(a_profile_never_asks_for_more_than_the_craft_has, 4) {
    Track *track = figure_build(figure_random(SEED));
    RacingLine line = racing_line_build(track, 2);
    SpeedLimits craft = speed_limits_typical();
    craft.gravity = 0;
    SpeedProfile profile = speed_profile_build(track, &line, craft);
    int count = line.routes[0].count;
    for (int i = 0; i < count; i++) {
        LinePoint point = line.routes[0].items[i];
        float speed = profile.speeds[0].items[i];
        float next = profile.speeds[0].items[(i + 1) % count];
        float along = (square(next) - square(speed)) / (2 * point.step);
        ASSERT_THAT(along <= craft.thrust && along >= -craft.braking - 0.01F, "%g m/s^2", along);
        ASSERT_THAT(square(speed) * fabsf(point.curvature) <= craft.grip + 0.01F, "it slides");
    }
    speed_profile_free(&profile);
    racing_line_free(&line);
    track_free(track);
}

// At the limit of grip a lap takes 2 pi sqrt(r / a), which is least for the tightest circle.
TEST(on_a_ring_the_line_of_least_time_is_the_tightest_circle) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 100, 16, 24));
    RacingLine line = racing_line_build_fastest(track, 2, speed_limits_typical());
    SpeedProfile profile = speed_profile_build(track, &line, speed_limits_typical());
    ASSERT_NEAR(profile.lap_time, 2 * PI * sqrtf(94.0F / 28), 0.1);
    speed_profile_free(&profile);
    racing_line_free(&line);
    track_free(track);
}

static float lap_time_on(const Track *track, RacingLine line) {
    SpeedProfile profile = speed_profile_build(track, &line, speed_limits_typical());
    float lap_time = profile.lap_time;
    speed_profile_free(&profile);
    racing_line_free(&line);
    return lap_time;
}

PROPERTY(the_line_of_least_time_keeps_its_margin_and_beats_that_of_least_bending, 4) {
    Track *track = figure_build(figure_random(SEED));
    RacingLine line = racing_line_build_fastest(track, 2, speed_limits_typical());
    for (int i = 0; i < line.routes[0].count; i++) {
        const TrackSection *section = route_section(&track->routes[0], i);
        float offset = line.routes[0].items[i].offset;
        ck_assert(offset > 1.98F - section->left_width && offset < section->right_width - 1.98F);
    }
    ck_assert_float_lt(lap_time_on(track, line), lap_time_on(track, racing_line_build(track, 2)));
    track_free(track);
}
