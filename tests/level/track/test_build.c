#include "io/track_file.h"
#include "level/track/figures.h"
#include "level/track/track.h"
#include "level/track/track_build.h"

static void assert_edges_advance(const Track *track) {
    const TrackRoute *route = &track->routes[TRACK_MAIN_ROUTE];
    for (int i = 0; i < route->sections.count; i++) {
        const TrackSection *from = route_section(route, i);
        const TrackSection *to = route_section(route, i + 1);
        Vec2 across = vec3_to_plan(from->right);
        ASSERT_THAT(vec2_cross(plan_between(from->left_edge, to->left_edge), across) > 0 &&
                        vec2_cross(plan_between(from->right_edge, to->right_edge), across) > 0,
                    "an edge runs backwards at section %d", i);
    }
}

static Vec3 triangle_normal(const TriangleList *mesh, int first_corner, Vec3 *corner) {
    const int *corners = &mesh->corners.items[first_corner];
    *corner = mesh->points.items[corners[0]];
    return vec3_unit(vec3_cross(vec3_sub(mesh->points.items[corners[1]], *corner),
                                vec3_sub(mesh->points.items[corners[2]], *corner)));
}

TEST(twelve_points_on_a_circle_make_that_circle) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 100, 16, 12));
    ASSERT_NEAR(track->length, 2 * PI * 100, 0.5);
    for (int i = 0; i < track->routes[0].sections.count; i++) {
        const TrackSection *section = route_section(&track->routes[0], i);
        ASSERT_NEAR(section->curvature, -1.0 / 100, 0.0005);
        ASSERT_NEAR(vec3_length(section->left_edge), 92, 0.1);
        ASSERT_NEAR(vec3_length(section->right_edge), 108, 0.1);
    }
    track_free(track);
}

TEST(the_road_faces_up_and_the_walls_face_the_road) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 100, 16, 12));
    Vec3 corner;
    for (int i = 0; i < track->road_mesh.corners.count; i += 3) {
        ASSERT_VEC3_NEAR(triangle_normal(&track->road_mesh, i, &corner), VEC3_UP, 1e-4F);
    }
    ck_assert_int_eq(track->wall_mesh.corners.count, 2 * track->road_mesh.corners.count);
    for (int i = 0; i < track->wall_mesh.corners.count; i += 3) {
        Vec3 normal = triangle_normal(&track->wall_mesh, i, &corner);
        Vec3 a_metre_out = vec3_add(corner, normal);
        ASSERT_NEAR(fabsf(plan_distance(a_metre_out, VEC3_ZERO) - 100), 7, 0.1);
    }
    track_free(track);
}

TEST(banking_raises_the_left_edge_and_keeps_the_width_in_plan) {
    TrackDescription description = figure_circle(TRACK_DRAWN, 100, 16, 12);
    for (int i = 0; i < 12; i++) {
        description.routes[0].items[i].bank_degrees = 30;
    }
    Track *track = figure_build(description);
    const TrackSection *section = route_section(&track->routes[0], 40);
    ASSERT_NEAR(section->left_edge.y, 8 * tanf(PI / 6), 1e-3);
    ASSERT_NEAR(section->up.y, cosf(PI / 6), 1e-4);
    ASSERT_NEAR(track_facts(track).max_width, 16, 1e-3);
    track_free(track);
}

TEST(a_level_stretch_stays_level_beside_a_hill) {
    TrackDescription description = figure_circle(TRACK_DRAWN, 200, 16, 12);
    description.routes[0].items[6].position.y = 20;
    Track *track = figure_build(description);
    ASSERT_NEAR(track->bounds.min.y, 0, 1e-4);
    ASSERT_NEAR(track->bounds.max.y, 20, 0.02);
    track_free(track);
}

PROPERTY(edges_never_fold, 10) {
    Track *track = figure_build(figure_random(SEED));
    assert_edges_advance(track);
    track_free(track);
}

TEST(a_surveyed_road_keeps_to_its_corridor_round_sharp_corners) {
    const Vec2 corners[] = {{0, 0}, {300, 0}, {300, -100}, {150, -100}, {0, -250}};
    Track *track = figure_build(figure_polygon(corners, COUNT_OF(corners), 12));
    assert_edges_advance(track);
    for (int i = 0; i < track->walls.count; i++) {
        float nearest = INFINITY;
        for (int j = 0; j < COUNT_OF(corners); j++) {
            Vec3 from = vec3_from_plan(corners[j], 0);
            Vec3 to = vec3_from_plan(corners[(j + 1) % COUNT_OF(corners)], 0);
            nearest =
                fminf(nearest, plan_distance_to_segment(track->walls.items[i].from, from, to));
        }
        ASSERT_THAT(nearest < 6.1F, "wall %d is %g m from the centre line", i, nearest);
    }
    ck_assert_int_eq(figure_defect_count(track, DEFECT_NARROW_ROAD), 0);
    ASSERT_NEAR(track_facts(track).length, 300 + 100 + 150 + 150 * sqrt(2) + 250, 1e-3);
    track_free(track);
}

