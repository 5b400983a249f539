#include "level/track/figures.h"
#include "level/track/track.h"
#include "workbench/editor/draft.h"

enum { POINT_COUNT = 24 };

// A circle of 200 m, with a crate in every span.
static Track *ring_of_crates(void) {
    TrackDescription ring = figure_circle(TRACK_DRAWN, 200, 16, POINT_COUNT);
    for (int i = 0; i < POINT_COUNT; i++) {
        edit_add_feature(&ring, FEATURE_CRATE, (TrackAnchor){.point = i, .t = 0.4F, .offset = 3});
    }
    return figure_build(ring);
}

// Builds the edited description, frees both, and returns the new track.
static Track *assert_features_stayed(Track *before, TrackDescription edited) {
    Track *after = figure_build(edited);
    ck_assert_int_eq(after->features.count, before->features.count);
    for (int i = 0; i < before->features.count; i++) {
        ASSERT_VEC3_NEAR(after->features.items[i].pose.position,
                         before->features.items[i].pose.position, 0.5F);
    }
    track_free(before);
    return after;
}

static TrackPlace random_place(const Track *track, uint64_t seed) {
    Random random = random_seeded(seed);
    return track_place_at(track, TRACK_MAIN_ROUTE, random_between(&random, 0, track->length));
}

PROPERTY(adding_a_point_moves_nothing, 6) {
    Track *track = ring_of_crates();
    TrackDescription edited = track_description_copy(&track->description);
    int index = edit_insert_point(&edited, track, random_place(track, SEED));
    ASSERT_NEAR(vec3_length(edited.routes[0].items[index].position), 200, 0.05);
    ck_assert_int_eq(edited.routes[0].count, POINT_COUNT + 1);
    track_free(assert_features_stayed(track, edited));
}

PROPERTY(removing_a_point_leaves_the_features_where_they_stood, 3) {
    const int first_middle_and_last[] = {0, 7, POINT_COUNT - 1};
    Track *track = ring_of_crates();
    TrackDescription edited = track_description_copy(&track->description);
    ck_assert(edit_remove_point(&edited, TRACK_MAIN_ROUTE, first_middle_and_last[SEED]));
    track_free(assert_features_stayed(track, edited));
}

TEST(a_lap_keeps_three_points) {
    TrackDescription triangle = figure_circle(TRACK_DRAWN, 200, 16, 3);
    ck_assert(!edit_remove_point(&triangle, TRACK_MAIN_ROUTE, 1));
    track_description_free(&triangle);
}

PROPERTY(the_start_line_goes_where_it_is_put, 6) {
    Track *track = ring_of_crates();
    TrackDescription edited = track_description_copy(&track->description);
    TrackPlace place = random_place(track, SEED);
    Vec3 wanted = track_pose_at(track, place).position;
    edit_move_start(&edited, track, place);
    track = assert_features_stayed(track, edited);
    ck_assert(vec3_distance(track->checkpoints.items[0].pose.position, wanted) < 15.1F);
    track_free(track);
}

TEST(a_reversed_track_is_the_same_road) {
    Track *track = figure_load("tests/tracks/fork.track");
    TrackSection start = track->routes[0].sections.items[0];
    TrackDescription edited = track_description_copy(&track->description);
    edit_reverse(&edited);
    track = assert_features_stayed(track, edited);
    ASSERT_VEC3_NEAR(track->routes[0].sections.items[0].left_edge, start.right_edge, 0.01F);
    ck_assert_int_eq(track->defects.count, 1); // The short cut's gap is now uphill.
    ck_assert_int_eq(track->defects.items[0].kind, DEFECT_LONG_GAP);
    track_free(track);
}

TEST(a_short_cut_is_added_in_driving_order_and_removed_with_what_stands_on_it) {
    Track *track = ring_of_crates();
    TrackDescription edited = track_description_copy(&track->description);
    int route = edit_add_short_cut(&edited, track, track_place_at(track, 0, 700),
                                   track_place_at(track, 0, 100));
    edit_add_feature(&edited, FEATURE_BOOST_PAD, (TrackAnchor){.route = route, .point = 1});
    Track *forked = figure_build(track_description_copy(&edited));
    ASSERT_NEAR(forked->routes[1].leaves_at, 100, TRACK_SECTION_SPACING);
    ASSERT_NEAR(forked->routes[1].rejoins_at, 700, TRACK_SECTION_SPACING);
    ck_assert_int_eq(forked->defects.count, 0);
    track_free(forked);

    ck_assert(edit_remove_point(&edited, route, 0));
    ck_assert_int_eq(edited.route_count, 1);
    track_free(assert_features_stayed(track, edited));
}

TEST(a_tracing_has_few_points_and_keeps_the_bridge) {
    Track *survey = figure_build(figure_eight(TRACK_SURVEYED, 1));
    Track *traced = figure_build(tracing_of(survey));
    ck_assert_int_lt(traced->description.routes[0].count, 50);
    ck_assert_int_eq(traced->defects.count, 0);
    for (int i = 0; i < survey->walls.count; i += 9) {
        TrackPlace place = track_locate_anywhere(traced, survey->walls.items[i].from);
        ASSERT_NEAR(place.edge_room, 0, TRACING_TOLERANCE);
        ASSERT_NEAR(place.height, 0, TRACING_TOLERANCE);
    }
    track_free(traced);
    track_free(survey);
}
