#include "game/arena/proving_ground.h"
#include "game/items.h"
#include "game/objects.h"
#include "io/tuning_file.h"

static Survival *start_waves(const MatchDef *def) {
    Survival *survival = (Survival *)start_fight(def);
    survival->waves.time_left = 0;
    return survival;
}

static int wave_reached(uint64_t seed, Pilot pilot, int last_wave) {
    MatchDef def = arena_def(MODE_SURVIVAL, seed, 1);
    def.setup.entrants[0].pilot = pilot;
    Survival *survival = start_waves(&def);
    while (survival->fight.engine->phase != PHASE_OVER && survival->waves.number < last_wave) {
        play_tick(&survival->fight);
    }
    int wave = survival->waves.number;
    engine_destroy(survival->fight.engine);
    return wave;
}

TEST(the_autopilot_reaches_the_third_wave_on_most_seeds_and_an_idle_player_never) {
    int reached = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        reached += wave_reached(seed, PILOT_AUTOPILOT, 3) == 3;
        ck_assert_int_le(wave_reached(seed, PILOT_OUTSIDE, 3), 2);
    }
    ck_assert_int_ge(reached, 2);
}

TEST(shooting_a_drone_down_scores_its_points) {
    Survival *survival = start_open_survival();
    put_enemy(survival, ENEMY_DRONE, (Vec3){0, 0, -20}, VEC3_BACKWARD);
    play(&survival->fight, 2, (Command){.fire = true});
    ck_assert_int_eq(survival->score, survival->enemies.specs[ENEMY_DRONE].score);
    engine_destroy(survival->fight.engine);
}

TEST(beating_a_wave_scores_and_brings_a_larger_one) {
    MatchDef def = arena_def(MODE_SURVIVAL, 1, 1);
    Survival *survival = start_waves(&def);
    play(&survival->fight, 5, (Command){0});
    int first = waves_enemies_left(survival);
    for (int i = 0; i < first; i++) {
        shoot_enemy(survival, i, 1e4F, VEC3_ZERO);
    }
    play(&survival->fight, 6.1F, (Command){0});
    ck_assert_int_eq(survival->waves.number, 2);
    ck_assert_int_eq(survival->score, 250);
    ck_assert_int_gt(waves_enemies_left(survival), first);
    engine_destroy(survival->fight.engine);
}

TEST(the_tables_caps_hold_heavies_come_first_and_every_fifth_drone_leads) {
    MatchDef def = arena_def(MODE_SURVIVAL, 1, 1);
    Survival *survival = (Survival *)start_fight(&def);
    Enemies *enemies = &survival->enemies;
    survival->fight.engine->craft[0].shield_time = INFINITY;
    enemies->spawner.interval = 0.1F;
    enemies->spawner.kinds[ENEMY_DRONE].owed = enemies->spawner.kinds[ENEMY_HEAVY].owed = 99;
    play(&survival->fight, 12, (Command){0});
    ck_assert_int_eq(enemies->all.count, 55);
    for (int i = 0; i < enemies->all.count; i++) {
        ck_assert_int_eq(enemies->all.items[i].kind, i < 5 ? ENEMY_HEAVY : ENEMY_DRONE);
        ck_assert_int_eq(enemies->packs.items[i].role == PACK_LEADER, i >= 5 && i % 5 == 0);
    }
    engine_destroy(survival->fight.engine);
}

TEST(while_the_player_sits_on_the_only_gate_the_spawner_waits) {
    MatchDef def = open_ground_def(MODE_SURVIVAL, 1);
    Survival *survival = start_waves(&def);
    Vec3 gate = survival->fight.arena->markers[MARKER_GATE].items[0].position;
    put_craft(&survival->fight, 0, gate, VEC3_FORWARD);
    play(&survival->fight, 2, (Command){0});
    ck_assert_int_eq(count_objects(&survival->fight, OBJECT_ENEMY), 0);
    put_craft(&survival->fight, 0, vec3_limit(gate, 50), VEC3_FORWARD);
    play(&survival->fight, 2, (Command){0});
    ck_assert_int_gt(count_objects(&survival->fight, OBJECT_ENEMY), 0);
    engine_destroy(survival->fight.engine);
}

static GameObject *object_at(const Fight *fight, Vec3 place) {
    PhysicsBody body;
    bool found = physics_overlap_sphere(fight->engine->world, place, 0.1F,
                                        physics_filter_defaults(), &body, 1);
    return found ? engine_owner_of_body(fight->engine, body) : NULL;
}

