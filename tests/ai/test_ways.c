#include "ai/horde.h"
#include "ai/steering_behaviours.h"
#include "support/test.h"

// A floor 200 m square, with a wall 2 m thick along x = 0 from z = -40 to 40.
typedef struct Yard {
    NavMesh *mesh;
    NavQuery *query;
} Yard;

static Yard yard;

static void build_yard(void) {
    NavSettings settings = nav_default_settings();
    settings.min = (Vec2){-100, -100};
    settings.max = (Vec2){100, 100};
    yard.mesh = nav_mesh_create(&settings);
    NavShape floor = nav_rectangle(VEC3_ZERO, (Vec2){200, 200}, 0);
    floor.role = NAV_SHEET;
    NavShape wall = nav_rectangle(VEC3_ZERO, (Vec2){2, 80}, 0);
    nav_mesh_add(yard.mesh, &floor, NULL);
    nav_mesh_add(yard.mesh, &wall, NULL);
    nav_mesh_update(yard.mesh, NAV_NO_LIMIT);
    yard.query = nav_query_create(yard.mesh);
}

static void clear_yard(void) {
    nav_query_destroy(yard.query);
    nav_mesh_destroy(yard.mesh);
}

TEST(the_nearest_goal_is_the_nearest_by_path) {
    build_yard();
    const Vec3 goals[] = {{-80, 0, 0}, {5, 0, 0}, {-35, 0, 0}, {0, 0, 500}};
    ck_assert_int_eq(path_nearest_goal(yard.query, (Vec3){-5, 0, 0}, 1, goals, 4), 2);
    ck_assert_int_eq(path_nearest_goal(yard.query, (Vec3){-5, 0, 0}, 1, goals + 3, 1), -1);
    clear_yard();
}

static const ReplanLimits LIMITS = {.max_age = 1, .max_goal_move = 5};

static bool is_stale(const PathFollower *path, Vec3 position, Vec3 goal) {
    NavRequest request = path_request(position, goal, 1);
    return path_follower_is_stale(path, yard.query, &request, LIMITS);
}

TEST(following_a_path_leads_round_the_wall_by_either_rule) {
    build_yard();
    NavRequest request = path_request((Vec3){-10, 0, 5}, (Vec3){10, 0, 5}, 1);
    for (int cuts_corners = 0; cuts_corners < 2; cuts_corners++) {
        PathFollower path;
        ck_assert(path_follower_plan(&path, yard.query, &request));
        Vec3 position = request.start;
        for (int step = 0; step < 90; step++) { // The way is about 77 m long.
            if (cuts_corners) {
                path_follower_cut_corners(&path, yard.query, position);
            } else {
                path_follower_pass_near(&path, position, 0.3F);
            }
            Vec3 corner = path_follower_target(&path, position);
            position = vec3_add(position, vec3_limit(vec3_sub(corner, position), 1));
            ASSERT_THAT(fabsf(position.x) > 1.5F || position.z > 40, "in the wall");
        }
        ASSERT_VEC3_NEAR(position, request.goal, 0.01F);
    }
    clear_yard();
}

TEST(a_path_is_stale_when_it_is_old_or_its_goal_moves_or_a_wall_comes_between) {
    build_yard();
    NavRequest request = path_request((Vec3){-10, 0, 5}, (Vec3){10, 0, 5}, 1);
    PathFollower path = {0};
    ck_assert(is_stale(&path, request.start, request.goal));
    path_follower_plan(&path, yard.query, &request);
    ck_assert(!is_stale(&path, request.start, (Vec3){14, 0, 5}));
    ck_assert(is_stale(&path, request.start, (Vec3){16, 0, 5}));
    ck_assert(is_stale(&path, (Vec3){10, 0, 0}, request.goal));
    path.age = 1.1F;
    ck_assert(is_stale(&path, request.start, request.goal));
    clear_yard();
}

TEST(a_wanderer_picks_only_waypoints_that_it_can_see) {
    build_yard();
    const Vec3 places[] = {{20, 0, 0}, {-50, 0, 0}, {-10, 0, 30}, {-11, 0, 0}, {-95, 0, 0}};
    Random random = random_seeded(1);
    unsigned picked = 0;
    for (int i = 0; i < 50; i++) {
        int index = steering_pick_waypoint(yard.query, (Waypoints){places, 5, 5, 60},
                                           (Vec3){-10, 0, 0}, 1, &random);
        picked |= index == NO_WAYPOINT ? 0 : 1U << index;
    }
    ck_assert_uint_eq(picked, 1U << 1 | 1U << 2);
    clear_yard();
}

TEST(the_middle_lies_halfway_between_the_walls) {
    build_yard();
    ASSERT_NEAR(steering_keep_to_middle(yard.query, (Vec3){9, 0, 0}, VEC3_FORWARD, 150).x, 50.5,
                0.01);
    ASSERT_NEAR(steering_keep_to_middle(yard.query, (Vec3){30, 0, 0}, VEC3_FORWARD, 10).x, 30,
                0.01);
    clear_yard();
}

TEST(a_horde_shares_one_search_until_it_is_stale_and_keeps_to_its_budget) {
    build_yard();
    Horde horde = {0};
    PathFollower path;
    NavRequest request = path_request((Vec3){-10, 0, 5}, (Vec3){10, 0, 5}, 1);
    NavRequest wider = path_request(request.start, request.goal, 4);
    horde_begin_tick(&horde, 1, 0.01F);
    for (int i = 0; i < 10; i++) {
        NavRequest own = path_request((Vec3){-10 - (float)i, 0, 5}, request.goal, 1);
        ck_assert(horde_find_path(&horde, yard.query, &path, &own));
        ck_assert(!is_stale(&path, own.start, own.goal));
    }
    ck_assert(horde.searches == 1 && horde.reuses == 9);
    ck_assert(!horde_find_path(&horde, yard.query, &path, &wider));
    horde_begin_tick(&horde, 1, 5);
    horde_find_path(&horde, yard.query, &path, &request);
    ck_assert_int_eq(horde.searches, 2);
    clear_yard();
}

TEST(chasers_from_one_side_get_posts_all_round_without_crossing) {
    Chaser chasers[] = {{0, 1.1F}, {1, 0.9F}, {2, 1}};
    horde_surround(chasers, 3);
    ck_assert(chasers[0].id == 1 && chasers[1].id == 2 && chasers[2].id == 0);
    for (int i = 0; i < 3; i++) {
        ASSERT_NEAR(chasers[i].post, 1 + (i - 1) * 2 * PI / 3, 1e-5);
    }
    Vec3 next = horde_way_to_post((Vec3){10, 0, 0}, VEC3_ZERO, 3, 10);
    ck_assert(next.x > 0 && next.z > 0);
}
