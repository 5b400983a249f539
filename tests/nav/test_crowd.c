#include "hover/nav.h"
#include "nav/crowd.h"
#include "nav/orca.h"
#include "support/test.h"

enum { MAX_WALKERS = 64 };

static const float TIME_STEP = 0.1F;

// Agents that walk to their goals, by way of a door at the origin if there are walls.
typedef struct Walk {
    Crowd *crowd;
    int count;
    CrowdAgentDef agents[MAX_WALKERS];
    HoverHandle handles[MAX_WALKERS];
    Vec2 goals[MAX_WALKERS];
    CrowdWall walls[2];
    int wall_count;
    float widest_swerve[MAX_WALKERS];
} Walk;

static int find_walls(void *context, Vec2 place, float range, CrowdWall *walls, int most) {
    const Walk *walk = context;
    int count = 0;
    for (int i = 0; i < walk->wall_count && count < most; i++) {
        if (vec2_distance(orca_nearest_on_wall(walk->walls[i], place), place) < range) {
            walls[count++] = walk->walls[i];
        }
    }
    return count;
}

static void add_walker(Walk *walk, Vec2 start, Vec2 goal, float radius, float priority) {
    CrowdAgentDef *agent = &walk->agents[walk->count];
    *agent = crowd_default_agent();
    agent->position = start;
    agent->radius = radius;
    agent->priority = priority;
    walk->goals[walk->count] = goal;
    walk->handles[walk->count++] = crowd_add(walk->crowd, agent);
}

static Vec2 wanted_velocity(const Walk *walk, int i, Vec2 position) {
    Vec2 goal = walk->goals[i];
    if (walk->wall_count > 0 && position.x * sign_of(goal.x) < 0.5F) {
        Vec2 door = {fabsf(position.y) > 0.5F ? -0.5F * sign_of(goal.x) : sign_of(goal.x), 0};
        return vec2_scale(vec2_unit(vec2_sub(door, position)), 2);
    }
    return vec2_scale(vec2_unit(vec2_sub(goal, position)),
                      min_float(2, vec2_distance(goal, position)));
}

static void check_walker(Walk *walk, int i, CrowdDisc before) {
    CrowdDisc disc = crowd_agent(walk->crowd, walk->handles[i]);
    ASSERT_THAT(vec2_distance(disc.velocity, before.velocity) <= 8 * TIME_STEP + 1e-3F, "jerked");
    ASSERT_THAT(vec2_length(disc.velocity) <= 2.001F, "too fast");
    for (int j = 0; j < i; j++) {
        CrowdDisc other = crowd_agent(walk->crowd, walk->handles[j]);
        float apart = vec2_distance(disc.position, other.position) / (disc.radius + other.radius);
        ASSERT_THAT(apart > 0.99F, "%d and %d are %g of their radii apart", i, j, apart);
    }
    for (int j = 0; j < walk->wall_count; j++) {
        Vec2 nearest = orca_nearest_on_wall(walk->walls[j], disc.position);
        ASSERT_THAT(vec2_distance(nearest, disc.position) > 0.99F * disc.radius, "in a wall");
    }
    walk->widest_swerve[i] = max_float(walk->widest_swerve[i], fabsf(disc.position.y));
}

// Fails unless all arrive in time, within their limits and clear of each other and the walls.
static void walk_for(Walk *walk, float seconds) {
    int arrived = 0;
    for (int step = 0; arrived < walk->count; step++) {
        ASSERT_THAT((float)step * TIME_STEP < seconds, "%d of %d arrived", arrived, walk->count);
        CrowdDisc before[MAX_WALKERS] = {0};
        for (int i = 0; i < walk->count; i++) {
            before[i] = crowd_agent(walk->crowd, walk->handles[i]);
            crowd_prefer(walk->crowd, walk->handles[i],
                         wanted_velocity(walk, i, before[i].position));
        }
        crowd_step(walk->crowd, TIME_STEP, find_walls, walk);
        arrived = 0;
        for (int i = 0; i < walk->count; i++) {
            check_walker(walk, i, before[i]);
            arrived += vec2_distance(before[i].position, walk->goals[i]) < before[i].radius;
        }
    }
    crowd_destroy(walk->crowd);
}

