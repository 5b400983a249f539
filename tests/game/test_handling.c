// What makes driving a skill: walls, drifts, side shifts, the cost of boost, and speed classes.
#include "game/clock.h"
#include "game/craft_dynamics.h"
#include "game/ground.h"
#include "support/test.h"

// A craft under the rules of a race, with no boost stored, going along -z.
static Ground racing_ground(int variant, float speed) {
    Ground ground = ground_create(variant);
    ground.craft->racing = true;
    ground.craft->boost_energy = 0;
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -speed});
    return ground;
}

// rad to the right of -z
static float bearing(Vec3 direction) {
    return atan2f(direction.x, -direction.z);
}

// ---- Walls

typedef struct WallHit {
    float speed_kept; // Against the same craft with no wall.
    float hull;
    float nose_degrees;
    int crashes;
    bool wrecked;
} WallHit;

// A third of a second after a craft meets a wall at this angle and speed, with no steering.
static WallHit hit_wall(int variant, float degrees, float speed, bool racing) {
    WallHit hit = {0};
    float free_speed = 0;
    float angle = to_radians(degrees);
    for (int walled = 0; walled < 2; walled++) {
        Ground ground = ground_create(variant);
        Craft *craft = ground.craft;
        craft->racing = racing;
        craft_place(ground.engine, craft,
                    (Transform){VEC3_ZERO, quat_from_axis_angle(VEC3_UP, -angle)});
        ground_set_velocity(&ground, craft, vec3_scale(craft->motion.forward, speed));
        if (walled) {
            ground_add_wall(&ground,
                            (CRAFT_WIDTH * cosf(angle) + CRAFT_LENGTH * sinf(angle)) / 2 + 0.1F);
        }
        hit.crashes = ground_run_counting(&ground, 0.35F, EVENT_WALL_CRASH);
        ck_assert_int_eq(craft->tally.wall_hits, walled);
        free_speed = walled ? free_speed : craft->motion.speed;
        hit.speed_kept = craft->motion.speed / free_speed;
        hit.hull = craft_hull(ground.engine, craft);
        hit.nose_degrees = to_degrees(bearing(craft->motion.forward));
        hit.wrecked = craft->wrecked;
        ground_free(&ground);
    }
    return hit;
}

PROPERTY(a_graze_is_nearly_free_and_a_square_hit_stops, CRAFT_VARIANTS) {
    WallHit graze = hit_wall((int)SEED, 4, 60, true);
    ck_assert_float_ge(graze.speed_kept, 0.97F);
    ASSERT_NEAR(graze.hull, 1, 0);
    ck_assert_int_eq(graze.crashes, 0);
    ck_assert_float_ge(hit_wall((int)SEED, 10, 60, true).speed_kept, 0.9F);
    ck_assert_float_le(hit_wall((int)SEED, 90, 60, true).speed_kept, 0.2F);
}

PROPERTY(twice_the_angle_costs_more_than_twice_the_speed_and_hull, CRAFT_VARIANTS) {
    for (int degrees = 7; degrees < 16; degrees += 4) {
        WallHit shallow = hit_wall((int)SEED, (float)degrees, 60, true);
        WallHit steep = hit_wall((int)SEED, 2 * (float)degrees, 60, true);
        ck_assert_float_gt(1 - steep.speed_kept, 2 * (1 - shallow.speed_kept));
        ck_assert_float_gt(1 - steep.hull, 2 * (1 - shallow.hull));
        ck_assert_int_ge(steep.crashes, 1);
    }
}

PROPERTY(a_wall_does_not_turn_the_nose, 40) {
    Random random = random_seeded(SEED);
    float degrees = random_between(&random, 3, 70);
    WallHit hit = hit_wall((int)SEED, degrees, random_between(&random, 20, 70), false);
    ASSERT_NEAR(hit.nose_degrees, degrees, 2);
}

TEST(a_crash_wrecks_only_in_a_race) {
    ck_assert(hit_wall(0, 90, 65, true).wrecked);
    WallHit in_an_arena = hit_wall(0, 90, 65, false);
    ck_assert(!in_an_arena.wrecked);
    ck_assert_float_gt(in_an_arena.hull, 0.5F);
}

TEST(a_craft_with_its_nose_on_a_wall_can_steer_off_it) {
    Ground ground = racing_ground(0, 0);
    craft_place(ground.engine, ground.craft,
                (Transform){VEC3_ZERO, quat_from_axis_angle(VEC3_UP, -PI / 2)});
    ground_add_wall(&ground, 2);
    ground.craft->command.thrust = 1;
    ground_run(&ground, 1);
    ground.craft->command.steer = -1;
    ground_run(&ground, 1.5F);
    ck_assert_float_lt(ground.craft->motion.forward.x, 0);
    ck_assert_float_gt(ground.craft->motion.speed, 10);
    ground_free(&ground);
}

