// Joints, given masses and moves, as a scene file asks for them.
#include "game/scene/gauges.h"
#include "io/scene_file.h"
#include "support/scenes.h"
#include "support/test.h"

#define G STANDARD_GRAVITY
#define BALL "[body ball]\nshape = sphere\nradius = 0.5\n"

// Of 1 kg, and level, with one end at the origin.
#define ROD "[body rod]\nshape = box\nsize = 2 0.02 0.02\nposition = 1 0 0\n"

// Every kind of joint, with changes and a move. Its rope breaks at 1 s.
#define WORKSHOP "tests/samples/scene-1-machines.ini"

static SceneWorld *run_text(const char *text, double seconds) {
    SceneWorld *world = test_world_from_text(text);
    test_world_run(world, seconds);
    return world;
}

static PhysicsBodyState body_after(const char *text, double seconds, const char *name) {
    SceneWorld *world = run_text(text, seconds);
    PhysicsBodyState state = test_world_body(world, name);
    scene_world_destroy(world);
    return state;
}

// a = g sin(theta) / (1 + I / m r^2), with I = 2/5 m r^2 for a solid ball and 2/3 for a shell.
TEST(a_hollow_ball_rolls_down_a_slope_more_slowly_than_a_solid_one) {
#define SLOPE                                                                                      \
    "[world]\ngravity = 3 -9 0\n[body floor]\nshape = box\nsize = 50 1 50\nposition = 0 -1 "       \
    "0\nstatic = yes\n"
    ASSERT_NEAR(body_after(SLOPE BALL "mass = 6\n", 1, "ball").velocity.x, 3 / 1.4, 0.005);
    ASSERT_NEAR(body_after(SLOPE BALL "mass = 6\ninertia = 1 1 1\n", 1, "ball").velocity.x, 1.8,
                0.005);
}

TEST(a_density_weighs_every_copy_of_a_compound_with_all_its_parts) {
    PhysicsBodyState second = body_after(
        "[body pair]\nshape = compound\ndensity = 500\nrepeat = 2 1 1\nspacing = 9 0 0\n"
        "[part]\nshape = box\nsize = 1 1 2\n[part]\nshape = sphere\nradius = 1\nposition = 2 0 0\n",
        0, "pair 2");
    ASSERT_NEAR(second.mass, 500 * (2 + 4 * M_PI / 3), 0.01);
}

TEST(a_centre_of_mass_an_inertia_tensor_and_locks_reach_the_body) {
    PhysicsBodyState ball = body_after(
        BALL "center of mass = 0.1 0 0\ninertia = 2 3 4\ninertia_products = 0.1 0.2 0.3\n"
             "velocity = 1 1 1\nspin = 1 1 1\nlock = Y, z, spin_x, spin-y, spin_z\n",
        1, "ball");
    ASSERT_VEC3_NEAR(ball.centre_of_mass, (Vec3){1.1F, 0, 0}, 1e-4F);
    ASSERT_VEC3_NEAR(ball.spin, VEC3_ZERO, 0);
    ASSERT_VEC3_NEAR(ball.inertia[2], (Vec3){0.2F, 0.3F, 4}, 1e-4F);
}

// It is too weak for the rod, and leaves the rest of m g d cos(theta) to the limit.
TEST(a_curve_reads_a_stalled_motor_on_its_limit) {
    SceneWorld *world = run_text(
        ROD "[joint arm]\ntype = hinge\nbody = rod\nanchor = 0 0 0\nstart = 10\nlimits = -20 90\n"
            "motor_speed = 1\nmotor_limit = 5\n[curve]\njoint = arm\nmeasure = "
            "joint_position\ntheory = joint_torque\n",
        3);
    Gauges gauges = gauges_create(&world->scene);
    CurveReading reading = gauges_read(&gauges, world, 0);
    ASSERT_NEAR(reading.measured, to_radians(-20), 0.001);
    ASSERT_NEAR(reading.theory, G * cosf(to_radians(30)), 0.02);
    gauges_free(&gauges);
    scene_world_destroy(world);
}

