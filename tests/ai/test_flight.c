#include "ai/flight.h"
#include "support/test.h"

static const Wings WINGS = {.speed = 20, .sink_rate = 2, .climb_rate = 5};
static const SwoopShape SHAPE = {.run = 40, .height = 20, .commit = 0.5F};

TEST(a_flier_circles_at_the_radius_and_glides_and_climbs_between_the_limits) {
    const FlightNode node = {.radius = 25, .low = 20, .high = 30};
    Soarer soarer = {0};
    Vec3 position = {25, 30, 0};
    int climbing_steps = 0;
    for (int step = 0; step < 1400; step++) {
        Vec3 velocity = soaring_step(&soarer, &node, WINGS, position, 0.01F);
        position = vec3_add_scaled(position, velocity, 0.01F);
        climbing_steps += velocity.y > 0;
        ASSERT_NEAR(vec2_length(vec3_to_plan(position)), 25, 0.1);
        ASSERT_NEAR(position.y, 25, 5.1);
    }
    ASSERT_NEAR(climbing_steps, 400, 10); // Twice: 5 s down and 2 s up.
}

TEST(a_flier_patrols_its_chain_in_order) {
    const FlightNode nodes[] = {
        {{0, 0, 0}, 20, 20, 30, 2}, {{90, 0, 0}, 20, 20, 30, 0}, {{0, 0, 90}, 20, 20, 30, 1}};
    Soarer soarer = {0};
    Vec3 position = {0, 25, 0};
    char visits[8] = "0";
    for (int step = 0; step < 1000 && strlen(visits) < 4; step++) {
        int before = soarer.node;
        position =
            vec3_add_scaled(position, soaring_step(&soarer, nodes, WINGS, position, 0.05F), 0.05F);
        if (soarer.node != before) {
            ASSERT_NEAR(vec2_distance(vec3_to_plan(position), vec3_to_plan(nodes[before].centre)),
                        20, 1);
            visits[strlen(visits)] = (char)('0' + soarer.node);
        }
    }
    ck_assert_str_eq(visits, "0210");
}

TEST(a_hunter_picks_the_most_valuable_prey_that_is_known_open_and_not_crowded) {
    PreyRegister listing = {.prey = {{1}, {2}, {3, .hidden = true}, {4}, {5}}, .max_hunters = 1};
    AiMemory memory = {0};
    for (int id = 0; id < 4; id++) {
        ai_memory_alert(&memory, id, 1, VEC3_ZERO);
    }
    memory.contacts[3].known = false;
    int claim = NO_PREY;
    prey_claim(&listing, &claim, prey_choose(&listing, &memory));
    ck_assert_int_eq(claim, 1);
    ck_assert_int_eq(prey_choose(&listing, &memory), 0);
    prey_claim(&listing, &claim, NO_PREY);
    ck_assert_int_eq(prey_choose(&listing, &memory), 1);
}

// An endless wall across x.
static bool crosses(void *wall, Vec3 from, Vec3 to, uint32_t mask) {
    (void)mask;
    return (from.x < *(float *)wall) != (to.x < *(float *)wall);
}

TEST(a_swoop_is_open_only_if_both_target_and_exit_are) {
    float wall = 100;
    AiHost host = {&wall, crosses};
    Swoop swoop;
    ck_assert(swoop_find_approach(&host, SHAPE, (Vec3){-70, 25, 0}, VEC3_ZERO, &swoop));
    ASSERT_VEC3_NEAR(swoop.decision, (Vec3){-20, 10, 0}, 1e-4F);
    ck_assert(swoop_is_open(&host, SHAPE, swoop.decision, VEC3_ZERO));
    wall = 10;
    ck_assert(!swoop_is_open(&host, SHAPE, swoop.decision, VEC3_ZERO));
    wall = -10;
    ck_assert(!swoop_is_open(&host, SHAPE, swoop.decision, VEC3_ZERO));
}

TEST(a_blocked_approach_is_turned_and_one_with_no_clear_heading_refused) {
    float wall = -35;
    AiHost host = {&wall, crosses};
    Swoop swoop;
    ck_assert(swoop_find_approach(&host, SHAPE, (Vec3){-30, 25, 0}, VEC3_ZERO, &swoop));
    ASSERT_NEAR(swoop.entry.x, -40 * cos(PI / 4), 1e-3);
    ck_assert(!swoop_find_approach(&host, SHAPE, (Vec3){-70, 25, 0}, VEC3_ZERO, &swoop));
}
