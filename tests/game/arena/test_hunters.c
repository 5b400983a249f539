#include "game/arena/proving_ground.h"

// One hunter that circles a node 70 m in front of the craft.
static Survival *start_with_a_hunter(void) {
    Survival *survival = start_open_survival();
    survival->enemies.nodes.items[0].centre = (Vec3){0, 0, -70};
    put_enemy(survival, ENEMY_HUNTER, (Vec3){0, 0, -50}, VEC3_BACKWARD);
    return survival;
}

// Returns whether it came to that state in time.
static bool play_until(Survival *survival, EnemyState state, float seconds) {
    for (int tick = 0; tick < (int)(seconds * TICKS_PER_SECOND); tick++) {
        if (survival->enemies.all.items[0].machine.state == (int)state) {
            return true;
        }
        play_tick(&survival->fight);
    }
    return false;
}

static float hull_of(const Survival *survival) {
    return craft_hull(survival->fight.engine, &survival->fight.engine->craft[0]);
}

TEST(a_hunter_circles_its_node_within_its_heights_and_leaves_a_sheltered_craft_alone) {
    Survival *survival = start_with_a_hunter();
    Vec3 shelter = survival->fight.arena->markers[MARKER_SHELTER].items[0].position;
    put_craft(&survival->fight, 0, shelter, VEC3_FORWARD);
    const Enemy *hunter = &survival->enemies.all.items[0];
    const FlightNode *node = &survival->enemies.nodes.items[0];
    play(&survival->fight, 6, (Command){0});
    float lowest = INFINITY;
    float highest = 0;
    for (int step = 0; step < 100; step++) {
        ai_memory_alert(&survival->enemies.all.items[0].memory, 0, BODY_CRAFT, shelter);
        play(&survival->fight, 0.1F, (Command){0});
        ASSERT_THAT(hunter->machine.state == ENEMY_SOAR, "it attacked");
        ASSERT_NEAR(distance_in_plan(hunter->position, node->centre), node->radius, 3);
        lowest = min_float(lowest, hunter->position.y);
        highest = max_float(highest, hunter->position.y);
    }
    ASSERT_NEAR(lowest, node->low, 1);
    ASSERT_NEAR(highest, node->high, 1);
    engine_destroy(survival->fight.engine);
}

TEST(in_the_open_a_hunter_claims_its_prey_dives_swoops_through_and_climbs_away) {
    Survival *survival = start_with_a_hunter();
    ck_assert(play_until(survival, ENEMY_APPROACH, 20));
    ck_assert_int_eq(survival->enemies.prey.prey[0].hunters, 1);
    ck_assert(play_until(survival, ENEMY_DIVE, 5));
    ck_assert(play_until(survival, ENEMY_SWOOP, 2));
    ck_assert_float_eq(hull_of(survival), 1);
    ck_assert(play_until(survival, ENEMY_SOAR, 4));
    ASSERT_NEAR(hull_of(survival), 1 - 3 * 0.04, 0.02);
    ck_assert_float_gt(survival->enemies.all.items[0].position.y, 12);
    ck_assert_int_eq(survival->enemies.prey.prey[0].hunters, 0);
    engine_destroy(survival->fight.engine);
}

TEST(with_its_exit_blocked_a_hunter_lands_hunts_on_the_ground_and_takes_off_again) {
    Survival *survival = start_with_a_hunter();
    put_wall(&survival->fight, (Vec3){0, 0, 5}, (Vec3){80, 6, 2});
    ck_assert(play_until(survival, ENEMY_DIVE, 25));
    ck_assert(play_until(survival, ENEMY_LAND, 2));
    ck_assert(play_until(survival, ENEMY_WIND_UP, 6));
    ck_assert_float_lt(survival->enemies.all.items[0].position.y, 2);
    ck_assert(play_until(survival, ENEMY_SOAR, 14));
    ck_assert_float_lt(hull_of(survival), 1);
    engine_destroy(survival->fight.engine);
}

TEST(a_hunter_prefers_the_damaged_craft) {
    MatchDef def = open_ground_def(MODE_SURVIVAL, 2);
    Survival *survival = (Survival *)start_fight(&def);
    GameEngine *engine = survival->fight.engine;
    put_craft(&survival->fight, 0, (Vec3){0, 0, -5}, VEC3_FORWARD);
    put_craft(&survival->fight, 1, (Vec3){0, 0, 5}, VEC3_FORWARD);
    engine_find(engine, engine->craft[1].object)->health /= 2;
    survival->enemies.nodes.items[0].centre = VEC3_ZERO;
    survival->enemies.senses[ENEMY_HUNTER].cone_cosine = -1;
    put_enemy(survival, ENEMY_HUNTER, (Vec3){0, 0, -30}, VEC3_BACKWARD);
    ck_assert(play_until(survival, ENEMY_APPROACH, 20));
    ck_assert_int_eq(survival->enemies.all.items[0].prey, 1);
    engine_destroy(survival->fight.engine);
}
