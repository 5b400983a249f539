#include "game/arena/proving_ground.h"
#include "game/items.h"
#include "game/objects.h"
#include "physics/world.h"

// Craft 0 is an expert's, at the origin facing -z; craft 1 is a target that sits still.
static Fight *start_duel(MatchDef def) {
    def.setup.entrants[0].pilot = PILOT_AUTOPILOT;
    Fight *fight = start_fight(&def);
    put_craft(fight, 0, VEC3_ZERO, VEC3_FORWARD);
    put_craft(fight, 1, (Vec3){140, 0, 140}, VEC3_FORWARD);
    return fight;
}

static Fight *start_expert_battle(uint64_t seed) {
    MatchDef def = arena_def(MODE_BATTLE, seed, 1);
    def.setup = match_default_setup(seed, 0, 8);
    def.setup.mode = MODE_BATTLE;
    def.setup.difficulty = DIFFICULTY_EXPERT;
    return start_fight(&def);
}

TEST(in_two_minutes_of_expert_battle_all_fire_many_hit_and_none_is_rescued) {
    Fight *fight = start_expert_battle(1);
    play(fight, 120, (Command){0});
    CraftTally total = {0};
    for (int i = 0; i < 8; i++) {
        const CraftTally *tally = &fight->engine->craft[i].tally;
        ck_assert(tally->shots > 0 && tally->rescues == 0);
        total.shots += tally->shots;
        total.hits += tally->hits;
        total.kills += tally->kills;
    }
    ck_assert_int_ge(10 * total.hits, 3 * total.shots);
    ck_assert_int_ge(total.kills, 5);
    engine_destroy(fight->engine);
}

TEST(a_warm_battle_allocates_nothing) {
    Fight *fight = start_expert_battle(1);
    play(fight, 60, (Command){0});
    long before = memory_allocation_count();
    play(fight, 20, (Command){0});
    ck_assert_int_eq(memory_allocation_count() - before, 0);
    engine_destroy(fight->engine);
}

TEST(a_battle_ends_on_time_and_is_won_by_kills) {
    Fight *fight = start_expert_battle(2);
    fight->engine->tick = (BATTLE_SECONDS - 1) * TICKS_PER_SECOND;
    fight->engine->craft[5].tally.kills = 3;
    play(fight, 1 - TICK_SECONDS, (Command){0});
    ck_assert_int_eq(fight->engine->phase, PHASE_RUNNING);
    play_tick(fight);
    GameFrame frame = {0};
    engine_capture(fight->engine, &frame);
    ck_assert(frame.phase == PHASE_OVER && frame.time_left == 0 && frame.craft.items[5].place == 1);
    frame_free(&frame);
    engine_destroy(fight->engine);
}

TEST(a_pilot_fetches_the_weapon_that_is_nearest_by_path) {
    Fight *fight = start_duel(open_ground_def(MODE_BATTLE, 2));
    put_wall(fight, (Vec3){0, 0, -10}, (Vec3){100, 6, 2});
    pick_up_add(fight->engine, (Transform){{0, 0, -18}, QUAT_IDENTITY}, ITEM_GUN);
    pick_up_add(fight->engine, (Transform){{0, 0, 40}, QUAT_IDENTITY}, ITEM_MISSILE);
    play(fight, 6, (Command){0});
    ck_assert_int_eq(fight->engine->craft[0].item.kind, ITEM_MISSILE);
    engine_destroy(fight->engine);
}

TEST(a_pilot_keeps_to_the_middle_of_a_passage_whose_shortest_path_hugs_a_wall) {
    Fight *fight = start_duel(open_ground_def(MODE_BATTLE, 2));
    put_wall(fight, (Vec3){-4, 0, -20}, (Vec3){2, 6, 70});
    put_wall(fight, (Vec3){16, 0, -20}, (Vec3){2, 6, 70});
    FOR_EACH_OBJECT(object, fight->engine) {
        object->doomed |= object->kind == OBJECT_PICK_UP;
    }
    pick_up_add(fight->engine, (Transform){{-20, 0, -60}, QUAT_IDENTITY}, ITEM_GUN);
    const CraftMotion *motion = &fight->engine->craft[0].motion;
    while (motion->pose.position.z > -32 && fight->engine->tick < 5 * TICKS_PER_SECOND) {
        play_tick(fight);
    }
    ASSERT_VEC3_NEAR(motion->pose.position, (Vec3){6, 1, -32}, 2);
    engine_destroy(fight->engine);
}