// ---- Drifts

static const Command RIGHT_DRIFT = {.thrust = 1, .steer = 1, .right_air_brake = true};

// m/s^2 along the hull's side, after a second of this command.
static float side_acceleration(int variant, Command command) {
    Ground ground = racing_ground(variant, 50);
    Craft *craft = ground.craft;
    craft->spec.drag = craft->spec.air_brake_drag = craft->spec.skirt_friction = 0;
    craft->command = command;
    ground_run(&ground, 1);
    Vec3 before = craft->motion.velocity;
    Vec3 side = vec3_unit(vec3_cross(craft->motion.forward, VEC3_UP));
    engine_step(ground.engine, NULL);
    float acceleration = vec3_dot(vec3_sub(craft->motion.velocity, before), side) / TICK_SECONDS;
    ground_free(&ground);
    return acceleration;
}

PROPERTY(a_drift_corners_a_fifth_harder_than_the_keel_can, CRAFT_VARIANTS) {
    const CraftSpec *spec = tuning_craft(test_tuning(), (int)SEED);
    float gripping = side_acceleration((int)SEED, (Command){.thrust = 1, .steer = 1});
    float drifting = side_acceleration((int)SEED, RIGHT_DRIFT);
    ASSERT_NEAR(gripping, spec->grip * STANDARD_GRAVITY, 0.1);
    // The manual's a = mu g + k w, with k = 10 m/s.
    ASSERT_NEAR(drifting, spec->grip * STANDARD_GRAVITY + 10 * spec->air_brake_turn, 0.1);
    ASSERT_NEAR(drifting, craft_drift_grip(spec), 0.1);
    ck_assert_float_gt(drifting, 1.2F * gripping);
}

PROPERTY(a_drift_at_full_lock_never_spins, CRAFT_VARIANTS) {
    Ground ground = racing_ground((int)SEED, 70);
    ground.craft->command = RIGHT_DRIFT;
    for (int i = 0; i < 60; i++) {
        ground_run(&ground, 0.1F);
        const CraftMotion *motion = &ground.craft->motion;
        ASSERT_THAT(vec3_dot(motion->forward, motion->velocity) > 0.75F * motion->speed, "spun");
    }
    ground_free(&ground);
}

// How many drifts pay, when one of 1.5 s is followed by this command and then by straight running.
// `stored` is the seconds of boost that they stored, for each full charge.
static int exits_after(Command next, bool touches_wall, float *stored) {
    Ground ground = racing_ground(0, 55);
    ground.craft->command = RIGHT_DRIFT;
    ground_run(&ground, 1.5F);
    float charge = ground.craft->drift_charge;
    ck_assert_float_gt(charge, 0.5F);
    if (touches_wall) {
        ground_add_wall(&ground, ground.craft->motion.pose.position.x + 3);
    }
    ground.craft->command = next;
    int exits = ground_run_counting(&ground, 0.2F, EVENT_DRIFT_EXIT);
    ground.craft->command = (Command){.thrust = 1};
    exits += ground_run_counting(&ground, 1, EVENT_DRIFT_EXIT);
    *stored = ground.craft->boost_energy * ground.craft->spec.boost_time / charge;
    ground_free(&ground);
    return exits;
}

TEST(only_a_clean_exit_pays) {
    float stored = 0;
    ck_assert_int_eq(exits_after((Command){.thrust = 1}, false, &stored), 1);
    ASSERT_NEAR(stored, 0.4, 0.001);
    ck_assert_int_eq(exits_after((Command){.left_air_brake = true}, false, &stored), 0);
    ck_assert_int_eq(exits_after((Command){.thrust = 1}, true, &stored), 0);
    ASSERT_NEAR(stored, 0, 0);
}

// m along -z in 20 s, drifting from side to side out to this bearing and spending all that it
// earns. With a bearing of 0 it goes straight.
static float distance_snaking(int variant, float max_bearing, float rest) {
    Ground ground = racing_ground(variant, 65);
    Craft *craft = ground.craft;
    float side = max_bearing > 0 ? 1 : 0;
    float rested = rest;
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        if (side * bearing(craft->motion.velocity) > max_bearing) {
            side = -side;
            rested = 0;
        }
        rested += TICK_SECONDS;
        float air_brake = rested > rest ? side : 0;
        craft->command = (Command){.thrust = 1,
                                   .steer = side,
                                   .left_air_brake = (air_brake < 0),
                                   .right_air_brake = (air_brake > 0),
                                   .boost = craft->boost_energy > 0.1F};
        engine_step(ground.engine, NULL);
    }
    float distance = -craft->motion.pose.position.z;
    ground_free(&ground);
    return distance;
}

