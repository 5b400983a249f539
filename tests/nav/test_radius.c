#include "nav/fixtures.h"

// Each end lies d from its corner, on a bearing b below the top of the wall. Its tangent is
// sqrt(d^2 - r^2) long, and the belt turns through b + asin(r / d).
TEST(a_disc_follows_arcs_and_tangents_round_corners) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -20, 1, 4));
    const double r = 1.5;
    NavPath path = nav_find_path(room.query, &(NavRequest){at(-4, 0), at(4, 0), (float)r});
    double belt = 2 + 2 * (sqrt(25 - r * r) + r * (atan2(4, 3) + asin(r / 5)));
    ASSERT_NEAR(path.cost, belt, 1e-4);
    ASSERT_NEAR(path.length, belt, 0.01);
    ASSERT_NEAR(path_clearance(room.mesh, &path), r, 0.001);
    room_close(room);
}

static NavStatus status_for(Room room, Vec3 start, Vec3 goal, float radius) {
    return nav_find_path(room.query, &(NavRequest){start, goal, radius}).status;
}

TEST(a_gap_between_two_corners_is_measured_to_the_centimetre) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-20, -1, 0, 0));
    fixture_add(room.mesh, fixture_box(1.2F, 1.6F, 20, 3)); // The corners are 2 m apart.
    ck_assert_int_eq(status_for(room, at(10, -10), at(-10, 10), 0.995F), NAV_FOUND);
    ck_assert_int_eq(status_for(room, at(-10, -10), at(10, 10), 0.995F), NAV_FOUND);
    ck_assert_int_eq(status_for(room, at(-10, -10), at(10, 10), 1.005F), NAV_NO_PATH);
    room_close(room);
}

// The tangents on either side are clear, and only the arc between them passes the narrow place.
TEST(a_narrow_gap_is_found_in_the_middle_of_a_turn) {
    Room room = room_open();
    const Vec3 spike[] = {at(-1, -20), at(1, -20), at(0, 18)};
    fixture_add(room.mesh, nav_outline(spike, 3));
    ck_assert_int_eq(status_for(room, at(-3, 0), at(3, 0), 0.995F), NAV_FOUND);
    ck_assert_int_eq(status_for(room, at(-3, 0), at(3, 0), 1.005F), NAV_NO_PATH);
    room_close(room);
}

TEST(an_end_too_near_a_wall_has_no_path_unless_it_may_be_moved) {
    Room room = room_open();
    ck_assert_int_eq(status_for(room, at(19.5F, 0), at(0, 0), 1), NAV_NO_PATH);
    NavPath path = nav_find_path(room.query, &(NavRequest){at(19.5F, 0), at(0, 0), 1, .reach = 1});
    ASSERT_NEAR(path.length, 19, 0.01);
    room_close(room);
}

// A rectangle grown by a radius, with each round corner as a polygon whose points lie on the arc.
static void add_grown(NavMesh *mesh, NavShape box, float radius) {
    enum { PER_CORNER = 9 };
    Vec3 points[4 * PER_CORNER];
    Transform pose = {box.centre, quat_from_axis_angle(VEC3_UP, box.angle)};
    for (int i = 0; i < COUNT_OF(points); i++) {
        int corner = i / PER_CORNER;
        float angle = PI / 2 * ((float)corner + (float)(i % PER_CORNER) / (PER_CORNER - 1));
        Vec3 tip = at(corner % 3 == 0 ? box.size.x / 2 : -box.size.x / 2,
                      corner < 2 ? box.size.y / 2 : -box.size.y / 2);
        points[i] =
            transform_to_world(pose, vec3_add_scaled(tip, at(cosf(angle), sinf(angle)), radius));
    }
    NavShape grown = nav_outline(points, COUNT_OF(points));
    nav_mesh_add(mesh, &grown, NULL);
}

static float length_or_infinity(Room room, NavRequest request) {
    NavPath path = nav_find_path(room.query, &request);
    return path.status == NAV_FOUND ? path.cost : INFINITY;
}

