// The craft against the closed forms of its own equations.
#include "game/clock.h"
#include "game/craft_dynamics.h"
#include "game/ground.h"
#include "support/test.h"

static float skirt_deceleration(const CraftSpec *spec) {
    return spec->skirt_friction * STANDARD_GRAVITY;
}

PROPERTY(a_dropped_craft_settles_at_its_ride_height, CRAFT_VARIANTS) {
    Ground ground = ground_create((int)SEED);
    craft_place(ground.engine, ground.craft, pose_above(on_ground(0, 0), 3));
    ground_run(&ground, 3);
    ASSERT_VEC3_NEAR(ground.craft->motion.pose.position,
                     (Vec3){0, ground.craft->spec.ride_height, 0}, 0.002F);
    ground_free(&ground);
}

TEST(a_spring_repels_below_its_rest_height_and_attracts_above) {
    HoverSpring spring = {.mass = 100, .gravity = 10, .rest_height = 1, .natural_rate = 10};
    ASSERT_NEAR(hover_spring_force(spring, 1, 0), 1000, 1e-3);
    ASSERT_NEAR(hover_spring_force(spring, 0.9F, 0), 2000, 0.01);
    ASSERT_NEAR(hover_spring_force(spring, 1.2F, 0), -1000, 0.01);
    ASSERT_NEAR(hover_spring_force(spring, 2.4F, 0), -100 * HOVER_PULL, 0.01);
}

// m dv/dt = F - c v^2 gives v = V tanh(a t / V), with a = F / m and V = sqrt(F / c).
PROPERTY(full_thrust_levels_off_at_a_terminal_speed_of_at_least_60, CRAFT_VARIANTS) {
    Ground ground = ground_create((int)SEED);
    const CraftSpec *spec = &ground.craft->spec;
    double acceleration = spec->thrust / spec->mass - skirt_deceleration(spec);
    double terminal = sqrt(acceleration * spec->mass / spec->drag);
    ground.craft->command.thrust = 1;
    for (int second = 1; second <= 15; second++) {
        ground_run(&ground, 1);
        ASSERT_NEAR(ground.craft->motion.speed, terminal * tanh(acceleration * second / terminal),
                    0.1);
    }
    ck_assert_double_ge(ground.craft->motion.speed, 60);
    ground_free(&ground);
}

// With dv/dt = -a - k v^2, the distance to rest is ln(1 + k v^2 / a) / 2k.
static double stopping_distance(const CraftSpec *spec, double speed, double deceleration) {
    double k = spec->drag / spec->mass;
    return log(1 + k * speed * speed / deceleration) / (2 * k);
}

TEST(a_coasting_craft_comes_to_rest_and_stays) {
    Ground ground = ground_create(0);
    const CraftSpec *spec = &ground.craft->spec;
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -10});
    ground_run(&ground, 12);
    ASSERT_NEAR(-ground.craft->motion.pose.position.z,
                stopping_distance(spec, 10, skirt_deceleration(spec)), 0.1);
    ASSERT_NEAR(ground.craft->motion.speed, 0, 1e-4);
    ground_free(&ground);
}

TEST(the_brake_stops_a_craft_and_then_reverses_it) {
    Ground ground = ground_create(0);
    const CraftSpec *spec = &ground.craft->spec;
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -60});
    ground.craft->command.brake = 1;
    while (ground.craft->motion.velocity.z < 0) {
        engine_step(ground.engine, NULL);
    }
    ASSERT_NEAR(-ground.craft->motion.pose.position.z,
                stopping_distance(spec, 60, craft_braking(spec)), 0.5);
    ground_run(&ground, 4);
    ASSERT_NEAR(ground.craft->motion.velocity.z, 10, 2);
    ground_free(&ground);
}

TEST(a_small_slide_dies_away_with_the_slip_time) {
    Ground ground = ground_create(0);
    ground.craft->spec.skirt_friction = 0;
    ground_set_velocity(&ground, ground.craft, (Vec3){2, 0, 0});
    ground_run(&ground, ground.craft->spec.slip_time);
    ASSERT_NEAR(ground.craft->motion.velocity.x, 2 / M_E, 0.02);
    ground_free(&ground);
}

