#include "nav/fixtures.h"

TEST(a_ray_stops_at_a_wall_and_gives_its_normal) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(4, -3, 6, 3));
    NavHit hit = nav_ray(room.query, at(0, 1), at(10, 1), 0);
    ck_assert(hit.blocked);
    ASSERT_NEAR(hit.share, 0.4, 1e-6);
    ASSERT_VEC3_NEAR(hit.position, at(4, 1), 0.001F);
    ASSERT_NEAR(hit.normal.x, -1, 1e-6);
    ck_assert(nav_ray(room.query, at(5, 0), at(5, 1), 0).blocked); // From inside.
    ck_assert(nav_ray(room.query, at(0, 0), at(NAN, 1), 0).blocked);
    room_close(room);
}

TEST(a_ray_is_right_on_edges_and_vertices) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(0, 0, 2, 2));
    fixture_add(room.mesh, fixture_box(2, 2, 4, 4));
    ck_assert(!nav_ray(room.query, at(-5, 0), at(15, 0), 0).blocked); // Along a wall and a border.
    ck_assert(!nav_ray(room.query, at(-1, 1), at(1, -1), 0).blocked); // Grazing a corner.
    ck_assert(!nav_ray(room.query, at(-18, -18), at(0, 0), 0).blocked); // Through vertices, to one.
    ck_assert(!nav_ray(room.query, at(20, -20), at(20, 20), 0).blocked); // Along the outer edge.
    ASSERT_NEAR(nav_ray(room.query, at(-1, -1), at(1, 1), 0).share, 0.5, 1e-6); // Into a corner.
    ASSERT_NEAR(nav_ray(room.query, at(1, 3), at(3, 1), 0).share, 0.5,
                1e-6); // Between two that touch.
    ASSERT_NEAR(nav_ray(room.query, at(-2, 2), at(6, 2), 0).share, 0.5,
                1e-6);                                                      // Likewise, along them.
    ASSERT_NEAR(nav_ray(room.query, at(1, 0), at(1, 1), 0).share, 0, 1e-6); // From a wall, inward.
    room_close(room);
}

// A disc of radius 1 that passes 0.6 from a corner touches it 0.8 short: 0.6^2 + 0.8^2 = 1.
TEST(a_disc_meets_faces_and_corners_with_its_rim) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(4, -3, 6, 3));
    ASSERT_NEAR(nav_ray(room.query, at(0, 0), at(10, 0), 1).position.x, 3, 0.003);
    NavHit glance = nav_ray(room.query, at(0, 3.6F), at(10, 3.6F), 1);
    ASSERT_NEAR(glance.position.x, 3.2, 0.003);
    ASSERT_NEAR(glance.normal.y, 0.6, 0.003);
    ck_assert(!nav_ray(room.query, at(0, 4), at(10, 4), 1).blocked);
    ck_assert(
        !nav_ray(room.query, at(-15, 19.5F), at(15, 19.5F), 1).blocked); // It was already close.
    ck_assert(nav_ray(room.query, at(-15, 19.5F), at(15, 19.8F), 1).blocked);
    room_close(room);
}

PROPERTY(a_ray_goes_as_far_as_there_is_room_and_no_further, 6) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 20, 30));
    for (int i = 0; i < 60; i++) {
        float radius = random_between(&random, 0.05F, 1);
        NavPlace start;
        if (nav_nearest(room.query, fixture_point(&random, 20), radius, 5, &start)) {
            NavHit hit = nav_ray(room.query, start.position, fixture_point(&random, 20), radius);
            NavPath line = {.points = (Vec3[]){start.position, hit.position}, .count = 2};
            double clearance = path_clearance(room.mesh, &line);
            ASSERT_THAT(clearance > radius - 0.004 && (!hit.blocked || clearance < radius),
                        "%g for %g", clearance, radius);
        }
    }
    room_close(room);
}

TEST(the_nearest_point_is_within_reach_and_has_room) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-4, -2, 4, 2));
    NavPlace place;
    ck_assert(nav_nearest(room.query, at(1, 1.5F), 0, 1, &place));
    ASSERT_VEC3_NEAR(place.position, at(1, 2), 0.001F);
    ck_assert(!nav_nearest(room.query, at(1, 1.5F), 0, 0.4F, &place));
    ck_assert(nav_nearest(room.query, at(21, 22), 1, 5, &place));
    ASSERT_VEC3_NEAR(place.position, at(19, 19), 0.01F);
    room_close(room);
}

TEST(a_move_slides_along_a_wall) {
    Room room = room_open();
    ASSERT_VEC3_NEAR(nav_move(room.query, at(19, 0), at(22, 3)), at(20, 3), 0.01F);
    ASSERT_VEC3_NEAR(nav_move(room.query, at(19, 18), at(25, 25)), at(20, 20), 0.01F);
    room_close(room);
}

