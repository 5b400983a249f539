#include "level/track/figures.h"
#include "level/track/track_features.h"

static bool are_the_same(const TrackFeatures *a, const TrackFeatures *b) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++) {
        same = vec3_distance(a->items[i].pose.position, b->items[i].pose.position) == 0;
    }
    return same;
}

PROPERTY(a_scatter_has_every_kind_but_sweepers_and_leaves_the_line_and_the_grid_clear, 6) {
    Track *track = figure_build(track_description_oval());
    RacingLine line = racing_line_build(track, RACING_LINE_MARGIN);
    TrackFeatures features = track_features(track, &line, SEED);
    int counts[FEATURE_KIND_COUNT] = {0};
    for (int i = 0; i < features.count; i++) {
        TrackFeature feature = features.items[i];
        counts[feature.kind]++;
        ck_assert(feature.place.edge_room > FEATURE_OBSTACLE_RADIUS - 0.01F);
        ck_assert(feature.place.along > 100 && feature.place.along < track->length - 90);
        if (feature.kind == FEATURE_BUMPER || feature.kind == FEATURE_CRATE) {
            ck_assert(fabsf(feature.place.offset - racing_line_at(&line, feature.place).offset) >
                      4);
        }
    }
    for (int kind = 0; kind < FEATURE_KIND_COUNT; kind++) {
        ASSERT_THAT((counts[kind] > 0) == (kind != FEATURE_SWEEPER), "there are %d of the kind %s",
                    counts[kind], FEATURE_NAMES[kind]);
    }

    TrackFeatures again = track_features(track, &line, SEED);
    TrackFeatures other = track_features(track, &line, SEED + 1);
    ck_assert(are_the_same(&features, &again) && !are_the_same(&features, &other));
    ARRAY_FREE(&features);
    ARRAY_FREE(&again);
    ARRAY_FREE(&other);
    racing_line_free(&line);
    track_free(track);
}

TEST(a_described_feature_is_kept_on_the_road) {
    TrackDescription description = track_description_oval();
    ARRAY_PUSH(&description.features, (FeatureDescription){FEATURE_BOOST_PAD, {.offset = 50}});
    Track *track = figure_build(description);
    ASSERT_VEC3_NEAR(track->features.items[0].pose.position, (Vec3){0, 0, 140 + 9 - 2}, 0.01F);
    track_free(track);
}

PROPERTY(strips_lie_on_the_road_and_off_the_racing_line, 6) {
    Track *track = figure_build(figure_random(SEED));
    RacingLine line = racing_line_build(track, RACING_LINE_MARGIN);
    TrackFeatures strips = track_fixtures(track, &line);
    ck_assert_int_gt(strips.count, 0);
    for (int i = 0; i < strips.count * STRIP_TILES; i++) {
        TrackPlace tile =
            track_strip_tile(track, &strips.items[i / STRIP_TILES], i % STRIP_TILES).place;
        ck_assert_float_gt(tile.edge_room, STRIP_WIDTH / 2 - 0.01F);
        ck_assert_float_gt(fabsf(tile.offset - racing_line_at(&line, tile).offset), 2.99F);
    }
    ARRAY_FREE(&strips);
    racing_line_free(&line);
    track_free(track);
}

// How many strips, and how many other features, a race has on an oval that describes one thing.
static void count_with_described(FeatureKind kind, int *strips, int *others) {
    TrackDescription description = track_description_oval();
    ARRAY_PUSH(&description.features, (FeatureDescription){kind, {.t = 0.5F}});
    Track *track = figure_build(description);
    RacingLine line = racing_line_build(track, RACING_LINE_MARGIN);
    TrackFeatures features = track_features(track, &line, 1);
    *strips = 0;
    for (int i = 0; i < features.count; i++) {
        *strips += features.items[i].kind == FEATURE_RECHARGE_STRIP;
    }
    *others = features.count - *strips;
    ARRAY_FREE(&features);
    racing_line_free(&line);
    track_free(track);
}

TEST(strips_and_the_other_features_are_each_placed_unless_described) {
    int strips;
    int others;
    count_with_described(FEATURE_RECHARGE_STRIP, &strips, &others);
    ck_assert(strips == 1 && others > 4);
    count_with_described(FEATURE_CRATE, &strips, &others);
    ck_assert(strips == 2 && others == 1);
}