TEST(the_rudder_ramps_as_a_keyboard_needs) {
    float rudder = 0;
    int ticks = 0;
    for (; rudder < 1; ticks++) {
        rudder = rudder_follow(rudder, 1, TICK_SECONDS);
    }
    ASSERT_NEAR(ticks * TICK_SECONDS, 0.22, 0.01);
    ASSERT_NEAR(rudder_follow(0, 1, 0.09F), 0.5, 1e-6);
    ASSERT_NEAR(rudder_follow(1, 0, 0.05F), 0.5, 1e-6);
    ASSERT_NEAR(rudder_follow(1, -1, 0.025F), 0.5, 1e-6);
}

TEST(steering_right_turns_right_and_rolls_the_hull_into_the_turn) {
    Ground ground = ground_create(0);
    ground.craft->command.steer = 1;
    ground_run(&ground, 0.8F);
    ASSERT_NEAR(ground.craft->motion.spin.y, -ground.craft->spec.turn_rate, 0.02);
    ck_assert_float_gt(ground.craft->motion.forward.x, 0.5F);
    ck_assert_float_lt(ground.craft->motion.right.y, -0.1F);
    ground_free(&ground);
}

PROPERTY(full_lock_at_top_speed_drifts_and_never_spins, CRAFT_VARIANTS) {
    Ground ground = ground_create((int)SEED);
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -70});
    ground.craft->command = (Command){.thrust = 1, .steer = -1};
    for (int i = 0; i < 40; i++) {
        ground_run(&ground, 0.1F);
        const CraftMotion *motion = &ground.craft->motion;
        ASSERT_THAT(vec3_dot(motion->forward, motion->velocity) > 0.85F * motion->speed, "spun");
    }
    ground_free(&ground);
}

TEST(one_air_brake_turns_and_slows) {
    Ground plain = ground_create(0);
    Ground braked = ground_create(0);
    ground_set_velocity(&plain, plain.craft, (Vec3){0, 0, -50});
    ground_set_velocity(&braked, braked.craft, (Vec3){0, 0, -50});
    braked.craft->command.left_air_brake = true;
    ground_run(&plain, 1);
    ground_run(&braked, 1);
    ck_assert_float_lt(braked.craft->motion.velocity.x, -5);
    ck_assert_float_lt(braked.craft->motion.speed, plain.craft->motion.speed - 4);
    ground_free(&plain);
    ground_free(&braked);
}

TEST(a_boost_adds_its_thrust_until_the_energy_is_spent) {
    Ground ground = ground_create(0);
    const CraftSpec *spec = &ground.craft->spec;
    ground.craft->command.boost = true;
    ground_run(&ground, 0.25F);
    ASSERT_NEAR(ground.craft->motion.speed,
                0.25 * (spec->boost_thrust / spec->mass - skirt_deceleration(spec)), 0.02);
    ground_run(&ground, spec->boost_time);
    ck_assert(!ground.craft->obeyed.boost);
    ck_assert_float_lt(ground.craft->boost_energy, 0.02F);
    ground_free(&ground);
}

// The craft is first turned away from -z, so that a pitch about a world axis would fail.
TEST(in_the_air_the_pitch_command_raises_the_nose) {
    Ground ground = ground_create(0);
    Transform high = {{0, 200, 0}, quat_from_axis_angle(VEC3_UP, PI / 2)};
    craft_place(ground.engine, ground.craft, high);
    ground.craft->command.pitch = 1;
    ground_run(&ground, 0.5F);
    ck_assert_float_gt(ground.craft->motion.forward.y, 0.2F);
    ASSERT_NEAR(ground.craft->motion.right.y, 0, 0.01);
    ground_free(&ground);
}

TEST(a_craft_on_its_back_rights_itself) {
    Ground ground = ground_create(0);
    Transform upside_down = {{0, 0.45F, 0}, quat_from_axis_angle(VEC3_FORWARD, PI)};
    physics_body_set_pose(ground.engine->world, ground.craft->body, upside_down);
    ground_run(&ground, 3);
    ASSERT_VEC3_NEAR(ground.craft->motion.up, VEC3_UP, 0.02F);
    ground_free(&ground);
}

TEST(a_craft_close_behind_another_gains_on_it) {
    Ground ground = ground_create(0);
    Craft *leader = craft_add(ground.engine, 0, on_ground(0, -15));
    ground_set_velocity(&ground, ground.craft, (Vec3){0, 0, -65});
    ground_set_velocity(&ground, leader, (Vec3){0, 0, -65});
    ground.craft->command.thrust = leader->command.thrust = 1;
    ground_run(&ground, 1);
    ck_assert_float_gt(ground.craft->motion.speed, leader->motion.speed + 2);
    ground_free(&ground);
}
