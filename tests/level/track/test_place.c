#include "level/track/figures.h"
#include "level/track/track.h"

TEST(a_place_on_a_circle_is_an_angle_and_a_radius) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 100, 16, 24));
    TrackPlace place = track_locate(track, (Vec3){0, 1, -103}, (TrackPlace){0});
    ASSERT_NEAR(place.lap_distance, 100 * PI / 2, 0.05);
    ASSERT_NEAR(place.offset, 3, 0.02);
    ASSERT_NEAR(place.height, 1, 1e-3);
    ASSERT_NEAR(place.edge_room, 5, 0.02);
    ASSERT_NEAR(track_distance_between(track, 10, track->length - 10), -20, 1e-3);
    track_free(track);
}

PROPERTY(a_place_leads_to_a_point_and_back, 8) {
    Track *track = figure_build(figure_random(SEED));
    Random random = random_seeded(SEED);
    TrackPlace found = {0};
    for (int step = 1; (float)step * 7 < track->length; step++) {
        TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, (float)step * 7);
        place.offset = random_between(&random, -4, 4);
        found = track_locate(track, track_pose_at(track, place).position, found);
        ASSERT_NEAR(found.along, place.along, 0.1);
        ASSERT_NEAR(found.offset, place.offset, 0.02);
        TrackPlace anchored = track_place_of_anchor(track, track_anchor_of_place(track, place));
        ASSERT_NEAR(anchored.along, place.along, 0.01);
    }
    track_free(track);
}

TEST(a_craft_that_drops_from_a_bridge_keeps_the_bridges_place) {
    Track *track = figure_build(figure_eight(TRACK_SURVEYED, 1));
    TrackPlace on_bridge = track_locate_anywhere(track, (Vec3){0, 9, 0});
    TrackPlace fallen = track_locate(track, (Vec3){0, 1, 0}, on_bridge);
    ASSERT_NEAR(fallen.lap_distance, on_bridge.lap_distance, 0.01);
    ASSERT_NEAR(fallen.height, -7, 0.01);
    track_free(track);
}

TEST(lap_distance_never_jumps_on_the_way_through_a_short_cut) {
    Track *track = figure_load("tests/tracks/fork.track");
    const TrackRoute *short_cut = &track->routes[1];
    TrackPlace place = track_place_at(track, 1, -20);
    bool took_it = false;
    for (int metre = -19; (float)metre < short_cut->length + 20; metre++) {
        Vec3 point = track_pose_at(track, track_place_at(track, 1, (float)metre)).position;
        TrackPlace next = track_locate(track, point, place);
        float gained = next.lap_distance - place.lap_distance;
        ASSERT_THAT(gained > 0.5F && gained < 2, "gained %g m at %d m", gained, metre);
        ASSERT_THAT(next.edge_room >= 0 && fabsf(next.height) < 0.05F, "off the road at %d m",
                    metre);
        took_it |= next.route == 1;
        place = next;
    }
    ck_assert(took_it);
    ck_assert_int_eq(place.route, TRACK_MAIN_ROUTE);
    track_free(track);
}

TEST(the_walls_of_a_fork_leave_no_gap_and_block_no_road) {
    Track *track = figure_load("tests/tracks/fork.track");
    for (int i = 0; i < track->walls.count; i++) {
        TrackWall wall = track->walls.items[i];
        const TrackSection *section = route_section(&track->routes[wall.route], wall.section);
        if ((section->flags & SECTION_SHARED) == 0) {
            continue;
        }
        TrackPlace other =
            track_locate_on_route(track, 1 - wall.route, wall.to, section->lap_distance);
        ASSERT_THAT(other.edge_room < 0.05F, "wall %d stands %g m into a road", i, other.edge_room);
        float gap = INFINITY;
        for (int j = 0; j < track->walls.count; j++) {
            TrackWall next = track->walls.items[j];
            float apart = fminf(vec3_distance(wall.to, next.from), vec3_distance(wall.to, next.to));
            gap = j != i ? fminf(gap, apart) : gap;
        }
        ASSERT_THAT(gap < 0.1F, "a gap of %g m follows wall %d", gap, i);
    }
    for (int i = 0; i < track->checkpoints.count; i++) {
        float at = track->checkpoints.items[i].lap_distance;
        ck_assert(at <= track->routes[1].leaves_at || at >= track->routes[1].rejoins_at);
    }
    track_free(track);
}
