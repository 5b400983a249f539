#include "io/track_file.h"
#include "level/track/track.h"
#include "support/test.h"

#include <stdio.h>

#define HEADINGS "# x_m,y_m,w_tr_right_m,w_tr_left_m\n"
#define SQUARE "0,0,5,7\n300,0,5,7\n300,300,5,7\n0,300,5,7\n"

static Track *load(const char *contents, double scale) {
    Error error;
    Track *track = track_load(test_scratch_file("my circuit.csv", contents), scale, &error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    return track;
}

static void assert_refused(const char *contents, const char *place, const char *cause) {
    Error error;
    ck_assert_ptr_null(track_load_text(contents, strlen(contents), "bad.csv", &error));
    ASSERT_CONTAINS(error.message, place);
    ASSERT_CONTAINS(error.message, cause);
}

// The first `rows` of `count` points on a circle of 100 m. free() it.
static char *circle_text(int count, int rows, int mistyped_row) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    for (int i = 0; i < rows; i++) {
        double angle = 2 * M_PI * i / count;
        fprintf(file, "%.4f,%.4f,6,6\n", (i == mistyped_row ? 1000 : 100) * cos(angle),
                100 * sin(angle));
    }
    fclose(file);
    return text;
}

TEST(file_y_is_world_minus_z_and_the_first_width_is_the_right) {
    Track *track = load(HEADINGS SQUARE, 1);
    const TrackSection *section = route_section(&track->routes[0], 60);
    ASSERT_VEC3_NEAR(section->forward, (Vec3){1, 0, 0}, 1e-4F);
    ASSERT_NEAR(section->right_edge.z, 5, 0.01);
    ASSERT_NEAR(section->left_edge.z, -7, 0.01);
    ASSERT_NEAR(track->bounds.min.z, -305, 0.01);
    ck_assert_str_eq(track->description.name, "my circuit");
    track_free(track);
}

TEST(heights_and_banking_are_read_where_they_are_given) {
    Track *track = load("bank_deg,z_m,x_m,y_m,w_tr_right_m,w_tr_left_m\n"
                        "10,0,0,0,6,6\n10,30,300,0,6,6\n0,30,300,300,6,6\n0,0,0,300,6,6\n",
                        1);
    const TrackSection *section = route_section(&track->routes[0], 60);
    ASSERT_NEAR(section->centre.y, section->centre.x / 10, 0.05);
    ASSERT_NEAR(to_degrees(section->bank), 10, 1e-3);
    track_free(track);
}

TEST(repeated_points_change_nothing) {
    Track *track = load("0,0,5,7\n" SQUARE "0,0,5,7\n", 1);
    ck_assert_int_eq(track->description.routes[0].count, 4);
    track_free(track);
}

TEST(survey_coordinates_keep_their_precision) {
    Track *track = load("512000.125,5412000.125,6,6\n512300.125,5412000.125,6,6\n"
                        "512300.125,5412300.0625,6,6\n512000.125,5412300.0625,6,6\n",
                        1);
    Vec3 corner = track->description.routes[0].items[2].position;
    ASSERT_NEAR(track->description.origin.x + corner.x, 512300.125, 1e-4);
    ASSERT_NEAR(track->description.origin.z + corner.z, -5412300.0625, 1e-4);
    track_free(track);
}

TEST(a_model_circuit_is_told_its_scale_and_then_loads) {
    const char *model = "0,0,0.5,0.7\n30,0,0.5,0.7\n30,30,0.5,0.7\n0,30,0.5,0.7\n";
    assert_refused(model, "bad.csv:", "--scale 10");
    Track *track = load(model, 10);
    ASSERT_NEAR(track_facts(track).length, 1200, 1e-3);
    ASSERT_NEAR(track_facts(track).min_width, 12, 1e-3);
    track_free(track);
}

TEST(points_a_tenth_of_a_metre_apart_make_the_same_road) {
    char *text = circle_text(6283, 6283, -1);
    Track *track = load(text, 1);
    ASSERT_NEAR(track_facts(track).length, 2 * M_PI * 100, 0.01);
    ASSERT_NEAR(track_facts(track).tightest_radius, 100, 1);
    track_free(track);
    free(text);
}

TEST(a_mistyped_point_and_a_file_cut_short_are_refused_by_line) {
    char *mistyped = circle_text(120, 120, 7);
    char *cut_short = circle_text(120, 70, -1);
    assert_refused(mistyped, "bad.csv:8:", "mistyped");
    assert_refused(cut_short, "bad.csv:70:", "cut short");
    free(mistyped);
    free(cut_short);
}

TEST(what_cannot_be_raced_is_refused_with_its_cause) {
    assert_refused("", "bad.csv:", "at least 3 rows");
    assert_refused("0,0,6,6\n300,0,-1,6\n300,300,6,6\n", "bad.csv:2:", "w_tr_right_m");
    assert_refused("0,0,9,9\n300,0,1,1\n300,300,9,9\n", "bad.csv:2:", "too narrow");
    assert_refused("0,0,6,6\n30,0,6,6\n30,30,6,6\n", "bad.csv:", "the least is 150 m");
    assert_refused("0,0,6,6\n9e4,0,6,6\n9e4,9e4,6,6\n", "bad.csv:2:", "the limit is 100 km");
    assert_refused("5.97,50.43,6,6\n5.98,50.43,6,6\n5.98,50.44,6,6\n", "bad.csv:", "not degrees");
    assert_refused("0,0,6000,6000\n3e5,0,6000,6000\n3e5,3e5,6000,6000\n",
                   "bad.csv:", "--scale 0.001");
}

TEST(row_numbers_and_a_gap_among_heights_are_named) {
    assert_refused("1,0,0,5,7\n2,300,0,5,7\n3,300,300,5,7\n", "bad.csv:1:", "row numbers");
    assert_refused("0,0,5,7,9\n300,0,5,7\n300,300,5,7,9\n0,300,5,7,9\n", "bad.csv:2:", "no z_m");
}
