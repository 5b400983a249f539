#include "nav/fixtures.h"
#include "nav/path.h"

static float cost_of(Room room, NavRequest request) {
    NavPath path = nav_find_path(room.query, &request);
    return path.status == NAV_FOUND ? path.cost : -1;
}

TEST(a_jump_goes_one_way_and_a_door_both) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -20, 1, 20));
    NavRequest east = {at(-5, 4), at(5, 4)};
    NavRequest west = {east.goal, east.start};
    HoverHandle jump;
    nav_mesh_add_link(room.mesh, &(NavLink){at(-2, 0), at(2, 0), .cost = 7}, &jump);
    ASSERT_NEAR(cost_of(room, west), -1, 0);
    NavPath path = nav_find_path(room.query, &east);
    ASSERT_NEAR(path.cost, 5 + 7 + 5, 1e-5);
    ASSERT_NEAR(path.length, 5 + 4 + 5, 1e-5);
    ck_assert(path.count == 4 && !path.by_link[1] && path.by_link[2] && !path.by_link[3]);

    nav_mesh_remove_link(room.mesh, jump);
    ck_assert(!nav_path_is_current(room.mesh, &path, 0));
    ASSERT_NEAR(cost_of(room, east), -1, 0);

    nav_mesh_add_link(room.mesh,
                      &(NavLink){at(-2, 0), at(2, 0), 4, .largest_radius = 0.5F, .two_way = true},
                      NULL);
    west.radius = 0.5F;
    ASSERT_NEAR(cost_of(room, west), 5 + 4 + 5, 1e-5);
    west.radius = 0.51F;
    ASSERT_NEAR(cost_of(room, west), -1, 0);
    ck_assert_int_eq(nav_mesh_add_link(room.mesh, &(NavLink){.cost = -1}, NULL),
                     NAV_ERROR_BAD_VALUE);
    room_close(room);
}

TEST(links_are_used_when_they_pay_however_far_from_the_straight_line) {
    Room room = room_open();
    NavRequest trip = {at(-15, 0), at(15, 0)};
    nav_mesh_add_link(room.mesh, &(NavLink){at(-19, 3), at(-19, -19), .cost = 1}, NULL);
    ASSERT_NEAR(cost_of(room, trip), 30, 1e-5);
    nav_mesh_add_link(room.mesh, &(NavLink){at(-17, -19), at(18, 4), .cost = 1}, NULL);
    ASSERT_NEAR(cost_of(room, trip), 5 + 1 + 2 + 1 + 5, 1e-5);
    room_close(room);
}

// The walk round the wall is 5 + 2 + 5 m, and the straight line 8 m.
TEST(the_prepared_search_answers_unless_a_link_may_beat_the_walk) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -4, 1, 4));
    NavRequest trip = {at(-4, 0), at(4, 0)};
    nav_mesh_add_link(room.mesh, &(NavLink){at(-9, 9), at(9, 9), .cost = 1}, NULL);
    ASSERT_NEAR(cost_of(room, trip), 12, 1e-5);
    ck_assert(room.query->method == &GRAPH_METHOD);
    nav_mesh_add_link(room.mesh, &(NavLink){at(-2, 0), at(2, 0), .cost = 7}, NULL);
    ASSERT_NEAR(cost_of(room, trip), 2 + 7 + 2, 1e-5);
    room_close(room);
}

// The reference: Floyd and Warshall's method over the trip's ends and the links' ends, on walking
// distances that were found before there were any links.
PROPERTY(a_path_with_links_is_the_cheapest, 8) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 20, 40));
    enum { PLACES = 12 };
    NavPlace places[PLACES];
    float cost[PLACES][PLACES];
    for (int i = 0; i < PLACES; i++) {
        while (!nav_nearest(room.query, fixture_point(&random, 20), 0.3F, 0, &places[i])) {
        }
    }
    for (int i = 0; i < PLACES * PLACES; i++) {
        float walk = cost_of(
            room, (NavRequest){places[i / PLACES].position, places[i % PLACES].position, 0.3F});
        cost[i / PLACES][i % PLACES] = walk < 0 ? INFINITY : walk;
    }
    for (int i = 4; i < PLACES; i += 2) {
        NavLink link = {places[i].position, places[i + 1].position, random_between(&random, 0, 15)};
        nav_mesh_add_link(room.mesh, &link, NULL);
        cost[i][i + 1] = min_float(cost[i][i + 1], link.cost);
    }
    for (int via = 0; via < PLACES; via++) {
        for (int i = 0; i < PLACES * PLACES; i++) {
            float *direct = &cost[i / PLACES][i % PLACES];
            *direct = min_float(*direct, cost[i / PLACES][via] + cost[via][i % PLACES]);
        }
    }
    for (int i = 0; i < PLACES * PLACES; i++) {
        float best = cost[i / PLACES][i % PLACES];
        NavRequest trip = {places[i / PLACES].position, places[i % PLACES].position, 0.3F};
        ASSERT_NEAR(cost_of(room, trip), isinf(best) ? -1 : best, 0.002);
    }
    room_close(room);
}