static int shots_at_once(Fight *fight) {
    Craft *craft = &fight->engine->craft[0];
    item_give(fight->engine, craft, ITEM_GUN);
    play(fight, 0.7F, (Command){0});
    int shots = craft->tally.shots;
    engine_destroy(fight->engine);
    return shots;
}

TEST(a_pilot_fires_only_at_a_target_that_is_in_sight) {
    for (int hidden = 0; hidden <= 1; hidden++) {
        Fight *fight = start_duel(open_ground_def(MODE_BATTLE, 2));
        put_craft(fight, 1, (Vec3){0, 0, -40}, VEC3_FORWARD);
        put_wall(fight, (Vec3){hidden ? 0 : 30, 0, -30}, (Vec3){30, 6, 2});
        ck_assert_int_eq(shots_at_once(fight) == 0, hidden);
    }
}

TEST(a_pilot_holds_its_fire_at_a_target_seen_through_a_door) {
    for (int beyond = 0; beyond <= 1; beyond++) {
        Fight *fight = start_duel(arena_def(MODE_BATTLE, 1, 2));
        const Door *door = &fight->arena->plan.doors.items[0];
        Vec3 centre = arena_door_centre(fight->arena, door);
        Vec3 through = vec3_cross(arena_door_along(fight->arena, door), VEC3_UP);
        put_craft(fight, 0, vec3_add_scaled(centre, through, -12), through);
        put_craft(fight, 1, vec3_add_scaled(centre, through, beyond ? 6 : -1), through);
        ck_assert_int_eq(shots_at_once(fight) == 0, beyond);
    }
}

// The target crosses at 30 m/s, so a missile aimed straight at it would pass 15 m behind.
TEST(a_pilot_leads_its_shot) {
    Fight *fight = start_duel(open_ground_def(MODE_BATTLE, 2));
    Craft *craft = fight->engine->craft;
    fight->fighters[0].pilot.skill.reaction = 0; // No error in its aim, so a miss is the lead's.
    item_give(fight->engine, &craft[0], ITEM_MISSILE);
    put_craft(fight, 1, (Vec3){-15, 0, -32}, VEC3_RIGHT);
    physics_body_set_velocity(fight->engine->world, craft[1].body, (Vec3){30, 0, 0});
    play(fight, 2.5F, (Command){0});
    ck_assert_int_ge(craft[0].tally.hits, 1);
    ck_assert_int_eq(craft[0].tally.hits, craft[0].tally.shots);
    engine_destroy(fight->engine);
}

TEST(a_damaged_pilot_breaks_off_to_repair) {
    Fight *fight = start_duel(open_ground_def(MODE_BATTLE, 2));
    Craft *craft = &fight->engine->craft[0];
    item_give(fight->engine, craft, ITEM_GUN);
    put_craft(fight, 1, (Vec3){0, 0, -50}, VEC3_FORWARD);
    play(fight, 0.5F, (Command){0});
    ck_assert_int_eq(fight->fighters[0].pilot.machine.state, PILOT_ATTACK);
    engine_find(fight->engine, craft->object)->health = 20;
    play(fight, 0.2F, (Command){0});
    ck_assert_int_eq(fight->fighters[0].pilot.machine.state, PILOT_REPAIR);
    play(fight, 12, (Command){0});
    ck_assert_float_gt(craft_hull(fight->engine, craft), 0.6F);
    engine_destroy(fight->engine);
}

static float way_through_the_gap(Fight *fight) {
    return path_length(fight->terrain.query, path_request((Vec3){0, 0, -10}, (Vec3){0, 0, -30}, 1),
                       INFINITY);
}