TEST(distant_crates_and_enemies_go_to_the_stash_and_return_as_they_were_left) {
    Survival *survival = start_open_survival();
    Fight *fight = &survival->fight;
    fight->terrain.waypoints.count = 0;
    fight->arena->markers[MARKER_HAZARD].count = 0;
    survival->enemies.senses[ENEMY_DRONE].sight_range = 1;

    crates_add(&fight->crates, (Vec3){40, 0, 30});
    put_enemy(survival, ENEMY_DRONE, (Vec3){30, 0, 40}, VEC3_RIGHT);
    const Enemy *drone = &survival->enemies.all.items[0];
    play(fight, 0.5F, (Command){0});
    GameObject *crate = object_at(fight, (Vec3){40, 1, 30});
    physics_body_set_velocity(fight->engine->world, crate->body, (Vec3){5, 0, 0});
    crate->health = 1.5F;
    engine_find(fight->engine, drone->object)->health = 3;
    play(fight, 2, (Command){0});
    Vec3 left_at = position_of(fight, crate);

    put_craft(fight, 0, (Vec3){-140, 0, -140}, VEC3_FORWARD);
    play(fight, 0.5F, (Command){0});
    ck_assert_int_eq(count_objects(fight, OBJECT_ENEMY), 0);
    ck_assert_ptr_null(object_at(fight, left_at));
    put_craft(fight, 0, VEC3_ZERO, VEC3_FORWARD);
    play(fight, 0.5F, (Command){0});
    crate = object_at(fight, left_at);
    ASSERT_VEC3_NEAR(position_of(fight, crate), left_at, 1e-3F);
    ck_assert_float_eq(crate->health, 1.5F);
    ck_assert_float_eq(engine_find(fight->engine, drone->object)->health, 3);
    ASSERT_NEAR(distance_in_plan(drone->position, (Vec3){30, 0, 40}), 0, 0.01);
    engine_destroy(fight->engine);
}

TEST(a_wrecked_partner_returns_with_the_next_wave_and_the_last_wreck_ends_the_match) {
    MatchDef def = open_ground_def(MODE_SURVIVAL, 2);
    Survival *survival = (Survival *)start_fight(&def);
    GameEngine *engine = survival->fight.engine;
    Damage fatal = damage_by_nobody(1e4F, VEC3_ZERO);
    damage_deal(engine, engine_find(engine, engine->craft[0].object), &fatal);
    survival->waves.time_left = 1;
    play(&survival->fight, 4.5F, (Command){0});
    ck_assert(survival->fight.engine->phase == PHASE_RUNNING && !engine->craft[0].wrecked);
    for (int i = 0; i < 2; i++) {
        damage_deal(engine, engine_find(engine, engine->craft[i].object), &fatal);
    }
    play_tick(&survival->fight);
    ck_assert_int_eq(survival->fight.engine->phase, PHASE_OVER);
    engine_destroy(survival->fight.engine);
}

TEST(every_overlay_of_the_arena_draws_something) {
    MatchDef def = arena_def(MODE_SURVIVAL, 1, 1);
    Survival *survival = start_waves(&def);
    survival->fight.engine->setup.entrants[0].pilot = PILOT_AUTOPILOT;
    play(&survival->fight, 2, (Command){0});
    DebugLines lines = {0};
    for (int bit = 0; OVERLAY_NAMES[bit] != NULL; bit++) {
        lines.count = 0;
        engine_debug_lines(survival->fight.engine, 1U << bit, &lines);
        ASSERT_THAT(lines.count > 0 || 1U << bit == OVERLAY_CONTACTS, "%s is empty",
                    OVERLAY_NAMES[bit]);
    }
    ARRAY_FREE(&lines);
    engine_destroy(survival->fight.engine);
}

TEST(a_wrong_cell_in_the_enemy_table_is_refused_by_file_line_and_column) {
    ByteArray bytes = {0};
    Error error;
    ck_assert(file_read(&bytes, "models/tables/enemies.csv", 1 << 16, &error));
    ARRAY_PUSH(&bytes, 0);
    char *cap = strstr((char *)bytes.items, "drone,50") + strlen("drone,");
    cap[1] = 'O';
    Text text;
    Tuning tuning = {0};
    ck_assert(text_from_bytes(&text, "enemies.csv", bytes.items, (size_t)bytes.count - 1, &error));
    ck_assert(!tuning_read_table(&tuning, TABLE_ENEMIES, &text, &error));
    ASSERT_CONTAINS(error.message, "enemies.csv:5:");
    ASSERT_CONTAINS(error.message, "cap");
    text_free(&text);
    ARRAY_FREE(&bytes);
}