TEST(an_exactly_head_on_pair_passes) {
    Walk walk = {.crowd = crowd_create()};
    add_walker(&walk, (Vec2){-10, 0}, (Vec2){10, 0}, 0.5F, 1);
    add_walker(&walk, (Vec2){10, 0}, (Vec2){-10, 0}, 0.5F, 1);
    walk_for(&walk, 12.5F); // Alone, each would take 11 s.
    ASSERT_NEAR(walk.widest_swerve[0], walk.widest_swerve[1], 1e-3);
}

TEST(the_lower_priority_swerves_further) {
    Walk walk = {.crowd = crowd_create()};
    add_walker(&walk, (Vec2){-10, 0}, (Vec2){10, 0}, 0.5F, 1);
    add_walker(&walk, (Vec2){10, 0}, (Vec2){-10, 0}, 0.5F, 10);
    walk_for(&walk, 13);
    ck_assert_float_gt(walk.widest_swerve[0], 2 * walk.widest_swerve[1]);
}

PROPERTY(mixed_sizes_cross_a_circle, 8) {
    Random random = random_seeded(SEED);
    Walk walk = {.crowd = crowd_create()};
    for (int i = 0; i < 40; i++) {
        float angle = 2 * PI * (float)i / 40;
        Vec2 start = {20 * trig_cos(angle), 20 * trig_sin(angle)};
        float radius = random_between(&random, 0.3F, 1.2F);
        add_walker(&walk, start, vec2_scale(start, -1), radius, random_between(&random, 1, 3));
    }
    walk_for(&walk, 70);
}

// The door is from 1.3 m wide, which takes one at a time, to 3 m.
PROPERTY(two_groups_get_through_one_door, 12) {
    Random random = random_seeded(SEED);
    float half_door = 0.65F + 0.85F * (float)SEED / 11;
    Walk walk = {.crowd = crowd_create(),
                 .walls = {{{0, half_door}, {0, 50}}, {{0, -half_door}, {0, -50}}},
                 .wall_count = 2};
    for (int i = 0; i < 24; i++) {
        int place = i / 2;
        int row = place / 4;
        Vec2 start = {(i % 2 ? 1.0F : -1.0F) * (float)(8 + 2 * row), (float)(place % 4) * 2 - 3};
        add_walker(&walk, start, (Vec2){-start.x, start.y}, random_between(&random, 0.4F, 0.5F), 1);
    }
    walk_for(&walk, 150);
}

// A single file, one diameter and one stopping distance apart, would pass one agent in 0.55 s.
// The crowd may take 1 s.
PROPERTY(a_crowd_that_presses_on_a_door_does_not_jam_it, 3) {
    Random random = random_seeded(SEED);
    Walk walk = {.crowd = crowd_create(),
                 .walls = {{{0, 0.6F}, {0, 50}}, {{0, -0.6F}, {0, -50}}},
                 .wall_count = 2};
    for (int i = 0; i < MAX_WALKERS; i++) {
        int row = i / 8;
        Vec2 start = {(float)(-2 - row), (float)(i % 8) - random_between(&random, 3.4F, 3.6F)};
        add_walker(&walk, start, (Vec2){0.3F, 0}, 0.3F, 1);
    }
    for (int step = 0, through = 0; through < walk.count; step++) {
        ASSERT_THAT((float)step * TIME_STEP < MAX_WALKERS, "%d are through", through);
        through = 0;
        for (int i = 0; i < walk.count; i++) {
            CrowdDisc disc = crowd_agent(walk.crowd, walk.handles[i]);
            check_walker(&walk, i, disc);
            Vec2 way = disc.position.x > 0 ? (Vec2){1, 0} : vec2_sub(walk.goals[i], disc.position);
            crowd_prefer(walk.crowd, walk.handles[i], vec2_scale(vec2_unit(way), 2));
            through += disc.position.x > 0;
        }
        crowd_step(walk.crowd, TIME_STEP, find_walls, &walk);
    }
    crowd_destroy(walk.crowd);
}