TEST(a_crate_blocks_a_path_until_it_is_shot_or_pushed) {
    for (int shot = 0; shot <= 1; shot++) {
        MatchDef def = open_ground_def(MODE_BATTLE, 1);
        Fight *fight = start_fight(&def);
        put_craft(fight, 0, VEC3_ZERO, VEC3_FORWARD);
        put_wall(fight, (Vec3){-12, 0, -20}, (Vec3){20, 6, 2});
        put_wall(fight, (Vec3){12, 0, -20}, (Vec3){20, 6, 2});
        crates_add(&fight->crates, (Vec3){0, 0, -20});
        play_tick(fight);
        ck_assert_float_gt(way_through_the_gap(fight), 45);
        item_give(fight->engine, &fight->engine->craft[0], ITEM_GUN);
        play(fight, shot ? 1 : 5, shot ? (Command){.fire = true} : (Command){.thrust = 0.25F});
        ASSERT_NEAR(way_through_the_gap(fight), 20, 0.1);
        engine_destroy(fight->engine);
    }
}

PROPERTY(a_craft_and_a_heavy_can_reach_every_pick_up_over_the_navmesh, 4) {
    MatchDef def = arena_def(MODE_BATTLE, SEED, 1);
    Fight *fight = start_fight(&def);
    Vec3 start = fight->arena->markers[MARKER_GATE].items[0].position;
    for (MarkerKind kind = MARKER_GATE; kind <= MARKER_REPAIR; kind++) {
        for (int i = 0; i < fight->arena->markers[kind].count; i++) {
            NavRequest request = path_request(start, fight->arena->markers[kind].items[i].position,
                                              kind == MARKER_GATE ? 4.3F : 1.8F);
            ASSERT_THAT(isfinite(path_length(fight->terrain.query, request, INFINITY)),
                        "marker %d of kind %d", i, kind);
        }
    }
    engine_destroy(fight->engine);
}

// The physics gives a thread no fewer than MIN_BODIES_PER_THREAD bodies, which a battle alone never
// has. So crates rain on it, until there is work for every thread.
static uint64_t hash_of_battle_on(int threads) {
    enum { CRATES = 3 * MIN_BODIES_PER_THREAD, ROW = 20 };
    MatchDef def = open_ground_def(MODE_BATTLE, 1);
    def.setup = match_default_setup(def.setup.seed, 0, 8);
    def.setup.mode = MODE_BATTLE;
    def.setup.threads = threads;
    Fight *fight = start_fight(&def);
    PhysicsWorld *world = fight->engine->world;
    ck_assert_int_eq(thread_pool_size(world->threads), threads);
    for (int i = 0; i < CRATES; i++) {
        int row = i / ROW;
        Vec3 place = {2 * (float)(i % ROW) - ROW, 1, 2 * (float)row - ROW};
        GameObject *crate = crate_add(fight->engine, (Transform){place, QUAT_IDENTITY});
        physics_body_set_velocity(world, crate->body, vec3_scale(place, -0.3F));
    }
    play(fight, 0.5F, (Command){0});
    ck_assert_int_ge(physics_counts(world).awake_bodies, CRATES);
    play(fight, 0.5F, (Command){0});
    uint64_t hash = engine_state_hash(fight->engine);
    engine_destroy(fight->engine);
    return hash;
}

TEST(the_same_seed_gives_the_same_battle_on_any_number_of_threads) {
    uint64_t alone = hash_of_battle_on(1);
    ck_assert_uint_eq(hash_of_battle_on(2), alone);
    ck_assert_uint_eq(hash_of_battle_on(3), alone);
}

TEST(a_craft_is_rescued_on_request_and_when_it_is_outside_the_walls) {
    MatchDef def = open_ground_def(MODE_BATTLE, 1);
    Fight *fight = start_fight(&def);
    const Craft *craft = &fight->engine->craft[0];
    play(fight, 1, (Command){.rescue = true});
    ck_assert_int_eq(craft->tally.rescues, 1);
    put_craft(fight, 0, (Vec3){200, 0, 0}, VEC3_FORWARD);
    play_tick(fight);
    ck_assert(craft->tally.rescues == 2 &&
              arena_room_at(fight->arena, craft->motion.pose.position) == 0);
    engine_destroy(fight->engine);
}

TEST(an_arena_with_too_few_starts_is_refused) {
    MatchDef def = arena_def(MODE_BATTLE, 1, 9);
    def.arena = (ArenaSize){60, 1};
    Error error;
    ck_assert_ptr_null(match_start(&def, &error));
    ASSERT_CONTAINS(error.message, "too small for 9 craft");
}