TEST(two_stretches_that_would_overlap_get_a_wall_between_them) {
    const Vec2 corners[] = {{-200, 60}, {-100, 5}, {100, 5},   {200, 60},
                            {200, -60}, {100, -5}, {-100, -5}, {-200, -60}};
    Track *track = figure_build(figure_polygon(corners, COUNT_OF(corners), 12));
    TrackPlace place = track_locate_anywhere(track, (Vec3){0, 0, 5});
    TrackSection section = track_section_at(track, place);
    ASSERT_NEAR(section.left_edge.z, 0.5, 0.01);
    ASSERT_NEAR(section.right_edge.z, 11, 0.01);
    ck_assert_int_eq(figure_defect_count(track, DEFECT_LOW_CROSSING), 0);
    track_free(track);
}

PROPERTY(a_flat_circuit_that_crosses_itself_gets_a_bridge, 4) {
    const float starts[] = {0, 0.02F, -0.02F,
                            1.5F}; // The crossing is on, near or far from the line.
    Track *track = figure_build(figure_eight(TRACK_SURVEYED, starts[SEED]));
    ck_assert_int_eq(track->crossings, 1);
    ck_assert_int_eq(figure_defect_count(track, DEFECT_LOW_CROSSING), 0);
    ASSERT_NEAR(track->routes[0].sections.items[0].centre.y, 0, 1e-3);
    TrackSection lower = track_section_at(track, track_locate_anywhere(track, (Vec3){0, 1, 0}));
    TrackSection upper = track_section_at(track, track_locate_anywhere(track, (Vec3){0, 9, 0}));
    ASSERT_NEAR(upper.centre.y - lower.centre.y, 8, 1e-3);
    ck_assert(upper.flags & SECTION_BRIDGE);
    ck_assert(lower.wall_height < 8);
    track_free(track);
}

TEST(a_drawn_crossing_with_no_headroom_is_marked_where_it_is) {
    Track *track = figure_build(figure_eight(TRACK_DRAWN, 1));
    ck_assert_int_eq(track->defects.count, 1);
    ck_assert_int_eq(track->defects.items[0].kind, DEFECT_LOW_CROSSING);
    ASSERT_VEC3_NEAR(track->defects.items[0].position, VEC3_ZERO, 12);
    Error error;
    ck_assert(!track_check_raceable(track, "eight", &error));
    ASSERT_CONTAINS(error.message, "too low a crossing");
    track_free(track);
}

TEST(a_tight_bend_is_marked_but_can_be_raced) {
    TrackDescription description = track_description_oval();
    description.routes[0].items[1].position.z = 90;
    description.routes[0].items[3].position.z = -90;
    description.routes[0].items[2].position.x = 420;
    Track *track = figure_build(description);
    ck_assert_int_eq(figure_defect_count(track, DEFECT_TIGHT_BEND), 1);
    ck_assert_int_eq(track->defects.items[0].point, 2);
    Error error;
    ck_assert(track_check_raceable(track, "spike", &error));
    track_free(track);
}

// At 40 m/s a craft drops 22 (d / 40)^2 / 2 metres in d: 4.3 m in 25.
PROPERTY(a_gap_is_marked_unless_the_far_side_is_low_enough, 2) {
    bool is_low_enough = SEED == 1;
    TrackDescription description = figure_circle(TRACK_DRAWN, 200, 16, 50);
    description.routes[0].items[5].span = SPAN_GAP;
    description.routes[0].items[6].position.y = is_low_enough ? -7 : -3;
    Track *track = figure_build(description);
    ck_assert_int_eq(figure_defect_count(track, DEFECT_LONG_GAP), is_low_enough ? 0 : 1);
    ck_assert_int_eq(track->road_mesh.corners.count / 6, track->routes[0].sections.count - 10);
    track_free(track);
}

TEST(a_full_grid_fits_on_the_shortest_lap) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 25, 6, 12));
    for (int i = 0; i < TRACK_GRID_SIZE; i++) {
        TrackPlace place = track_locate_anywhere(track, track->grid[i].position);
        ck_assert(place.edge_room > 1);
        for (int j = 0; j < i; j++) {
            Vec3 apart = transform_to_local(track->grid[i], track->grid[j].position);
            ASSERT_THAT(fabsf(apart.x) > 2 || fabsf(apart.z) > 3.6F, "slots %d and %d touch", i, j);
        }
    }
    track_free(track);
}

TEST(landmarks_stand_clear_of_the_road) {
    Track *track = figure_build(figure_eight(TRACK_SURVEYED, 1));
    ck_assert_int_ge(track->landmarks.count, 5);
    for (int i = 0; i < track->landmarks.count; i++) {
        Landmark landmark = track->landmarks.items[i];
        for (int j = 0; j < track->walls.count && landmark.kind != LANDMARK_RING; j++) {
            ASSERT_THAT(vec3_distance(landmark.pose.position, track->walls.items[j].from) >
                            landmark.size,
                        "landmark %d touches a wall", i);
        }
    }
    track_free(track);
}

TEST(every_built_in_track_has_features_and_no_defects) {
    TrackCatalogue catalogue = track_catalogue();
    ck_assert_int_ge(catalogue.count, 12);
    for (int i = 0; i < catalogue.count && catalogue.items[i].built_in; i++) {
        Track *track = figure_load(catalogue.items[i].name);
        ASSERT_THAT(track->defects.count == 0, "%s has a defect", catalogue.items[i].name);
        ASSERT_THAT(track->landmarks.count == track->description.landmarks.count,
                    "%s has no room for a landmark", catalogue.items[i].name);
        ck_assert_int_ge(track->features.count, 10);
        track_free(track);
    }
    ARRAY_FREE(&catalogue);
}