TEST(a_route_avoids_slow_ground_and_prefers_a_pad) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_area(fixture_box(-3, -3, 3, 3), 1));
    fixture_add(room.mesh, fixture_area(fixture_box(-7, 12, 7, 13), 2));
    ASSERT_NEAR(cost_of(room, (NavRequest){at(-7, 0), at(7, 0)}), 14, 1e-5);
    ASSERT_NEAR(cost_of(room, (NavRequest){at(-7, 0), at(7, 0), .weights[1] = 3}), 5 + 6 + 5, 0.02);
    ASSERT_NEAR(cost_of(room, (NavRequest){at(-7, 0), at(7, 0), .weights[1] = 1.1F}), 8 + 6.6,
                1e-3);
    ASSERT_NEAR(cost_of(room, (NavRequest){at(-10, 8), at(10, 8), .weights[2] = 0.25F}),
                5 + 3.5 + 5, 0.02);
    ck_assert_uint_eq(nav_ray(room.query, at(0, -10), at(0, 10), 0).areas, 1 << 0 | 1 << 1);
    room_close(room);
}

// The best path across one straight border obeys Snell's law; here it is found by trying every
// crossing. The search must come within its promise of one spacing times the larger weight.
PROPERTY(a_weighted_path_is_within_its_bound_of_the_best, 10) {
    Random random = random_seeded(SEED);
    Room room = room_open();
    fixture_add(room.mesh, fixture_area(fixture_box(0, -20, 20, 20), 1));
    NavRequest trip = {vec3_add(at(-10, 0), fixture_point(&random, 9)), .radius = SEED % 2 * 0.5F};
    trip.goal = vec3_add(at(10, 0), fixture_point(&random, 9));
    trip.weights[1] = random_between(&random, 0.2F, 5);
    float best = INFINITY;
    for (int step = -2000; step <= 2000; step++) {
        Vec3 crossing = at(0, (float)step / 100);
        best = min_float(best, vec3_distance(trip.start, crossing) +
                                   trip.weights[1] * vec3_distance(crossing, trip.goal));
    }
    const float spacings[] = {4, 1, 0.25F};
    for (int i = 0; i < COUNT_OF(spacings); i++) {
        trip.border_spacing = spacings[i];
        float excess = cost_of(room, trip) - best;
        ASSERT_THAT(excess > -0.002F && excess <= spacings[i] * max_float(trip.weights[1], 1),
                    "%g over", excess);
    }
    ASSERT_NEAR(cost_of(room, trip), best, 0.002 * best); // In practice it is far nearer.
    room_close(room);
}

PROPERTY(weights_never_lose_a_path_or_make_it_worse_than_the_shortest_could_be, 6) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 16, 20));
    for (int i = 0; i < 6; i++) {
        fixture_add(room.mesh, fixture_area(fixture_awkward_shape(&random, 16), 1 + i % 2));
    }
    for (int i = 0; i < 10; i++) {
        NavRequest trip = {fixture_point(&random, 16), .radius = SEED % 2 * 0.4F,
                           .border_spacing = 2};
        trip.goal = fixture_point(&random, 16);
        float length = cost_of(room, trip);
        trip.weights[1] = 0.7F;
        trip.weights[2] = 1.5F;
        NavPath path = nav_find_path(room.query, &trip);
        ASSERT_THAT((path.status == NAV_FOUND) == (length >= 0),
                    "weights changed what can be reached");
        ASSERT_THAT(length < 0 || (path.cost >= 0.699F * length && path.cost <= 1.501F * length),
                    "%g for %g", path.cost, length);
        ASSERT_THAT(path_clearance(room.mesh, &path) >= trip.radius - 0.006, "too near a wall");
    }
    room_close(room);
}
