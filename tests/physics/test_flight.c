// Bodies that touch nothing.
#include "physics/support/rig.h"

TEST(a_thrown_ball_follows_the_parabola) {
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.velocity = (Vec3){10, 12, 0};
    PhysicsBody ball = rig_add(def);
    rig_run(2);
    ASSERT_VEC3_NEAR(rig_velocity(ball), (Vec3){10, 12 - 2 * G, 0}, 1e-3F);
    ASSERT_VEC3_NEAR(rig_position(ball), (Vec3){20, 24 - 2 * G, 0}, 0.025F);
}

static float error_of_fall(float rate) {
    rig_reset();
    rig_set_rate(rate);
    PhysicsBody ball = rig_add(rig_ball(0.5F, VEC3_ZERO));
    rig_run(1);
    return -rig_position(ball).y - G / 2;
}

TEST(halving_the_step_halves_the_error) {
    ASSERT_RELATIVE(error_of_fall(120) / error_of_fall(240), 2, 0.02);
}

TEST(a_force_gives_f_over_m_for_one_step_only) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_cube(VEC3_ZERO);
    def.mass = 4;
    PhysicsBody cube = rig_add(def);
    physics_apply_force(rig_world(), cube, (Vec3){200, 0, 0});
    physics_apply_force(rig_world(), cube, (Vec3){40, 0, 0});
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_velocity(cube), (Vec3){240.0F / 4 / 120, 0, 0}, 1e-5F);
}

// A cube has I = m a^2 / 6.
TEST(a_torque_gives_t_over_i) {
    PhysicsBody cube = rig_add(rig_cube(VEC3_ZERO));
    for (int i = 0; i < 120; i++) {
        physics_apply_torque(rig_world(), cube, (Vec3){0, 0.5F, 0});
        rig_step();
    }
    ASSERT_VEC3_NEAR(rig_spin(cube), (Vec3){0, 3, 0}, 1e-3F);
}

// Hit two thirds of the way along, a rod's far end stays still: the centre of percussion.
TEST(an_impulse_at_the_centre_of_percussion_leaves_the_handle_still) {
    PhysicsBody bat = rig_add(rig_box((Vec3){3, 0.01F, 0.01F}, (Vec3){1.5F, 0, 0}));
    physics_apply_impulse_at(rig_world(), bat, (Vec3){0, 2, 0}, (Vec3){2, 0, 0});
    ASSERT_VEC3_NEAR(rig_velocity(bat), (Vec3){0, 2, 0}, 1e-5F);
    ASSERT_VEC3_NEAR(physics_body_velocity_at(rig_world(), bat, VEC3_ZERO), VEC3_ZERO, 1e-3F);
}

// v = v_t tanh(g t / v_t), where v_t = sqrt(m g / k).
TEST(drag_levels_a_fall_off_at_the_terminal_speed) {
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.mass = 2;
    def.drag = 0.2F;
    PhysicsBody ball = rig_add(def);
    float terminal = sqrtf(2 * G / 0.2F);
    rig_run(1);
    ASSERT_RELATIVE(-rig_velocity(ball).y, terminal * tanhf(G / terminal), 0.001);
    rig_run(9);
    ASSERT_RELATIVE(-rig_velocity(ball).y, terminal, 0.0001);
}

TEST(damping_decays_exponentially) {
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.velocity = def.spin = (Vec3){10, 0, 0};
    def.linear_damping = 0.5F;
    def.angular_damping = 0.25F;
    def.gravity_scale = 0;
    PhysicsBody ball = rig_add(def);
    rig_run(2);
    ASSERT_VEC3_NEAR(rig_velocity(ball), (Vec3){10 * expf(-1), 0, 0}, 0.004F);
    ASSERT_VEC3_NEAR(rig_spin(ball), (Vec3){10 * expf(-0.5F), 0, 0}, 0.004F);
}

TEST(a_spinning_body_turns_by_w_t) {
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.spin = (Vec3){0, 50, 0};
    PhysicsBody ball = rig_add(def);
    rig_run(1);
    Vec3 mark = quat_rotate(rig_state(ball).pose.rotation, VEC3_RIGHT);
    ASSERT_VEC3_NEAR(mark, (Vec3){cosf(50), 0, -sinf(50)}, 1e-3F);
}

PROPERTY(a_tumbling_body_keeps_its_energy_and_angular_momentum, 6) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_box((Vec3){random_between(&random, 0.05F, 0.5F), 1, 2}, VEC3_ZERO);
    def.pose.rotation = rig_random_rotation(&random);
    def.spin = random_in_ball(&random, 30);
    rig_add(def);
    float energy = rig_energy();
    Vec3 momentum = rig_angular_momentum();
    rig_run(10);
    ASSERT_RELATIVE(rig_energy(), energy, 0.001);
    ASSERT_VEC3_NEAR(rig_angular_momentum(), momentum, 0.002F * vec3_length(momentum));
}

static bool book_flips(Vec3 axis) {
    rig_reset();
    PhysicsBodyDef def = rig_box((Vec3){0.4F, 1, 2}, VEC3_ZERO);
    def.spin = vec3_add_scaled((Vec3){0.05F, 0.05F, 0.05F}, axis, 4);
    PhysicsBody book = rig_add(def);
    bool flipped = false;
    for (int i = 0; i < 1200; i++) {
        rig_step();
        flipped |= vec3_dot(quat_rotate(rig_state(book).pose.rotation, axis), axis) < -0.9F;
    }
    return flipped;
}

TEST(a_book_flips_about_its_middle_axis_only) {
    ck_assert(!book_flips((Vec3){1, 0, 0}));
    ck_assert(book_flips((Vec3){0, 1, 0}));
    ck_assert(!book_flips((Vec3){0, 0, 1}));
}

TEST(a_compound_turns_about_its_true_centre_of_mass) {
    const Collider *ball = rig_keep(collider_create_sphere(0.5F, NULL));
    ColliderPart parts[] = {{ball, {{0, 0, 0}, QUAT_IDENTITY}, 1},
                            {ball, {{4, 0, 0}, QUAT_IDENTITY}, 3}};
    PhysicsBodyDef def = rig_shape(collider_create_compound(parts, 2, NULL), VEC3_ZERO);
    def.spin = (Vec3){0, PI, 0};
    def.gravity_scale = 0;
    PhysicsBody dumbbell = rig_add(def);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position(dumbbell), (Vec3){3, 0, 0}, 1e-5F);
    ASSERT_VEC3_NEAR(rig_state(dumbbell).pose.position, (Vec3){6, 0, 0}, 1e-3F);
}

// Floats lie 1 mm apart out there, and a step is a tenth of that.
TEST(a_slow_body_moves_far_from_the_origin) {
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){10000, 0, 0});
    def.velocity.x = 0.01F;
    def.gravity_scale = 0;
    PhysicsBody ball = rig_add(def);
    rig_run(10);
    ASSERT_NEAR(rig_position(ball).x, 10000.1, 0.001);
}

TEST(a_free_body_drifts_on_however_slowly_and_never_sleeps) {
    rig_allow_sleep();
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.velocity.x = 0.001F;
    PhysicsBody ball = rig_add(def);
    rig_run(3);
    ASSERT_RELATIVE(rig_position(ball).x, 0.003, 0.001);
}
