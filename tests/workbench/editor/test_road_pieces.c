#include "level/track/figures.h"
#include "workbench/editor/draft.h"
#include "workbench/editor/road_pieces.h"

static Error error;

// Frees the old track.
static Track *with_piece(Track *track, PieceKind piece, float along) {
    TrackDescription edited = track_description_copy(&track->description);
    TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, along);
    ASSERT_THAT(piece_insert(piece, &edited, track, place, &error) >= 0, "piece %d at %g m: %s",
                piece, (double)along, error.message);
    track_free(track);
    return figure_build(edited);
}

static bool shows_piece(const TrackSection *section, PieceKind piece) {
    const bool shows[PIECE_COUNT] = {
        [PIECE_LOOP] = section->up.y < -0.95F && section->centre.y > 85,
        [PIECE_CORKSCREW] =
            section->up.y < -0.95F &&
            section->centre.y<15,
                              [PIECE_WALL_RIDE] = section->right.y> 0.99F, // The oval turns left.
        [PIECE_HALF_PIPE] = section->left_edge.y > section->centre.y + 4,
        [PIECE_SQUEEZE] = fabsf(section_width(section) - 12) < 0.1F,
        [PIECE_OPEN_EDGES] = section_is_open(section, -1) && section_is_open(section, 1)};
    return shows[piece];
}

static int count_showing(const Track *track, PieceKind piece) {
    int count = 0;
    for (int i = 0; i < track->routes[0].sections.count; i++) {
        count += shows_piece(&track->routes[0].sections.items[i], piece);
    }
    return count;
}

PROPERTY(every_piece_fits_anywhere_on_the_oval_with_no_defect, 8) {
    Random random = random_seeded(SEED);
    for (PieceKind piece = 0; piece < PIECE_COUNT; piece++) {
        Track *track = figure_build(track_description_oval());
        track = with_piece(track, piece, random_between(&random, 0, track->length));
        ck_assert_int_eq(track->defects.count, 0);
        ASSERT_THAT(count_showing(track, piece) > 0, "piece %d does not show", piece);
        track_free(track);
    }
}

PROPERTY(a_piece_leaves_a_hilly_track_raceable_or_leaves_it_alone, 12) {
    Track *track = figure_build(figure_random(SEED));
    bool was_raceable = track_check_raceable(track, "before", &error);
    TrackDescription edited = track_description_copy(&track->description);
    int middle = piece_insert((PieceKind)(SEED % PIECE_COUNT), &edited, track,
                              track_place_at(track, 0, track->length / 2), &error);
    Track *after = figure_build(edited);
    ck_assert(middle >= 0 || after->length == track->length);
    ck_assert(!was_raceable || track_check_raceable(after, "after", &error));
    track_free(track);
    track_free(after);
}

TEST(a_piece_with_no_room_is_refused_with_the_length_that_it_needs) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 40, 16, 8));
    TrackDescription edited = track_description_copy(&track->description);
    ck_assert_int_eq(piece_insert(PIECE_LOOP, &edited, track, (TrackPlace){0}, &error), -1);
    ck_assert_ptr_nonnull(strstr(error.message, "260 m"));
    ck_assert_int_eq(edited.routes[0].count, 8);
    track_description_free(&edited);
    track_free(track);
}

TEST(features_stay_where_they_stood_in_and_beyond_a_piece) {
    TrackDescription ring = figure_circle(TRACK_DRAWN, 200, 16, 12);
    for (int i = 0; i < 12; i++) {
        edit_add_feature(&ring, FEATURE_CRATE, (TrackAnchor){.point = i, .t = 0.4F, .offset = 3});
    }
    Track *before = figure_build(track_description_copy(&ring));
    Track *after = with_piece(figure_build(ring), PIECE_SQUEEZE, 600);
    for (int i = 0; i < 12; i++) {
        ASSERT_VEC3_NEAR(after->features.items[i].pose.position,
                         before->features.items[i].pose.position, 0.5F);
    }
    track_free(before);
    track_free(after);
}

TEST(a_deleted_loop_leaves_level_road) {
    Track *track = with_piece(figure_build(track_description_oval()), PIECE_LOOP, 800);
    TrackDescription edited = track_description_copy(&track->description);
    edit_remove_stunt(&edited, TRACK_MAIN_ROUTE, 8);
    track_free(track);
    track = figure_build(edited);
    ck_assert(!track->has_stunts && track_facts(track).height_range == 0);
    track_free(track);
}

// The sample has a loop, a wall ride, a corkscrew, a half-pipe and open edges.
PROPERTY(a_point_added_in_a_stunt_keeps_its_shape, 6) {
    const int spans[] = {4, 6, 15, 21, 24, 28};
    Track *track = figure_load("tests/samples/format-2.track");
    TrackPlace place = track_place_of_anchor(track, (TrackAnchor){0, spans[SEED], 0.5F});
    TrackSection before = track_section_at(track, place);
    TrackDescription edited = track_description_copy(&track->description);
    int index = edit_insert_point(&edited, track, place);
    track_free(track);
    track = figure_build(edited);
    TrackSection after =
        track_section_at(track, track_place_of_anchor(track, (TrackAnchor){0, index, 0.05F}));
    ASSERT_VEC3_NEAR(after.up, before.up, 0.1F);
    ASSERT_NEAR(after.curl, before.curl, 0.002);
    ck_assert_uint_eq(after.flags, before.flags);
    ck_assert_int_eq(track->defects.count, 0);
    track_free(track);
}

TEST(a_reversed_track_keeps_its_stunts_and_its_open_side) {
    Track *track = figure_load("tests/samples/format-2.track");
    TrackDescription edited = track_description_copy(&track->description);
    edited.routes[0].items[0].walls = WALLS_LEFT;
    edit_reverse(&edited);
    ck_assert_int_eq(ARRAY_LAST(&edited.routes[0]).walls, WALLS_RIGHT);
    Track *reversed = figure_build(edited);
    for (int i = 0; i < track->routes[0].sections.count; i += 10) {
        ASSERT_VEC3_NEAR(route_section(&reversed->routes[0], -i)->left_edge,
                         route_section(&track->routes[0], i)->right_edge, 0.5F);
    }
    track_free(track);
    track_free(reversed);
}
