// The levels of difficulty, against what the craft can really do.
#include "game/craft_dynamics.h"
#include "game/ground.h"
#include "game/race/circuit.h"
#include "game/race/driver.h"
#include "level/track/track.h"
#include "support/test.h"

// Holds full lock at a steady speed, and reads a = v w from the turning of the velocity.
static float skid_pad_grip(int variant, float speed) {
    Ground ground = ground_create(variant);
    Craft *craft = ground.craft;
    ground_set_velocity(&ground, craft, (Vec3){0, 0, -speed});
    Vec3 before = VEC3_ZERO;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        before = craft->motion.velocity;
        craft->command.steer = controller_steer_for_acceleration(craft, INFINITY);
        controller_hold_speed(craft, speed, &craft->command);
        engine_step(ground.engine, NULL);
    }
    float grip = vec3_distance(craft->motion.velocity, before) * TICKS_PER_SECOND;
    ground_free(&ground);
    return grip;
}

// The mean deceleration from 15 m/s to 5, where the drag is slight.
static float skid_pad_braking(int variant) {
    Ground ground = ground_create(variant);
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -15});
    ground.craft->command.brake = 1;
    ground_run(&ground, 0.3F);
    float braking = (15 - ground.craft->motion.speed) / 0.3F;
    ground_free(&ground);
    return braking;
}

PROPERTY(the_profile_uses_nine_tenths_of_the_grip_and_braking_on_a_skid_pad, CRAFT_VARIANTS) {
    SpeedLimits limits = craft_speed_limits(tuning_craft(test_tuning(), (int)SEED));
    ASSERT_NEAR(limits.grip / skid_pad_grip((int)SEED, 25), 0.95, 0.05);
    ASSERT_NEAR(limits.grip / skid_pad_grip((int)SEED, 50), 0.95, 0.05);
    ASSERT_NEAR(limits.braking / skid_pad_braking((int)SEED), 0.95, 0.05);
}

PROPERTY(an_expert_laps_within_3_per_cent_of_the_profile_with_no_boost, CRAFT_VARIANTS) {
    MatchSetup setup = circuit_setup(1, PILOT_OPPONENT);
    setup.laps = 2;
    setup.entrants[0].variant = (int)SEED;
    Circuit circuit = circuit_start("aurora", &setup);
    circuit.craft[0].spec.boost_thrust = 0;
    circuit_finish(&circuit);
    float ideal = race_ideal_lap_time(circuit.track, &circuit.craft[0].spec);
    ASSERT_NEAR(circuit.race->racers[0].lap_times[1] / ideal, 1, 0.03);
    ck_assert_int_eq(circuit.craft[0].tally.wall_hits, 0);
    circuit_free(&circuit);
}

// A first-timer has only keys, acts on a glance five times a second, aims at the middle of the
// road, never boosts, and brakes only when the nose is already far from where it should be.
static Command first_timer(const Circuit *circuit) {
    const CraftMotion *motion = &circuit->craft[0].motion;
    float along = circuit->race->racers[0].place.along + 15 + 0.6F * motion->speed;
    Vec3 aim = track_pose_at(circuit->track, circuit_place(circuit, along, 0)).position;
    float off_nose = vec3_dot(vec3_unit(vec3_sub(aim, motion->pose.position)), motion->right);
    bool panics = fabsf(off_nose) > 0.4F && motion->speed > 30;
    return (Command){.thrust = !panics,
                     .brake = panics,
                     .steer = fabsf(off_nose) > 0.08F ? sign_of(off_nose) : 0};
}

TEST(easy_opponents_lose_to_a_first_timer_who_scrapes_the_walls) {
    MatchSetup setup = match_default_setup(2, 1, 7);
    setup.difficulty = DIFFICULTY_EASY;
    setup.items = false;
    Circuit circuit = circuit_start("aurora", &setup);
    while (!circuit.race->racers[0].finished) {
        ck_assert(circuit.race->engine->phase != PHASE_OVER);
        circuit.commands[0] = first_timer(&circuit);
        circuit_run(&circuit, 0.2F);
    }
    ck_assert_int_ge(circuit.craft[0].tally.wall_hits, 3);
    ck_assert_int_eq(circuit.race->standings.places[0], 1);
    circuit_free(&circuit);
}

TEST(each_level_is_faster_than_the_one_below) {
    double slower = INFINITY;
    for (Difficulty level = DIFFICULTY_EASY; level < DIFFICULTIES; level++) {
        MatchSetup setup = circuit_setup(1, PILOT_OPPONENT);
        setup.difficulty = level;
        Circuit circuit = circuit_start(NULL, &setup);
        circuit_finish(&circuit);
        ck_assert_double_lt(circuit.race->racers[0].finish_time, slower);
        slower = circuit.race->racers[0].finish_time;
        circuit_free(&circuit);
    }
}

TEST(adaptation_is_slow_and_bounded) {
    Adaptation adaptation = {0};
    for (int second = 0; second < 300; second++) {
        float before = adaptation.shift;
        adaptation_learn(&adaptation, second < 100 ? 1 : 0.2F, 0.7F);
        ASSERT_NEAR(adaptation.shift, before, SHIFT_RATE + 1e-6);
        ASSERT_THAT(second != 99 || adaptation.shift == MAX_SHIFT, "it did not rise to the bound");
    }
    ASSERT_NEAR(adaptation.shift, -MAX_SHIFT, 0);
}

// The opponent's throttle after 20 s against a player who never leaves the grid.
static float throttle_against_idler(Difficulty level, bool adaptive) {
    MatchSetup setup = match_default_setup(1, 1, 1);
    setup.difficulty = level;
    setup.adaptive = adaptive;
    setup.items = false;
    Circuit circuit = circuit_start(NULL, &setup);
    float before = circuit.race->drivers.list[1].skill.throttle;
    circuit_run(&circuit, 20);
    float change = circuit.race->drivers.list[1].skill.throttle - before;
    ck_assert_mem_eq(&circuit.craft[1].spec, tuning_craft(test_tuning(), setup.entrants[1].variant),
                     sizeof(CraftSpec));
    circuit_free(&circuit);
    return change;
}

TEST(opponents_ease_off_for_a_slow_player_unless_expert_or_told_not_to) {
    ck_assert_float_lt(throttle_against_idler(DIFFICULTY_NORMAL, true), -0.02F);
    ASSERT_NEAR(throttle_against_idler(DIFFICULTY_NORMAL, false), 0, 0);
    ASSERT_NEAR(throttle_against_idler(DIFFICULTY_EXPERT, true), 0, 0);
}

// Two opponents are far apart, on either side of a slow player. A rubber band would slow the one
// ahead and hurry the one behind.
TEST(adaptation_moves_the_leader_and_the_last_alike_and_so_does_not_bunch_them) {
    MatchSetup setup = match_default_setup(1, 1, 2);
    setup.items = false;
    Circuit circuit = circuit_start(NULL, &setup);
    Driver *drivers = circuit.race->drivers.list;
    drivers[1].talent = drivers[2].talent = 0;
    circuit_put(&circuit, 0, circuit_place(&circuit, 1000, 7), 0, 0);
    circuit_put(&circuit, 1, circuit_place(&circuit, 1100, 0), 0, 0);
    circuit_run(&circuit, 15);
    ck_assert_float_lt(circuit.race->adaptation.shift, -0.05F);
    ASSERT_NEAR(drivers[1].skill.throttle, drivers[2].skill.throttle, 0.002);
    ASSERT_NEAR(drivers[1].skill.grip_use, drivers[2].skill.grip_use, 0.003);
    circuit_free(&circuit);
}
