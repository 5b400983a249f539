#include "game/arena/proving_ground.h"

static Enemy *enemy_of(Survival *survival, int number) {
    return &survival->enemies.all.items[number];
}

// It stays where it is put until it has seen or heard something.
static Survival *start_with_no_waypoints(void) {
    Survival *survival = start_open_survival();
    survival->fight.terrain.waypoints.count = 0;
    return survival;
}

TEST(a_drone_wanders_between_waypoints_that_it_can_see) {
    MatchDef def = arena_def(MODE_SURVIVAL, 1, 1);
    def.tuning.enemies[ENEMY_DRONE].sight_range = 1;
    Survival *survival = (Survival *)start_fight(&def);
    Fight *fight = &survival->fight;
    Vec3 start = fight_start_pose(
                     fight, fight_free_start(fight, &fight->engine->craft[0].motion.pose.position))
                     .position;
    const Enemy *drone = enemy_of(survival, put_enemy(survival, ENEMY_DRONE, start, VEC3_FORWARD));
    int reached = 0;
    for (int tick = 0; tick < 40 * TICKS_PER_SECOND; tick++) {
        int before = drone->waypoint;
        play_tick(fight);
        if (drone->waypoint != before && drone->waypoint >= 0) {
            Vec3 next = vec3_add(fight->terrain.waypoints.items[drone->waypoint], VEC3_UP);
            ck_assert(!engine_line_is_blocked(fight->engine, drone->position, next, LAYER_WALL));
        }
        reached += before >= 0 && drone->waypoint != before &&
                   distance_in_plan(drone->position, fight->terrain.waypoints.items[before]) < 5;
    }
    ck_assert_int_ge(reached, 3);
    engine_destroy(fight->engine);
}

TEST(a_drone_chases_on_sight_and_not_through_a_wall) {
    Survival *survival = start_with_no_waypoints();
    put_wall(&survival->fight, (Vec3){0, 0, 20}, (Vec3){20, 6, 2});
    put_enemy(survival, ENEMY_DRONE, (Vec3){0, 0, -50}, VEC3_BACKWARD);
    put_enemy(survival, ENEMY_DRONE, (Vec3){0, 0, 50}, VEC3_FORWARD);
    play(&survival->fight, 3, (Command){0});
    ck_assert_float_lt(vec3_length(enemy_of(survival, 0)->position), 25);
    ASSERT_NEAR(enemy_of(survival, 1)->position.z, 50, 0.5);
    engine_destroy(survival->fight.engine);
}

TEST(a_drone_goes_round_a_wall_to_a_sound_that_a_heavy_does_not_hear) {
    Survival *survival = start_with_no_waypoints();
    put_wall(&survival->fight, (Vec3){0, 0, 20}, (Vec3){30, 6, 2});
    put_enemy(survival, ENEMY_DRONE, (Vec3){8, 0, 50}, VEC3_BACKWARD);
    put_enemy(survival, ENEMY_HEAVY, (Vec3){-8, 0, 50}, VEC3_BACKWARD);
    play(&survival->fight, 0.3F, (Command){.fire = true});
    ck_assert_int_eq(enemy_of(survival, 0)->machine.state, ENEMY_INVESTIGATE);
    play(&survival->fight, 5, (Command){0});
    ck_assert_float_lt(enemy_of(survival, 0)->position.z, 20);
    ck_assert_int_eq(enemy_of(survival, 1)->memory.count, 0);
    engine_destroy(survival->fight.engine);
}

TEST(a_drone_goes_to_where_a_shot_came_from) {
    Survival *survival = start_with_no_waypoints();
    put_wall(&survival->fight, (Vec3){0, 0, 10}, (Vec3){110, 6, 2});
    put_enemy(survival, ENEMY_DRONE, (Vec3){-20, 0, 30}, VEC3_BACKWARD);
    shoot_enemy(survival, 0, 1, (Vec3){20, 1, 30});
    play(&survival->fight, 4, (Command){0});
    ck_assert_float_lt(distance_in_plan(enemy_of(survival, 0)->position, (Vec3){20, 0, 30}), 5);
    engine_destroy(survival->fight.engine);
}