// Sends every agent to its goal for a while, and returns their mean speed at the end.
static float send_to_goals(Walk *walk, float seconds) {
    float speed = 0;
    for (int step = 0; (float)step * TIME_STEP < seconds; step++) {
        speed = 0;
        for (int i = 0; i < walk->count; i++) {
            CrowdDisc disc = crowd_agent(walk->crowd, walk->handles[i]);
            crowd_prefer(walk->crowd, walk->handles[i], wanted_velocity(walk, i, disc.position));
            speed += vec2_length(disc.velocity) / (float)walk->count;
        }
        crowd_step(walk->crowd, TIME_STEP, NULL, NULL);
    }
    return speed;
}

PROPERTY(agents_sent_to_one_point_rest_round_it_let_another_by_and_leave_when_told, 4) {
    Random random = random_seeded(SEED);
    Walk walk = {.crowd = crowd_create()};
    for (int i = 0; i < 40; i++) {
        int row = i / 8;
        add_walker(&walk, (Vec2){(float)(i % 8 - 15), (float)row}, (Vec2){0, 0},
                   random_between(&random, 0.25F, 0.4F), 1);
    }
    ck_assert_float_lt(send_to_goals(&walk, 90), 0.02F);
    for (int i = 0; i < walk.count; i++) {
        ck_assert_float_lt(vec2_length(crowd_agent(walk.crowd, walk.handles[i]).position), 6);
    }
    add_walker(&walk, (Vec2){-12, 0}, (Vec2){12, 0}, 0.3F, 1);
    send_to_goals(&walk, 60);
    ASSERT_NEAR(crowd_agent(walk.crowd, walk.handles[walk.count - 1]).position.x, 12, 0.1);
    for (int i = 0; i < walk.count; i++) {
        walk.goals[i] = (Vec2){2 * (float)i - 40, 30};
    }
    walk_for(&walk, 90);
}

// The wall holds the agent still, so only its claim and its patience change.
TEST(the_hash_holds_more_than_the_discs) {
    Walk walk = {.crowd = crowd_create(), .walls = {{{0.5F, -9}, {0.5F, 9}}}, .wall_count = 1};
    add_walker(&walk, (Vec2){0, 0}, (Vec2){0, 0}, 0.5F, 1);
    crowd_prefer(walk.crowd, walk.handles[0], (Vec2){2, 0});
    crowd_step(walk.crowd, TIME_STEP, find_walls, &walk);
    uint64_t hash = crowd_hash(0, walk.crowd);
    crowd_step(walk.crowd, TIME_STEP, find_walls, &walk);
    ck_assert_float_eq(vec2_length(crowd_agent(walk.crowd, walk.handles[0]).position), 0);
    ck_assert(crowd_hash(0, walk.crowd) != hash);
    crowd_destroy(walk.crowd);
}

static int find_mesh_walls(void *query, Vec2 place, float range, CrowdWall *walls, int most) {
    NavWall found[CROWD_MOST_WALLS];
    int count = nav_walls_near(query, vec3_from_plan(place, 0), range, found, most);
    for (int i = 0; i < count; i++) {
        walls[i] = (CrowdWall){found[i].from, found[i].to};
    }
    return count;
}