PROPERTY(snaking_is_slower_than_going_straight, CRAFT_VARIANTS) {
    float straight = distance_snaking((int)SEED, 0, 0);
    for (int degrees = 4; degrees <= 32; degrees *= 2) {
        for (int tenths = 2; tenths <= 6; tenths += 2) {
            float snaking =
                distance_snaking((int)SEED, to_radians((float)degrees), (float)tenths / 10);
            ck_assert_float_lt(snaking, straight);
        }
    }
}

// ---- Side shifts

// Drag at the rate r takes r d off the sideways speed during a shift of d, and the keel ends that
// slide after r d tau.
PROPERTY(a_side_shift_ends_about_3_m_over_on_a_parallel_path, CRAFT_VARIANTS) {
    Ground ground = racing_ground((int)SEED, 60);
    ground.craft->command = (Command){.thrust = 1, .shift = -1};
    ck_assert_int_eq(ground_run_counting(&ground, 0.9F, EVENT_SIDE_SHIFT), 1);
    const CraftSpec *spec = &ground.craft->spec;
    float drag_rate = (spec->drag * 60 + spec->air_brake_drag) / spec->mass;
    ASSERT_NEAR(ground.craft->motion.pose.position.x, -3 * (1 - drag_rate * spec->slip_time), 0.15);
    ASSERT_NEAR(ground.craft->motion.velocity.x, 0, 0.15);
    ASSERT_NEAR(bearing(ground.craft->motion.forward), 0, 0.002);
    ck_assert_int_eq(ground_run_counting(&ground, 0.2F, EVENT_SIDE_SHIFT), 1);
    ground_free(&ground);
}

// ---- Boost

TEST(in_a_race_boost_does_not_come_back_by_itself_but_in_a_slipstream) {
    Ground ground = racing_ground(0, 65);
    ground.craft->command.thrust = 1;
    ground_run(&ground, 1);
    ASSERT_NEAR(ground.craft->boost_energy, 0, 0);
    Craft *leader =
        craft_add(ground.engine, 0, on_ground(0, ground.craft->motion.pose.position.z - 13));
    ground_set_velocity(&ground, leader, ground.craft->motion.velocity);
    leader->command.thrust = 1;
    ground_run(&ground, 1);
    ASSERT_NEAR(ground.craft->boost_energy, 2 / ground.craft->spec.recharge_time, 0.01);
    ground_free(&ground);
}

TEST(with_no_energy_boost_burns_the_hull_and_leaves_the_craft_slow) {
    Ground ground = racing_ground(0, 0);
    const CraftSpec *spec = &ground.craft->spec;
    ground.craft->command = (Command){.thrust = 1, .boost = true};
    ground_run(&ground, 1);
    ck_assert(ground.craft->burning_hull);
    ASSERT_NEAR(craft_hull(ground.engine, ground.craft), 1 - HULL_BURN_RATE / spec->hull, 1e-3);
    ground_run(&ground, 20);
    ck_assert(!ground.craft->obeyed.boost && !ground.craft->wrecked);
    ASSERT_NEAR(craft_hull(ground.engine, ground.craft), LAST_HULL, 1e-6);
    float friction = spec->skirt_friction * spec->mass * STANDARD_GRAVITY;
    ASSERT_NEAR(ground.craft->motion.speed, sqrtf((0.8F * spec->thrust - friction) / spec->drag),
                0.1);
    ground_free(&ground);
}

// m/s one second after the start, with the thrust on for this long before it.
static float speed_after_launch(float lead_time) {
    Ground ground = racing_ground(0, 0);
    ground.craft->held = true;
    ground.craft->command.thrust = 1;
    ground_run(&ground, lead_time);
    ground.craft->held = false;
    ground_run(&ground, 1);
    float speed = ground.craft->motion.speed;
    ground_free(&ground);
    return speed;
}

TEST(a_timed_launch_gives_a_second_of_boost_and_an_early_or_late_one_nothing) {
    const CraftSpec *spec = tuning_craft(test_tuning(), 0);
    float plain = speed_after_launch(0);
    ASSERT_NEAR(speed_after_launch(3), plain, 1e-3);
    ASSERT_NEAR(speed_after_launch(0.3F), plain, 1e-3);
    ASSERT_NEAR(speed_after_launch(0.8F) - plain, spec->boost_thrust / spec->mass, 1.5);
}

// ---- Speed classes

PROPERTY(each_class_is_a_quarter_faster_and_hovers_at_the_same_height, SPEED_CLASSES) {
    Ground ground = racing_ground(0, 0);
    const CraftSpec *row = tuning_craft(test_tuning(), 0);
    ground.craft->spec = craft_spec_in_class(row, (SpeedClass)SEED);
    ground.craft->command.thrust = 1;
    ground_run(&ground, 20);
    ASSERT_NEAR(ground.craft->motion.speed / craft_top_speed(row), 1 + 0.25 * (double)SEED, 0.002);
    ASSERT_NEAR(ground.craft->motion.pose.position.y, row->ride_height, 0.005);
    ground_free(&ground);
}