// A disc among obstacles is a point among grown ones. Polygons just inside and just outside the
// true round shapes give a length that is too short and one that is too long.
PROPERTY(a_disc_takes_the_path_of_a_point_among_grown_obstacles, 8) {
    Random random = random_seeded(SEED);
    float radius = random_between(&random, 0.2F, 1.2F);
    const float grown_by[] = {0, radius - 0.003F, radius * 1.005F + 0.003F};
    NavShape boxes[22];
    for (int i = 0; i < COUNT_OF(boxes); i++) {
        boxes[i] = fixture_awkward_shape(&random, 20);
        boxes[i].form = NAV_RECTANGLE;
    }
    Room rooms[3];
    for (int k = 0; k < 3; k++) {
        NavMesh *mesh = fixture_floor(20 - grown_by[k], 8);
        for (int i = 0; i < COUNT_OF(boxes); i++) {
            add_grown(mesh, boxes[i], grown_by[k]);
        }
        rooms[k] = room_of(mesh);
    }
    for (int i = 0; i < 30; i++) {
        NavRequest trip = {fixture_point(&random, 19)};
        trip.goal = fixture_point(&random, 19);
        float low = length_or_infinity(rooms[1], trip);
        float high = length_or_infinity(rooms[2], trip);
        trip.radius = radius;
        NavPath path = nav_find_path(rooms[0].query, &trip);
        float length = path.status == NAV_FOUND ? path.cost : INFINITY;
        ASSERT_THAT(low <= length + 0.001F && length <= high + 0.001F, "%g, %g, %g", low, length,
                    high);
        ASSERT_THAT(path_clearance(rooms[0].mesh, &path) > radius - 0.006, "too near a wall");
    }
    for (int k = 0; k < 3; k++) {
        room_close(rooms[k]);
    }
}

// A forest of posts, cut in two by a wall with a gap of 1 m: between two corners, or at the edge.
static Room forest_with_gap(bool at_edge) {
    NavMesh *mesh = fixture_floor(20, 8);
    for (int i = 0; i < 12 * 13; i++) {
        int row = i / 12;
        NavShape post = nav_circle(at(3 * (float)(i % 12) - 17, 3 * (float)row - 18), 0.3F);
        nav_mesh_add(mesh, &post, NULL);
    }
    fixture_add(mesh, fixture_box(17.5F, -20, 17.6F, at_edge ? 19 : 2));
    fixture_add(mesh, fixture_box(17.5F, at_edge ? 20 : 3, 17.6F, 21));
    return room_of(mesh);
}

// Trying every tangent in the forest would take over ten thousand steps.
PROPERTY(a_goal_behind_a_narrow_gap_is_refused_early, 2) {
    Room room = forest_with_gap(SEED % 2 == 0);
    ck_assert_int_eq(status_for(room, at(-19, -19), at(19, -19), 0.495F), NAV_FOUND);
    nav_path_begin(room.query, &(NavRequest){at(-19, -19), at(19, -19), 0.505F});
    ck_assert_int_eq(nav_path_continue(room.query, 1000).status, NAV_NO_PATH);
    room_close(room);
}

// A request for a partial path is never refused early, so it tells what the whole search finds.
PROPERTY(no_goal_that_can_be_reached_is_refused_early, 6) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 40, 150));
    for (int i = 0; i < 15; i++) {
        NavRequest request = {fixture_point(&random, 40), .reach = 1};
        request.goal = fixture_point(&random, 40);
        request.radius = random_between(&random, 0.2F, 1);
        bool found = nav_find_path(room.query, &request).status == NAV_FOUND;
        request.partial = true;
        ck_assert(found == (nav_find_path(room.query, &request).status == NAV_FOUND));
    }
    room_close(room);
}

TEST(a_disc_too_wide_for_the_door_goes_to_the_wall_nearest_its_goal) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-0.2F, -20, 0.2F, -0.3F));
    fixture_add(room.mesh, fixture_box(-0.2F, 0.3F, 0.2F, 20));
    NavPath path =
        nav_find_path(room.query, &(NavRequest){at(-8, 11), at(5, 5), 0.5F, .partial = true});
    ck_assert_int_eq(path.status, NAV_PARTIAL);
    ASSERT_VEC3_NEAR(path.points[path.count - 1], at(-0.7F, 5), 0.01F);
    ASSERT_NEAR(path.length, hypot(7.3, 6), 0.01);
    room_close(room);
}