PROPERTY(moves_never_leave_the_mesh_or_pass_a_fence, 6) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 10, 8));
    NavShape pen = nav_rectangle(at(0, 0), (Vec2){12, 12}, 0.3F);
    pen.role = NAV_FENCE;
    fixture_add(room.mesh, pen);
    NavPlace place;
    ck_assert(nav_nearest(room.query, at(0, 0), 0, 5.9F, &place));
    for (int i = 0; i < 2000; i++) {
        Vec3 moved = nav_move(room.query, place.position,
                              vec3_add(place.position, fixture_point(&random, 3)));
        ASSERT_THAT(nav_nearest(room.query, moved, 0, 0, &place), "off the mesh");
        Vec3 in_pen = vec3_abs(quat_unrotate(quat_from_axis_angle(VEC3_UP, 0.3F), moved));
        ASSERT_THAT(in_pen.x < 6.001F && in_pen.z < 6.001F, "through the fence");
    }
    room_close(room);
}

TEST(walls_come_nearest_first_with_the_floor_on_their_left) {
    Room room = room_open();
    NavWall walls[4];
    ck_assert_int_eq(nav_walls_near(room.query, at(19, 18), 2.1F, walls, 4), 2);
    ck_assert(walls[0].from.x == 20 && walls[0].to.x == 20 && walls[0].from.y < walls[0].to.y);
    ck_assert_int_eq(nav_walls_near(room.query, at(18, 19), 9, walls, 1), 1);
    ck_assert(walls[0].from.y == 20 && walls[0].to.y == 20);
    room_close(room);
}

// A ramp rises from the floor's edge at x = -20 and a deck runs back over the room, 6 m up.
static Room room_with_deck(void) {
    NavSettings settings = nav_default_settings();
    Room room = room_of(nav_mesh_create(&settings));
    const Vec3 sheets[][4] = {
        {at(-20, -20), at(20, -20), at(20, 20), at(-20, 20)},
        {at(-20, 2), at(-20, 6), {-40, 6, 6}, {-40, 6, 2}},
        {{-44, 6, -2}, {-40, 6, -2}, {-40, 6, 6}, {-44, 6, 6}},
        {{-40, 6, -2}, {10, 6, -2}, {10, 6, 1}, {-40, 6, 1}},
    };
    for (int i = 0; i < COUNT_OF(sheets); i++) {
        fixture_add(room.mesh, (NavShape){NAV_SHEET, .points = sheets[i], .point_count = 4});
    }
    return room;
}

TEST(a_deck_and_the_floor_under_it_are_different_places) {
    Room room = room_with_deck();
    assert_mesh_valid(room.mesh);
    NavPlace place;
    ck_assert(nav_nearest(room.query, (Vec3){0, 5, 0}, 0, 0, &place) && place.position.y == 6);
    ck_assert(nav_nearest(room.query, (Vec3){0, 1, 0}, 0, 0, &place) && place.position.y == 0);
    ck_assert(nav_nearest(room.query, (Vec3){-30, 4, 4}, 0, 0, &place));
    ASSERT_NEAR(place.position.y, 3, 1e-4);

    NavRequest up = {at(0, 0), {0, 6, 0}};
    ASSERT_NEAR(nav_find_path(room.query, &up).length, hypot(20, 2) + 20 + 1 + hypot(40, 1), 0.001);

    fixture_add(room.mesh, nav_circle((Vec3){-10, 6.5F, 0}, 3)); // On the deck only.
    ck_assert(!nav_ray(room.query, at(0, 0), at(-18, 0), 1).blocked);
    ck_assert_int_eq(nav_find_path(room.query, &up).status, NAV_NO_PATH);
    room_close(room);
}

TEST(overlays_draw_each_edge_once_and_light_what_was_rebuilt) {
    Room room = room_open();
    DebugLines lines = {0};
    nav_draw_mesh(room.mesh, at(0, 0), INFINITY, &lines);
    ck_assert_int_eq(lines.count, 2 * 6 * 7 + 36); // A grid of 6 x 6 squares, and their diagonals.

    uint64_t revision = nav_statistics(room.mesh).revision;
    fixture_add(room.mesh, nav_circle(at(4, 4), 1));
    lines.count = 0;
    nav_draw_chunks(room.mesh, at(0, 0), 1, revision, &lines);
    ck_assert_int_eq(lines.count, 4 * 4 + 2); // Four squares, one of them crossed.
    ARRAY_FREE(&lines);
    room_close(room);
}
