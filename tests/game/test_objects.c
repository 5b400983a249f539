// The things on the track, and the items.
#include "game/ground.h"
#include "game/items.h"
#include "support/test.h"

static void fire_once(Ground *ground, ItemKind kind) {
    item_give(ground->engine, ground->craft, kind);
    ground->craft->command.fire = true;
    engine_step(ground->engine, NULL);
    ground->craft->command.fire = false;
}

static float health_of(const Ground *ground, const Craft *craft) {
    return craft_hull(ground->engine, craft) * craft->spec.hull;
}

TEST(a_bumper_throws_back_even_a_slow_craft) {
    Ground ground = ground_create(0);
    bumper_add(ground.engine, on_ground(0, -4));
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -4});
    ck_assert_int_eq(ground_run_counting(&ground, 0.5F, EVENT_BUMPED), 1);
    ck_assert_float_gt(ground.craft->motion.velocity.z, 10);
    ground_free(&ground);
}

TEST(a_pad_pushes_along_the_track_and_not_along_the_nose) {
    Ground ground = ground_create(0);
    Transform facing_x = {VEC3_ZERO, quat_from_axis_angle(VEC3_UP, -PI / 2)};
    boost_pad_add(ground.engine, facing_x);
    ck_assert_int_eq(ground_run_counting(&ground, 0.1F, EVENT_BOOSTED), 1);
    ck_assert_float_gt(ground.craft->motion.velocity.x, 2);
    ASSERT_NEAR(ground.craft->motion.velocity.z, 0, 0.01);
    ground_free(&ground);
}

PROPERTY(one_shot_destroys_a_crate, 2) {
    Ground ground = ground_create(0);
    Handle crate = crate_add(ground.engine, on_ground(0, -40))->id;
    fire_once(&ground, SEED == 0 ? ITEM_GUN : ITEM_MISSILE);
    ck_assert_int_eq(ground_run_counting(&ground, 1, EVENT_CRATE_BROKEN), 1);
    ck_assert_ptr_null(engine_find(ground.engine, crate));
    ground_free(&ground);
}

TEST(a_nudged_crate_moves_and_wears) {
    Ground ground = ground_create(0);
    const GameObject *crate = crate_add(ground.engine, on_ground(0, -5));
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -8});
    ck_assert_int_eq(ground_run_counting(&ground, 1, EVENT_CRATE_BROKEN), 0);
    ck_assert_float_lt(physics_body_pose(ground.engine->world, crate->body).position.z, -7);
    ck_assert_float_lt(crate->health, crate->full_health);
    ground_free(&ground);
}

TEST(a_gun_leads_a_crossing_target_and_the_hit_is_counted) {
    Ground ground = ground_create(0);
    Transform crossing = {{-4, 0, -60}, quat_from_axis_angle(VEC3_UP, -PI / 2)};
    Craft *target = craft_add(ground.engine, 0, crossing);
    ground_set_velocity(&ground, target, (Vec3){25, 0, 0});
    fire_once(&ground, ITEM_GUN);
    ck_assert_int_eq(ground_run_counting(&ground, 1, EVENT_HIT), 1);
    ASSERT_NEAR(health_of(&ground, target),
                target->spec.hull - test_tuning()->items[ITEM_GUN].damage, 1e-3);
    ck_assert_int_eq(ground.craft->tally.shots, 1);
    ck_assert_int_eq(ground.craft->tally.hits, 1);
    ground_free(&ground);
}

TEST(a_held_trigger_fires_at_the_reload_rate_until_the_gun_is_empty) {
    Ground ground = ground_create(0);
    const ItemSpec *gun = &test_tuning()->items[ITEM_GUN];
    item_give(ground.engine, ground.craft, ITEM_GUN);
    ground.craft->command.fire = true;
    ASSERT_NEAR(ground_run_counting(&ground, 1, EVENT_ITEM_USED), 1 / gun->reload, 1);
    ground_run(&ground, 5);
    ck_assert_int_eq(ground.craft->tally.shots, gun->uses);
    ck_assert_int_eq(ground.craft->item.kind, ITEM_NONE);
    ground_free(&ground);
}

TEST(a_mine_spares_its_owner_and_hurts_the_next_craft) {
    Ground ground = ground_create(0);
    Craft *follower = craft_add(ground.engine, 0, on_ground(0, 40));
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -30});
    ground_set_velocity(&ground, follower, (Vec3){0, 0, -30});
    fire_once(&ground, ITEM_MINE);
    ck_assert_int_eq(ground_run_counting(&ground, 2, EVENT_EXPLOSION), 1);
    ASSERT_NEAR(craft_hull(ground.engine, ground.craft), 1, 0);
    ASSERT_NEAR(health_of(&ground, follower),
                follower->spec.hull - test_tuning()->items[ITEM_MINE].damage, 1e-3);
    ground_free(&ground);
}