TEST(a_wind_up_ends_in_a_shot_though_the_drone_is_hit_and_its_quarry_gone) {
    Survival *survival = start_with_no_waypoints();
    Fight *fight = &survival->fight;
    const Enemy *drone =
        enemy_of(survival, put_enemy(survival, ENEMY_DRONE, (Vec3){0, 0, -20}, VEC3_BACKWARD));
    while (drone->machine.state != ENEMY_WIND_UP && fight->engine->tick < 240) {
        play_tick(fight);
    }
    put_craft(fight, 0, (Vec3){0, 0, 120}, VEC3_FORWARD);
    shoot_enemy(survival, 0, 1, (Vec3){50, 1, 0});
    play(fight, survival->enemies.specs[ENEMY_DRONE].wind_up - 0.2F, (Command){0});
    ck_assert_int_eq(count_objects(fight, OBJECT_PROJECTILE), 0);
    play(fight, 0.3F, (Command){0});
    ck_assert_int_eq(count_objects(fight, OBJECT_PROJECTILE), 1);
    engine_destroy(fight->engine);
}

static void check_pieces(const Fight *fight, Vec3 death, float reach, float *fastest_spin) {
    Vec3 core = position_of(fight, engine_next(fight->engine, NULL));
    FOR_EACH_OBJECT(piece, fight->engine) {
        if (piece->kind == OBJECT_DEBRIS) {
            Vec3 position = position_of(fight, piece);
            core = piece->variant & MARK_WING ? core : position;
            ASSERT_THAT(position.y > 0 && vec3_distance(position, death) < 15,
                        "a piece is at %g %g %g", position.x, position.y, position.z);
            ASSERT_THAT(vec3_distance(position, core) < reach, "a joint has come apart");
            *fastest_spin = max_float(
                *fastest_spin, vec3_length(physics_body_spin(fight->engine->world, piece->body)));
        }
    }
}

// Each kind in turn, the drone at full speed toward a wall.
PROPERTY(a_dead_enemy_falls_into_jointed_pieces_that_neither_fly_off_nor_sink, 6) {
    Survival *survival = start_with_no_waypoints();
    Fight *fight = &survival->fight;
    EnemyKind kind = (EnemyKind)(SEED % ENEMY_KINDS);
    fight->engine->random = random_seeded(SEED);
    put_wall(fight, (Vec3){36, 0, 30}, (Vec3){2, 6, 30});
    put_enemy(survival, kind, (Vec3){30, 0, 30}, VEC3_RIGHT);
    enemy_of(survival, 0)->velocity = (Vec3){40, -5, 0};
    shoot_enemy(survival, 0, 1e4F, VEC3_ZERO);
    float fastest_spin = 0;
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        play_tick(fight);
        check_pieces(fight, (Vec3){30, 0, 30}, 0.72F * survival->enemies.specs[kind].radius,
                     &fastest_spin);
    }
    ck_assert_float_gt(fastest_spin, 1);
    ck_assert_int_eq(count_objects(fight, OBJECT_DEBRIS), 3);
    ck_assert_int_eq(physics_counts(fight->engine->world).joints, 2);
    play(fight, DEBRIS_LIFETIME - 3.9F, (Command){0});
    ck_assert_int_eq(count_objects(fight, OBJECT_DEBRIS) + count_objects(fight, OBJECT_ENEMY), 0);
    engine_destroy(fight->engine);
}

// A leader and five followers, behind a wall from the craft.
static Survival *start_with_a_pack(void) {
    Survival *survival = start_with_no_waypoints();
    put_wall(&survival->fight, (Vec3){0, 0, 10}, (Vec3){200, 6, 2});
    enemies_add(&survival->enemies, ENEMY_DRONE, (Vec3){-40, 0, 35}, true);
    for (int i = 0; i < PACK_MAX_FOLLOWERS; i++) {
        put_enemy(survival, ENEMY_DRONE, (Vec3){-45, 0, 25 + 5 * (float)i}, VEC3_RIGHT);
    }
    return survival;
}

TEST(followers_keep_with_their_leader_until_they_are_hit_or_see_the_player) {
    Survival *survival = start_with_a_pack();
    shoot_enemy(survival, 0, 1, (Vec3){30, 1, 35});
    play(&survival->fight, 6, (Command){0});
    for (int i = 0; i <= PACK_MAX_FOLLOWERS; i++) {
        ck_assert_float_lt(distance_in_plan(enemy_of(survival, i)->position, (Vec3){30, 0, 35}),
                           20);
    }
    shoot_enemy(survival, 1, 1, (Vec3){-40, 1, 35});
    play(&survival->fight, 0.5F, (Command){0});
    ck_assert_int_eq(pack_follower_count(&survival->enemies.packs, 0), 4);
    put_craft(&survival->fight, 0, (Vec3){45, 0, 35}, VEC3_FORWARD);
    play(&survival->fight, 4, (Command){0});
    ck_assert_int_eq(pack_follower_count(&survival->enemies.packs, 0), 0);
    engine_destroy(survival->fight.engine);
}