// All press toward one corner of a small floor with a pillar on it, the strongest at the back.
PROPERTY(nobody_is_pushed_off_the_mesh, 4) {
    NavSettings settings = nav_default_settings();
    NavMesh *mesh = nav_mesh_create(&settings);
    NavShape floor = nav_rectangle(VEC3_ZERO, (Vec2){16, 16}, 0.1F * (float)SEED);
    floor.role = NAV_SHEET;
    NavShape pillar = nav_circle((Vec3){3, 0, 3}, 1);
    nav_mesh_add(mesh, &floor, NULL);
    nav_mesh_add(mesh, &pillar, NULL);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    NavQuery *query = nav_query_create(mesh);
    Walk walk = {.crowd = crowd_create()};
    for (int i = 0; i < 25; i++) {
        int row = i / 5;
        add_walker(&walk, (Vec2){-1.2F * (float)(i % 5), -1.2F * (float)row}, (Vec2){0}, 0.5F,
                   (float)(1 + i));
        crowd_prefer(walk.crowd, walk.handles[i], (Vec2){1.4F, 1.4F});
    }
    for (int step = 0; step < 200; step++) {
        crowd_step(walk.crowd, TIME_STEP, find_mesh_walls, query);
        for (int i = 0; i < walk.count; i++) {
            Vec3 position = vec3_from_plan(crowd_agent(walk.crowd, walk.handles[i]).position, 0);
            NavPlace place;
            ASSERT_THAT(nav_nearest(query, position, 0.49F, 1, &place) &&
                            vec3_distance(place.position, position) < 1e-3F,
                        "%d is off the floor", i);
        }
    }
    crowd_destroy(walk.crowd);
    nav_query_destroy(query);
    nav_mesh_destroy(mesh);
}

TEST(a_wall_that_appears_suddenly_is_not_crossed) {
    Walk walk = {.crowd = crowd_create()};
    add_walker(&walk, (Vec2){0, 0}, (Vec2){0, 0}, 0.05F, 1);
    crowd_prefer(walk.crowd, walk.handles[0], (Vec2){2, 0});
    for (int step = 0; step < 10; step++) {
        crowd_step(walk.crowd, TIME_STEP, NULL, NULL);
    }
    float wall = crowd_agent(walk.crowd, walk.handles[0]).position.x + 0.06F;
    walk.walls[walk.wall_count++] = (CrowdWall){{wall, -9}, {wall, 9}};
    for (int step = 0; step < 20; step++) {
        crowd_step(walk.crowd, TIME_STEP, find_walls, &walk);
        ck_assert_float_lt(crowd_agent(walk.crowd, walk.handles[0]).position.x, wall);
    }
    crowd_destroy(walk.crowd);
}

TEST(agents_that_start_at_one_position_part) {
    Crowd *crowd = crowd_create();
    CrowdAgentDef agent = crowd_default_agent();
    HoverHandle a = crowd_add(crowd, &agent);
    HoverHandle b = crowd_add(crowd, &agent);
    for (int step = 0; step < 30; step++) {
        crowd_step(crowd, TIME_STEP, NULL, NULL);
    }
    ck_assert_float_ge(
        vec2_distance(crowd_agent(crowd, a).position, crowd_agent(crowd, b).position), 1);
    crowd_destroy(crowd);
}

TEST(a_copy_goes_on_alike_and_a_warm_step_allocates_nothing) {
    Crowd *crowd = crowd_create();
    Crowd *copy = crowd_create();
    CrowdAgentDef agent = crowd_default_agent();
    HoverHandle gone = crowd_add(crowd, &agent);
    HoverHandle kept = crowd_add(crowd, &agent);
    crowd_remove(crowd, gone);
    crowd_prefer(crowd, kept, (Vec2){1, 0});
    crowd_step(crowd, TIME_STEP, NULL, NULL);
    crowd_copy(copy, crowd);
    crowd_step(copy, TIME_STEP, NULL, NULL);
    long allocations = memory_allocation_count();
    crowd_step(crowd, TIME_STEP, NULL, NULL);
    ck_assert_int_eq(memory_allocation_count(), allocations);
    ASSERT_NEAR(crowd_agent(crowd, kept).position.x, (0.8 + 1) * TIME_STEP, 1e-6);
    ck_assert_float_eq(crowd_agent(copy, kept).position.x, crowd_agent(crowd, kept).position.x);
    ck_assert_float_eq(crowd_agent(crowd, gone).radius, 0);
    agent.radius = NAN;
    ck_assert_int_eq(crowd_add(crowd, &agent).generation, 0);
    crowd_destroy(crowd);
    crowd_destroy(copy);
}