TEST(a_shield_stops_a_missile) {
    Ground ground = ground_create(0);
    Craft *target = craft_add(ground.engine, 0, on_ground(0, -40));
    item_give(ground.engine, target, ITEM_SHIELD);
    target->command.fire = true;
    fire_once(&ground, ITEM_MISSILE);
    ck_assert_int_eq(ground_run_counting(&ground, 1, EVENT_EXPLOSION), 1);
    ASSERT_NEAR(craft_hull(ground.engine, target), 1, 0);
    ground_free(&ground);
}

TEST(a_turbo_adds_thrust_and_a_repair_adds_hull) {
    Ground ground = ground_create(0);
    const CraftSpec *spec = &ground.craft->spec;
    fire_once(&ground, ITEM_TURBO);
    ground_run(&ground, 0.25F);
    float push = test_tuning()->items[ITEM_TURBO].thrust_gain * spec->thrust / spec->mass;
    ASSERT_NEAR(ground.craft->motion.speed, 0.25 * (push - spec->skirt_friction * 9.81), 0.05);
    ground_run(&ground, 1);
    engine_find(ground.engine, ground.craft->object)->health = spec->hull / 4;
    fire_once(&ground, ITEM_REPAIR);
    ASSERT_NEAR(craft_hull(ground.engine, ground.craft),
                0.25 + test_tuning()->items[ITEM_REPAIR].mending, 1e-5);
    ground_free(&ground);
}

TEST(a_wreck_coasts_and_revives_where_it_stopped) {
    Ground ground = ground_create(0);
    Craft *target = craft_add(ground.engine, 0, on_ground(0, -20));
    engine_find(ground.engine, target->object)->health = 1;
    ground_set_velocity(&ground, target, (Vec3){0, 0, -50});
    target->command.thrust = 1;
    fire_once(&ground, ITEM_GUN);
    ck_assert_int_eq(ground_run_counting(&ground, 0.5F, EVENT_WRECKED), 1);
    Vec3 last_place = VEC3_ZERO;
    while (target->wrecked) {
        last_place = target->motion.pose.position;
        engine_step(ground.engine, NULL);
    }
    ck_assert_float_lt(target->motion.speed, 1);
    ASSERT_VEC3_NEAR(target->motion.pose.position, last_place, 0.02F);
    ASSERT_NEAR(craft_hull(ground.engine, target), 1, 0);
    ck_assert(target->tally.rescues == 0 && target->tally.deaths == 1);
    ck_assert_int_eq(ground.craft->tally.kills, 1);
    ground_free(&ground);
}

TEST(a_pick_up_gives_once_and_then_comes_back) {
    Ground ground = ground_create(0);
    const GameObject *pick_up = pick_up_add(ground.engine, on_ground(0, -10), ITEM_MINE);
    Craft *second = craft_add(ground.engine, 0, on_ground(0, 10));
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -20});
    ground_set_velocity(&ground, second, (Vec3){0, 0, -20});
    ck_assert_int_eq(ground_run_counting(&ground, 2, EVENT_PICKED_UP), 1);
    ck_assert(ground.craft->item.kind == ITEM_MINE && second->item.kind == ITEM_NONE);
    ground_run(&ground, PICK_UP_ABSENCE);
    ASSERT_NEAR(pick_up->rest_time, 0, 0);
    ground_free(&ground);
}

TEST(items_are_drawn_by_the_weights_of_their_rows) {
    enum { DRAWS = 20000 };
    const Tuning *tuning = test_tuning();
    Random random = random_seeded(1);
    int counts[ITEM_KINDS] = {0};
    float total = 0;
    for (int i = 0; i < DRAWS; i++) {
        counts[item_draw(tuning, 1, &random)]++;
    }
    for (int kind = ITEM_GUN; kind < ITEM_KINDS; kind++) {
        total += tuning->items[kind].weight_last;
    }
    for (int kind = ITEM_GUN; kind < ITEM_KINDS; kind++) {
        ASSERT_NEAR((double)counts[kind] / DRAWS, tuning->items[kind].weight_last / total, 0.015);
    }
}

TEST(a_restored_engine_goes_on_bit_for_bit) {
    Ground ground = ground_create(0);
    crate_add(ground.engine, on_ground(0, -70));
    item_give(ground.engine, ground.craft, ITEM_GUN);
    ground.craft->command = (Command){.thrust = 1, .steer = 0.01F, .fire = true};
    ground_run(&ground, 0.3F);
    EngineSnapshot snapshot = {0};
    engine_save(ground.engine, &snapshot);
    ground_run(&ground, 2);
    uint64_t first = engine_state_hash(ground.engine);
    engine_restore(ground.engine, &snapshot);
    ck_assert(engine_state_hash(ground.engine) != first);
    ground_run(&ground, 2);
    ck_assert(engine_state_hash(ground.engine) == first);
    engine_snapshot_free(&snapshot);
    ground_free(&ground);
}
