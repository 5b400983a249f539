#include "io/track_file.h"
#include "level/track/figures.h"

#define SAMPLE "tests/samples/format-1.track"
#define ROAD "[road]\npoint = 0 0 0 9 9\npoint = 300 0 0 9 9\npoint = 150 0 -260 9 9\n"

static void assert_refused(const char *contents, const char *message) {
    Error error;
    ck_assert_ptr_null(track_load_text(contents, strlen(contents), "bad.track", &error));
    ASSERT_CONTAINS(error.message, message);
}

static void assert_same_mesh(const TriangleList *a, const TriangleList *b) {
    ck_assert_int_eq(a->points.count, b->points.count);
    ck_assert_mem_eq(a->points.items, b->points.items, a->points.count * sizeof(Vec3));
}

static void assert_survives_as_text(Track *track) {
    char *text = track_description_to_text(&track->description);
    Error error;
    Track *again = track_load_text(text, strlen(text), "replay", &error);
    ASSERT_THAT(again != NULL, "%s", error.message);
    assert_same_mesh(&track->road_mesh, &again->road_mesh);
    assert_same_mesh(&track->wall_mesh, &again->wall_mesh);
    ck_assert_str_eq(again->description.name, track->description.name);
    ck_assert_int_eq(again->features.count, track->features.count);
    ck_assert_int_eq(again->landmarks.count, track->landmarks.count);
    track_free(again);
    track_free(track);
    free(text);
}

TEST(the_sample_of_format_1_opens) {
    Track *track = figure_load(SAMPLE);
    const TrackDescription *description = &track->description;
    ck_assert_str_eq(description->name, "Côte d'Azur; the sample");
    ASSERT_NEAR(description->origin.z, -5400000, 0);
    ASSERT_NEAR(description->palette.edge.g, 0x88 / 255.0, 1e-6);
    ASSERT_NEAR(description->routes[0].items[2].grip, 0.5, 0);
    ck_assert_int_eq(description->routes[0].items[3].span, SPAN_TUNNEL);
    ck_assert_int_eq(description->features.items[3].anchor.route, 1);
    ck_assert_int_eq(description->landmarks.items[1].anchor.point, 2);
    assert_survives_as_text(track);
}

TEST(the_sample_of_format_2_opens) {
    Track *track = figure_load("tests/samples/format-2.track");
    const TrackPoint *points = track->description.routes[0].items;
    ASSERT_VEC3_NEAR(points[7].up, (Vec3){0, -1, 0}, 0);
    ASSERT_NEAR(points[21].bank_degrees, 180, 0);
    ck_assert_int_eq(points[24].walls, WALLS_NONE);
    ASSERT_NEAR(points[28].pipe_degrees, 60, 0);
    assert_survives_as_text(track);
}

PROPERTY(only_a_track_that_needs_format_2_is_written_in_it, 2) {
    TrackDescription description = SEED == 0 ? figure_random(1) : figure_loop(50, 30);
    char *text = track_description_to_text(&description);
    ASSERT_CONTAINS(text, SEED == 0 ? "track format 1" : "track format 2");
    free(text);
    track_description_free(&description);
}

PROPERTY(a_track_reads_back_to_the_same_bits, 4) {
    assert_survives_as_text(
        figure_build(SEED == 0 ? figure_eight(TRACK_SURVEYED, 1) : figure_random(SEED)));
}

TEST(a_track_may_be_typed_loosely) {
    const char *text = "[Road]\r\n  Point = 0, 0, 0, 9, 9 ; the start\r\nPOINT=300 0 0 9,5 9\r\n"
                       "point = 150 0 -260 9 9 0 1 Tunnel\r\n  Pick-up = 0.5 0\r\n";
    Error error;
    Track *track = track_load_text(text, strlen(text), "loose.txt", &error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    ASSERT_NEAR(track->description.routes[0].items[1].left_width, 9.5, 0);
    ck_assert_int_eq(track->features.items[0].kind, FEATURE_PICKUP);
    track_free(track);
}

static Setting setting_of(const char *text) {
    Error error;
    Track *track = track_load_text(text, strlen(text), "place.track", &error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    Setting setting = track_setting(&track->description);
    track_free(track);
    return setting;
}

TEST(a_track_names_its_setting_or_is_given_one_that_suits_it) {
    ck_assert_int_eq(setting_of("[track]\nsetting = City\n" ROAD), SETTING_CITY);
    ck_assert_int_eq(setting_of("[palette]\nnebula = #d04010\n" ROAD), SETTING_CANYON);
    ck_assert_int_eq(
        setting_of("[palette]\nnebula = #d04010\n" ROAD "point = 0 0 -150 9 9 0 0.5\n"),
        SETTING_ICE);
    assert_refused("[track]\nsetting = canon\n" ROAD, "bad.track:2: ");
}

TEST(a_wrong_track_is_refused_by_line) {
    assert_refused(ROAD "bumpr = 0.5 0\n",
                   "bad.track:5: unknown key \"bumpr\"; did you mean \"bumper\"");
    assert_refused(ROAD "point = 1 2 3\n", "bad.track:5: point takes");
    assert_refused(ROAD "pad = 1.5 0\n", "bad.track:5: share");
    assert_refused(ROAD ROAD, "bad.track:5: a track has one [road]");
    assert_refused("[road]\npad = 0.5 0\n", "bad.track:2: a pad must come after");
    assert_refused("# hover track format 3\n" ROAD, "bad.track:1: track format 3 needs a newer");
    assert_refused(ROAD "[shortcut]\npoint = 150 0 -260 4 4\npoint = 300 0 0 4 4\n", "bad.track:");
    assert_refused("[track]\nname = Nothing\n", "needs at least 3");
}

TEST(a_saved_track_joins_the_catalogue) {
    setenv("XDG_DATA_HOME", test_scratch_path("data"), 1);
    TrackDescription oval = track_description_oval();
    Path path = track_catalogue_user_path("my-oval");
    Error error;
    char *text = track_description_to_text(&oval);
    ck_assert(folders_make_for(path.text, &error) &&
              save_bytes(path.text, text, strlen(text), &error));
    free(text);

    TrackCatalogue catalogue = track_catalogue();
    ck_assert(catalogue.items[0].built_in && !ARRAY_LAST(&catalogue).built_in);
    ck_assert_str_eq(ARRAY_LAST(&catalogue).name, "my-oval");
    track_free(figure_load("my-oval"));
    ARRAY_FREE(&catalogue);
    track_description_free(&oval);
}