TEST(a_follower_takes_over_from_a_dead_leader) {
    Survival *survival = start_with_a_pack();
    shoot_enemy(survival, 0, 1e4F, VEC3_ZERO);
    play(&survival->fight, 0.5F, (Command){0});
    ck_assert_int_eq(pack_follower_count(&survival->enemies.packs, 1), 4);
    ck_assert_int_eq(survival->fight.engine->craft[0].tally.kills, 1);
    engine_destroy(survival->fight.engine);
}

TEST(a_file_of_drones_shares_its_paths_and_spreads_all_round_the_player) {
    Survival *survival = start_with_no_waypoints();
    survival->fight.engine->craft[0].shield_time = INFINITY;
    put_wall(&survival->fight, (Vec3){0, 0, 30}, (Vec3){30, 6, 2});
    for (int i = 0; i < 12; i++) {
        put_enemy(survival, ENEMY_DRONE, (Vec3){0, 0, 36 + 2.5F * (float)i}, VEC3_FORWARD);
    }
    play(&survival->fight, 0.1F, (Command){.fire = true});
    play(&survival->fight, 14, (Command){0});
    ck_assert_int_gt(survival->enemies.horde.reuses, 2 * survival->enemies.horde.searches);
    int in_quarter[4] = {0};
    for (int i = 0; i < 12; i++) {
        Vec3 offset = vec3_sub(enemy_of(survival, i)->position,
                               survival->fight.engine->craft[0].motion.pose.position);
        in_quarter[2 * (offset.x > 0) + (offset.z > 0)]++;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        ck_assert_int_ge(in_quarter[quarter], 2);
    }
    engine_destroy(survival->fight.engine);
}

TEST(a_heavy_works_alone_and_sees_further_and_wider_than_a_drone) {
    const Vec3 places[] = {{0, 0, -90}, {50, 0, 0}}; // Far ahead of them, and abeam.
    for (int i = 0; i < 2 * COUNT_OF(places); i++) {
        Survival *survival = start_with_no_waypoints();
        enemies_add(&survival->enemies, ENEMY_DRONE, (Vec3){0, 0, 100}, true);
        put_craft(&survival->fight, 0, vec3_scale(places[i / 2], 0.5F), VEC3_FORWARD);
        bool heavy = i % 2 == 0;
        put_enemy(survival, heavy ? ENEMY_HEAVY : ENEMY_DRONE, vec3_scale(places[i / 2], -0.5F),
                  VEC3_FORWARD);
        play(&survival->fight, 0.1F, (Command){0});
        ck_assert_int_eq(enemy_of(survival, 1)->memory.count, heavy);
        ck_assert_int_eq(survival->enemies.packs.items[1].role,
                         heavy ? PACK_OUTSIDER : PACK_FOLLOWER);
        engine_destroy(survival->fight.engine);
    }
}

TEST(a_heavy_goes_the_long_way_round_a_narrow_door_that_a_drone_takes) {
    const float door = ARENA_CELL_SIZE * (NARROW_DOOR + 1) - ARENA_WALL_THICKNESS;
    for (int heavy = 0; heavy <= 1; heavy++) {
        Survival *survival = start_with_no_waypoints();
        put_craft(&survival->fight, 0, (Vec3){0, 0, -140}, VEC3_FORWARD);
        put_wall(&survival->fight, (Vec3){-15 - door / 2, 0, 0}, (Vec3){30, 6, 2.5F});
        put_wall(&survival->fight, (Vec3){15 + door / 2, 0, 0}, (Vec3){30, 6, 2.5F});
        const Enemy *enemy =
            enemy_of(survival, put_enemy(survival, heavy ? ENEMY_HEAVY : ENEMY_DRONE,
                                         (Vec3){10, 0, 12}, VEC3_BACKWARD));
        survival->enemies.senses[enemy->kind].sight_range = 1;
        shoot_enemy(survival, 0, 1, (Vec3){10, 1, -12});
        while (enemy->position.z > 0 && survival->fight.engine->tick < 10 * TICKS_PER_SECOND) {
            play_tick(&survival->fight);
        }
        ck_assert_float_le(enemy->position.z, 0);
        ck_assert_int_eq(fabsf(enemy->position.x) > 30, heavy);
        engine_destroy(survival->fight.engine);
    }
}