TEST(changes_take_effect_at_their_times_in_whatever_order_they_are_written) {
    const char *text = BALL "[joint lift]\ntype = slider\nbody = ball\naxis = 0 1 0\nmotor_speed = "
                            "1\nmotor_limit = 1e4\n"
                            "[change]\njoint = LIFT\nat = 2\ncut = yes\n[change]\njoint = lift\nat "
                            "= 1\nmotor_speed = -0.5\n";
    ASSERT_NEAR(body_after(text, 2, "ball").centre_of_mass.y, 0.5, 0.002);
    ASSERT_NEAR(body_after(text, 3, "ball").velocity.y, -0.5F - G, 0.002);
}

TEST(a_move_takes_its_body_there_between_its_times) {
    const char *text =
        BALL "kinematic = yes\n[move]\nbody = ball\nposition = 4 0 0\nfrom = 1\nuntil = 3\n"
             "[move]\nbody = ball\nrotation = 0 1 0 90\nfrom = 3\nuntil = 3\n";
    ASSERT_VEC3_NEAR(body_after(text, 2, "ball").pose.position, (Vec3){2, 0, 0}, 1e-4F);
    PhysicsBodyState ball = body_after(text, 4, "ball");
    ASSERT_VEC3_NEAR(ball.pose.position, (Vec3){4, 0, 0}, 0);
    ASSERT_NEAR(ball.pose.rotation.y, sqrt(0.5), 1e-6);
}

TEST(a_rewind_mends_a_broken_joint_and_the_run_repeats_to_the_bit) {
    SceneWorld *world = test_world_from_file(WORKSHOP);
    test_world_run(world, 0.4);
    EngineSnapshot snapshot = {0};
    engine_save(world->engine, &snapshot);
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        engine_restore(world->engine, &snapshot);
        ck_assert_int_eq(physics_counts(world->engine->world).joints, 9);
        test_world_run(world, 2);
        ck_assert_int_eq(world->state.breaks, 1);
        ck_assert_int_eq(physics_counts(world->engine->world).joints, 8);
        hashes[run] = engine_state_hash(world->engine);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
    engine_snapshot_free(&snapshot);
    scene_world_destroy(world);
}

TEST(the_hash_knows_a_joints_settings_before_they_have_moved_anything) {
    SceneWorld *weak =
        test_world_from_text(BALL "[joint]\ntype = weld\nbody = ball\nbreak_force = 50\n");
    SceneWorld *strong =
        test_world_from_text(BALL "[joint]\ntype = weld\nbody = ball\nbreak_force = 60\n");
    ck_assert_uint_ne(engine_state_hash(weak->engine), engine_state_hash(strong->engine));
    scene_world_destroy(weak);
    scene_world_destroy(strong);
}

// Before, between and after its changes, and as its move ends.
PROPERTY(a_run_that_is_saved_as_a_scene_goes_on_as_it_would_have, 4) {
    const double times[] = {0.25, 0.75, 1.25, 1.5};
    SceneWorld *world = test_world_from_file(WORKSHOP);
    test_world_run(world, times[SEED]);
    Scene captured = scene_world_capture(world);
    Error error;
    ASSERT_THAT(scene_save(&captured, test_scratch_path("saved.ini"), &error), "%s", error.message);
    SceneWorld *resumed = test_world_from_file(test_scratch_path("saved.ini"));
    test_world_run(world, 2);
    test_world_run(resumed, 2 - times[SEED]);
    for (int i = 0; i < captured.bodies.count; i++) {
        const char *name = captured.bodies.items[i].label.name;
        float apart = vec3_distance(test_world_body(world, name).centre_of_mass,
                                    test_world_body(resumed, name).centre_of_mass);
        ASSERT_THAT(apart < 0.005F, "%s is %g m out", name, (double)apart);
    }
    scene_free(&captured);
    scene_world_destroy(world);
    scene_world_destroy(resumed);
}
