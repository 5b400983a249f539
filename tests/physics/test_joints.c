#include "physics/support/rig.h"

// The mean time between a body's crossings of x = 0 toward +x.
static float period_of(PhysicsBody body, int swings) {
    float first = 0;
    int crossings = 0;
    for (int step = 0; step < 100000; step++) {
        float before = rig_position(body).x;
        rig_step();
        float after = rig_position(body).x;
        if (before < 0 && after >= 0) {
            float time = ((float)step + before / (before - after)) * rig_time_step();
            first = crossings == 0 ? time : first;
            if (crossings++ == swings) {
                return (time - first) / (float)swings;
            }
        }
    }
    return INFINITY;
}

// A pendulum's period over that of a small swing: 1 / AGM(1, cos(amplitude / 2)).
static float wide_swing_factor(float amplitude) {
    float arithmetic = 1;
    float geometric = cosf(amplitude / 2);
    for (int i = 0; i < 5; i++) {
        float mean = (arithmetic + geometric) / 2;
        geometric = sqrtf(arithmetic * geometric);
        arithmetic = mean;
    }
    return 1 / arithmetic;
}

static Vec3 hanging_at(float length, float angle) {
    return (Vec3){length * sinf(angle), -length * cosf(angle), 0};
}

PROPERTY(a_pendulum_keeps_its_period_and_its_energy, 4) {
    float amplitude = 0.1F + 0.5F * (float)SEED;
    Vec3 start = hanging_at(2, amplitude);
    PhysicsBody bob = rig_add(rig_ball(0.05F, start));
    rig_join(PHYSICS_DISTANCE, NO_HANDLE, VEC3_ZERO, bob, start);
    float energy = rig_energy();
    ASSERT_RELATIVE(period_of(bob, 10), 2 * PI * sqrtf(2 / G) * wide_swing_factor(amplitude),
                    0.001);
    ASSERT_NEAR(rig_energy(), energy, 0.005 * G * (2 + start.y));
    ASSERT_NEAR(vec3_length(rig_position(bob)), 2, 0.001);
}

// T = 2 pi sqrt(I / m g d), and a rod about its end has I = m L^2 / 3.
TEST(a_hinged_rod_swings_as_a_physical_pendulum) {
    PhysicsBodyDef def = rig_box((Vec3){0.02F, 1.5F, 0.02F}, hanging_at(0.75F, 1));
    def.pose.rotation = quat_from_axis_angle((Vec3){0, 0, 1}, 1);
    PhysicsBody rod = rig_add(def);
    rig_join(PHYSICS_HINGE, NO_HANDLE, VEC3_ZERO, rod, VEC3_ZERO);
    ASSERT_RELATIVE(period_of(rod, 10), 2 * PI * sqrtf(2 * 1.5F / (3 * G)) * wide_swing_factor(1),
                    0.001);
}

TEST(a_small_bob_on_a_long_hinged_arm_swings_as_a_simple_pendulum) {
    PhysicsBody bob = rig_add(rig_ball(0.03F, hanging_at(2, 0.5F)));
    rig_join(PHYSICS_HINGE, bob, VEC3_ZERO, NO_HANDLE, VEC3_ZERO);
    ASSERT_RELATIVE(period_of(bob, 5), 2 * PI * sqrtf(2 / G) * wide_swing_factor(0.5F), 0.001);
}

TEST(a_hinge_turns_about_its_axis_only) {
    rig_set_gravity((Vec3){0, 0, -G});
    PhysicsBody door = rig_add(rig_box((Vec3){1, 0.05F, 2}, (Vec3){0.5F, 0, 0}));
    rig_join(PHYSICS_HINGE, NO_HANDLE, VEC3_ZERO, door, VEC3_ZERO);
    physics_apply_angular_impulse(rig_world(), door, (Vec3){1, 1, 1});
    rig_run(5);
    ASSERT_VEC3_NEAR(rig_spin(door), (Vec3){0, 0, 3}, 0.01F); // L / (m w^2 / 3)
    ASSERT_NEAR(rig_position(door).z, 0, 0.001);
}

// About the hinge, I w = j d and w d - v' = e v.
TEST(a_ball_bounces_off_a_hinged_rod) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_box((Vec3){0.02F, 2, 0.02F}, (Vec3){0, -1, 0});
    def.mass = 6;
    PhysicsBody rod = rig_add(def);
    rig_join(PHYSICS_HINGE, NO_HANDLE, VEC3_ZERO, rod, VEC3_ZERO);
    def = rig_ball(0.1F, (Vec3){-0.5F, -0.8F, 0});
    def.velocity.x = 5;
    def.material = (PhysicsMaterial){.restitution = 0.8F};
    PhysicsBody ball = rig_add(def);
    rig_run(0.2F);
    float inertia = 6.0F * 4 / 3;
    float impulse = 1.8F * 5 / (1 + 0.64F / inertia);
    ASSERT_RELATIVE(rig_velocity(ball).x, 5 - impulse, 0.002);
    ASSERT_RELATIVE(rig_spin(rod).z, impulse * 0.8F / inertia, 0.002);
}

static PhysicsBody add_mass_on_spring(float stiffness, float damping) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.1F, (Vec3){0.5F, 0, 0});
    def.mass = 2;
    PhysicsJointDef spring = {PHYSICS_SPRING,
                              .body_b = rig_add(def),
                              .anchor_a = {-3, 0, 0},
                              .anchor_b = def.pose.position,
                              .length = 3,
                              .stiffness = stiffness,
                              .damping = damping};
    PhysicsJoint joint;
    ck_assert_int_eq(physics_joint_create(rig_world(), &spring, &joint), PHYSICS_OK);
    return spring.body_b;
}

PROPERTY(a_spring_has_the_period_2_pi_root_m_over_k_and_loses_nothing, 4) {
    float stiffness = 20 * powf(10, (float)SEED);
    PhysicsBody mass = add_mass_on_spring(stiffness, 0);
    ASSERT_RELATIVE(period_of(mass, 20), 2 * PI * sqrtf(2 / stiffness), 0.001);
    float energy = rig_energy() + stiffness * square(rig_position(mass).x) / 2;
    ASSERT_RELATIVE(energy, stiffness * 0.25F / 2, 0.025);
}

// After whole periods, x = x_0 exp(-c t / 2m).
TEST(a_damped_spring_dies_away) {
    PhysicsBody mass = add_mass_on_spring(2 * (square(2 * PI) + 0.25F), 2);
    rig_run(3);
    ASSERT_RELATIVE(rig_position(mass).x, 0.5F * expf(-1.5F), 0.003);
}

TEST(an_absurdly_stiff_spring_does_not_blow_up) {
    PhysicsBody mass = add_mass_on_spring(1e12F, 1e9F);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position(mass), VEC3_ZERO, 0.01F);
}

TEST(a_chain_bears_a_heavy_weight_and_reports_its_tension) {
    PhysicsBody above = NO_HANDLE;
    PhysicsJoint top = NO_HANDLE;
    for (int i = 0; i < 10; i++) {
        PhysicsBodyDef def = rig_box((Vec3){0.1F, 0.5F, 0.1F}, (Vec3){0, -0.25F - 0.5F * i, 0});
        def.mass = i == 9 ? 100 : 1;
        PhysicsBody link = rig_add(def);
        Vec3 pin = {0, -0.5F * i, 0};
        PhysicsJoint joint = rig_join(PHYSICS_HINGE, above, pin, link, pin);
        top = i == 0 ? joint : top;
        above = link;
    }
    rig_run(3);
    PhysicsJointState state;
    ck_assert_int_eq(physics_joint_state(rig_world(), top, &state), PHYSICS_OK);
    ASSERT_VEC3_NEAR(state.force, (Vec3){0, 109 * G, 0}, 5);
    ASSERT_NEAR(rig_position(above).y, -4.75, 0.005);
}

PROPERTY(joined_bodies_in_free_flight_keep_their_momenta, 4) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    PhysicsBody bodies[2];
    for (int i = 0; i < 2; i++) {
        PhysicsBodyDef def = rig_box((Vec3){1, 0.5F, 0.3F}, (Vec3){2.0F * i - 1, 0, 0});
        def.velocity = random_in_ball(&random, 2);
        def.spin = random_in_ball(&random, 3);
        bodies[i] = rig_add(def);
    }
    rig_join(SEED % 2 == 0 ? PHYSICS_HINGE : PHYSICS_DISTANCE, bodies[0], (Vec3){-0.5F, 0.2F, 0},
             bodies[1], (Vec3){0.5F, 0, 0});
    Vec3 momentum = rig_momentum();
    Vec3 angular_momentum = rig_angular_momentum();
    rig_run(5);
    ASSERT_VEC3_NEAR(rig_momentum(), momentum, 1e-4F);
    ASSERT_VEC3_NEAR(rig_angular_momentum(), angular_momentum, 0.01F);
}

TEST(a_sleeping_weight_falls_when_what_it_hangs_from_goes) {
    rig_allow_sleep();
    PhysicsBody hook = rig_add(rig_fixed(rig_cube((Vec3){0, 5, 0})));
    PhysicsBody weight = rig_add(rig_cube(VEC3_ZERO));
    PhysicsJoint rod = rig_join(PHYSICS_DISTANCE, hook, (Vec3){0, 5, 0}, weight, VEC3_ZERO);
    rig_run(1);
    ck_assert(!rig_state(weight).awake);
    physics_body_destroy(rig_world(), hook);
    ck_assert_int_eq(physics_joint_destroy(rig_world(), rod), PHYSICS_STALE_HANDLE);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(weight).y, -G, 0.001);
}

// It stays level, and goes round at m g d / (I w).
TEST(a_gyroscope_precesses) {
    const float spin = 150;
    const float precession = G * 0.3F / (0.6F * 0.6F / 6 * spin);
    PhysicsBodyDef def = rig_box((Vec3){0.05F, 0.6F, 0.6F}, (Vec3){0.3F, 0, 0});
    def.spin = (Vec3){spin, precession, 0};
    def.velocity.z = -precession * 0.3F;
    PhysicsBody wheel = rig_add(def);
    rig_join(PHYSICS_DISTANCE, NO_HANDLE, VEC3_ZERO, wheel, VEC3_ZERO);
    rig_run(3);
    Vec3 axle = {cosf(3 * precession), 0, -sinf(3 * precession)};
    ASSERT_VEC3_NEAR(rig_position(wheel), vec3_scale(axle, 0.3F), 0.001F);
}

TEST(the_middle_of_a_hanging_newtons_cradle_never_moves) {
    PhysicsBody balls[5];
    for (int i = 0; i < COUNT_OF(balls); i++) {
        Vec3 hook = {0.2F * (float)i, 0, 0};
        PhysicsBodyDef def = rig_ball(0.1F, vec3_add(hook, hanging_at(1, i == 0 ? -0.6F : 0)));
        def.material = (PhysicsMaterial){.restitution = 1};
        balls[i] = rig_add(def);
        rig_join(PHYSICS_DISTANCE, NO_HANDLE, hook, balls[i], def.pose.position);
    }
    float energy = rig_energy();
    for (int i = 0; i < 600; i++) {
        rig_step();
        ASSERT_NEAR(rig_position(balls[2]).x, 0.4, 0.001);
    }
    ASSERT_NEAR(rig_energy(), energy, 0.005 * G * (1 - cosf(0.6F)));
}

// ---- Ball, cone, slider and weld

static PhysicsJointDef joint_to_world(PhysicsJointType type, PhysicsBody body, Vec3 anchor) {
    PhysicsJointDef def = physics_joint_defaults();
    def.type = type;
    def.body_b = body;
    def.anchor_a = anchor;
    def.anchor_b = rig_position(body);
    return def;
}

static PhysicsJoint add_joint(PhysicsJointDef def) {
    PhysicsJoint joint = NO_HANDLE;
    ck_assert_int_eq(physics_joint_create(rig_world(), &def, &joint), PHYSICS_OK);
    return joint;
}

static PhysicsJointState joint_state(PhysicsJoint joint) {
    PhysicsJointState state;
    ck_assert_int_eq(physics_joint_state(rig_world(), joint, &state), PHYSICS_OK);
    return state;
}

static PhysicsBody add_weight(float mass, Vec3 position) {
    PhysicsBodyDef def = rig_ball(0.1F, position);
    def.mass = mass;
    return rig_add(def);
}

// A level rod of 1 kg and 2 m, with one end at the origin: I = 4/3 about it, and m g d = g.
static PhysicsJointDef add_level_rod(PhysicsJointType type) {
    return joint_to_world(type, rig_add(rig_box((Vec3){2, 0.02F, 0.02F}, VEC3_RIGHT)), VEC3_ZERO);
}

// w^2 = g / h, where h is its depth under the pivot.
TEST(a_bob_on_a_ball_joint_goes_round_as_a_conical_pendulum) {
    Vec3 start = hanging_at(2, 0.6F);
    float rate = sqrtf(G / -start.y);
    PhysicsBodyDef def = rig_ball(0.02F, start);
    def.velocity.z = -rate * start.x;
    def.spin.y = rate;
    PhysicsBody bob = rig_add(def);
    add_joint(joint_to_world(PHYSICS_BALL, bob, VEC3_ZERO));
    rig_run(4);
    Vec3 wanted = {start.x * cosf(4 * rate), start.y, -start.x * sinf(4 * rate)};
    ASSERT_VEC3_NEAR(rig_position(bob), wanted, 0.005F);
}

// An odd seed gives it a breaking load, and so takes it from the chains to the other solver.
PROPERTY(a_welded_beam_bears_its_weight_and_its_moment, 2) {
    PhysicsJointDef def = add_level_rod(PHYSICS_WELD);
    def.break_force = 100.0F * SEED;
    PhysicsJoint weld = add_joint(def);
    for (int i = 0; i < 120; i++) {
        physics_apply_torque(rig_world(), def.body_b, (Vec3){0.01F, 2, 0});
        rig_step();
    }
    ASSERT_VEC3_NEAR(rig_position(def.body_b), VEC3_RIGHT, 0.001F);
    ASSERT_VEC3_NEAR(joint_state(weld).force, (Vec3){0, G, 0}, 0.01F);
    ASSERT_VEC3_NEAR(joint_state(weld).reaction, (Vec3){0, -G, 0}, 0.01F);
    ASSERT_VEC3_NEAR(joint_state(weld).torque, (Vec3){-0.01F, -2, G}, 0.005F);
}

TEST(a_slider_runs_down_its_rail_at_g_sin_theta_and_stops_at_its_limit) {
    PhysicsJointDef def = joint_to_world(PHYSICS_SLIDER, rig_add(rig_cube(VEC3_ZERO)), VEC3_UP);
    def.axis = (Vec3){cosf(0.5F), -sinf(0.5F), 0};
    def.limited = true;
    def.upper = 3;
    PhysicsJoint slider = add_joint(def);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_velocity(def.body_b), vec3_scale(def.axis, G * sinf(0.5F)), 0.003F);
    ASSERT_VEC3_NEAR(rig_spin(def.body_b), VEC3_ZERO, 0.001F);
    rig_run(1);
    ASSERT_NEAR(joint_state(slider).def.position, 3, 0.001);
    ASSERT_VEC3_NEAR(rig_position(def.body_b), vec3_scale(def.axis, 3), 0.001F);
}

// On a rod that turns at w, r = r_0 cosh(w t).
TEST(a_bead_flies_out_along_a_turning_slider) {
    PhysicsBodyDef hub = rig_ball(0.1F, VEC3_ZERO);
    hub.type = PHYSICS_KINEMATIC;
    hub.spin.y = 2;
    PhysicsBodyDef bead = rig_ball(0.1F, VEC3_RIGHT);
    bead.velocity.z = -2;
    bead.spin.y = 2;
    PhysicsJointDef def = joint_to_world(PHYSICS_SLIDER, rig_add(bead), VEC3_RIGHT);
    def.body_a = rig_add(hub);
    def.axis = VEC3_RIGHT;
    add_joint(def);
    rig_run(1);
    ASSERT_RELATIVE(vec3_length(rig_position(def.body_b)), coshf(2), 0.005);
}

PROPERTY(a_cone_keeps_the_swing_and_the_twist_within_their_limits, 4) {
    Random random = random_seeded(SEED);
    PhysicsBodyDef limb = rig_box((Vec3){1, 0.3F, 0.3F}, (Vec3){0.5F, 0, 0});
    limb.spin = vec3_add(random_in_ball(&random, 3), (Vec3){5, 0, 0});
    limb.angular_damping = 2;
    PhysicsJointDef def = joint_to_world(PHYSICS_CONE, rig_add(limb), VEC3_ZERO);
    def.axis = VEC3_RIGHT;
    def.cone_angle = 0.5F;
    def.limited = true;
    def.lower = -0.2F;
    def.upper = 0.3F;
    PhysicsJoint cone = add_joint(def);
    float max_twist = 0;
    for (int i = 0; i < 2400; i++) {
        rig_step();
        PhysicsJointDef now = joint_state(cone).def;
        ck_assert_float_le(acosf(fminf(now.axis_b.x, 1)), 0.503F);
        ck_assert_float_ge(now.position, -0.203F);
        max_twist = fmaxf(max_twist, now.position);
    }
    ASSERT_NEAR(max_twist, 0.3, 0.003);
    ASSERT_NEAR(rig_position(def.body_b).y, -0.5F * sinf(0.5F), 0.002);
}

// ---- Limits and motors

TEST(a_hinge_comes_to_rest_on_its_limit_which_bears_m_g_d_cos_theta) {
    PhysicsJointDef def = add_level_rod(PHYSICS_HINGE);
    def.position = 4; // Past half a turn, where angles wrap.
    def.limited = true;
    def.lower = 3;
    def.upper = 5;
    PhysicsJoint hinge = add_joint(def);
    rig_run(2);
    ASSERT_NEAR(joint_state(hinge).def.position, 3, 0.001);
    ASSERT_NEAR(rig_position(def.body_b).y, -sinf(1), 0.001);
    ASSERT_RELATIVE(joint_state(hinge).torque.z, G * cosf(1), 0.002);
}

// It gains T / I each second, with I about the hinge, until it has its speed.
// A stop has no restitution, however heavy the load and however light the arm.
PROPERTY(a_loaded_arm_stays_on_the_limit_that_it_falls_against, 6) {
    const float masses[] = {3, 30, 1000};
    rig_set_rate(SEED < 3 ? 120 : 60);
    PhysicsBody arm = rig_add(rig_box((Vec3){2, 0.1F, 0.1F}, (Vec3){1, 0, 0}));
    PhysicsBody load = add_weight(masses[SEED % 3], (Vec3){2.3F, 0, 0});
    rig_join(PHYSICS_WELD, arm, (Vec3){2, 0, 0}, load, (Vec3){2, 0, 0});
    PhysicsJointDef def = joint_to_world(PHYSICS_HINGE, arm, VEC3_ZERO);
    def.limited = true;
    def.lower = -0.5F;
    PhysicsJoint hinge = add_joint(def);
    rig_run(0.55F);
    for (int i = 0; i < 60; i++) {
        rig_step();
        ASSERT_NEAR(joint_state(hinge).def.position, -0.5, 0.005);
    }
}

TEST(a_bob_whirls_on_a_hinge_that_may_break_and_keeps_its_speed) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef bob = rig_ball(0.1F, VEC3_RIGHT);
    bob.velocity.y = bob.spin.z = 30;
    PhysicsJointDef def = joint_to_world(PHYSICS_HINGE, rig_add(bob), VEC3_ZERO);
    def.break_force = 10000;
    add_joint(def);
    rig_run(4); // 19 turns.
    ASSERT_RELATIVE(vec3_length(rig_velocity(def.body_b)), 30, 0.005);
}

TEST(a_motor_spins_up_at_its_torque_and_then_holds_its_speed) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsJointDef def = add_level_rod(PHYSICS_HINGE);
    def.motor_speed = 5;
    def.motor_limit = 4;
    add_joint(def);
    rig_run(1);
    ASSERT_RELATIVE(rig_spin(def.body_b).z, 3, 0.002);
    rig_run(1);
    ASSERT_RELATIVE(rig_spin(def.body_b).z, 5, 0.0005);
}

// It lifts a hanging rod until m g d sin(theta) is its stall torque.
TEST(a_motor_stalls_where_the_load_equals_its_torque) {
    rig_allow_sleep();
    PhysicsBody rod = rig_add(rig_box((Vec3){0.02F, 2, 0.02F}, (Vec3){0, -1, 0}));
    PhysicsJointDef def = joint_to_world(PHYSICS_HINGE, rod, VEC3_ZERO);
    def.motor_speed = 0.02F;
    def.motor_limit = G * sinf(0.2F);
    PhysicsJoint hinge = add_joint(def);
    rig_run(12);
    float overshoot = 0.02F / sqrtf(G * 0.75F); // It swings about that angle by v / w.
    ASSERT_NEAR(joint_state(hinge).def.position, 0.2, 1.05F * overshoot);
    ASSERT_RELATIVE(joint_state(hinge).torque.z, def.motor_limit, 0.001);
}

PROPERTY(a_slider_motor_lifts_only_what_weighs_less_than_its_force, 2) {
    PhysicsJointDef def = joint_to_world(PHYSICS_SLIDER, add_weight(2, VEC3_ZERO), VEC3_ZERO);
    def.axis = VEC3_UP;
    def.motor_speed = 0.1F;
    def.motor_limit = SEED == 0 ? 2.2F * G : 1.8F * G;
    add_joint(def);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(def.body_b).y, SEED == 0 ? 0.1F : -0.1F * G, 0.001);
}

TEST(the_slowest_motor_is_not_put_to_sleep) {
    rig_allow_sleep();
    PhysicsJointDef def = joint_to_world(PHYSICS_HINGE, rig_add(rig_cube(VEC3_ZERO)), VEC3_ZERO);
    def.motor_speed = 0.001F;
    def.motor_limit = 1;
    PhysicsJoint hinge = add_joint(def);
    rig_run(5);
    ASSERT_RELATIVE(joint_state(hinge).def.position, 0.005, 0.01);
}

// ---- Ropes and pulleys

TEST(a_rope_lets_a_weight_fall_freely_until_it_is_taut) {
    PhysicsJointDef def = joint_to_world(PHYSICS_ROPE, add_weight(3, VEC3_UP), VEC3_ZERO);
    def.length = 2;
    PhysicsJoint rope = add_joint(def);
    rig_run(0.75F);
    ASSERT_RELATIVE(rig_velocity(def.body_b).y, -0.75F * G, 1e-4);
    ASSERT_VEC3_NEAR(joint_state(rope).force, VEC3_ZERO, 0);
    rig_run(0.5F);
    ASSERT_NEAR(rig_position(def.body_b).y, -2, 0.001);
    ASSERT_RELATIVE(joint_state(rope).force.y, 3 * G, 0.001);
}

// From the bottom at v^2 = 3.5 g L it goes slack 30 degrees above the level, and tops out at
// 11/16 L.
TEST(a_swung_rope_goes_slack_where_its_tension_ends) {
    PhysicsBodyDef bob = rig_ball(0.05F, (Vec3){0, -1, 0});
    bob.velocity.x = sqrtf(3.5F * G);
    PhysicsBody body = rig_add(bob);
    add_joint(joint_to_world(PHYSICS_ROPE, body, VEC3_ZERO));
    float top = -1;
    for (int i = 0; i < 120; i++) {
        rig_step();
        top = fmaxf(top, rig_position(body).y);
    }
    ASSERT_NEAR(top, 11.0 / 16, 0.004);
}

// With n falls under b: a_a = g (m_a - m_b / n) / (m_a + m_b / n^2), and T = m_a (g - a_a).
// The rope takes the impulse along itself, so the bob leaves level and no energy is lost.
TEST(a_taut_rope_bears_a_slanting_elastic_impact) {
    const Vec3 way = {0.8F, -0.6F, 0}, place = {0, -2, 0};
    PhysicsBodyDef def = rig_ball(0.2F, place);
    def.material = (PhysicsMaterial){.restitution = 1};
    PhysicsBody bob = rig_add(def);
    rig_join(PHYSICS_ROPE, NO_HANDLE, VEC3_ZERO, bob, place);
    def.pose.position = vec3_add_scaled(place, way, -0.49F);
    def.velocity = vec3_scale(way, 3);
    def.gravity_scale = 0;
    rig_add(def);
    rig_run(0.04F);
    ASSERT_RELATIVE(rig_velocity(bob).x, 2 * 3 * way.x / (1 + square(way.x)), 0.005);
}

PROPERTY(atwoods_machine_accelerates_as_the_textbook_says, 3) {
    float falls = (float)SEED + 1;
    PhysicsJointDef def = joint_to_world(PHYSICS_PULLEY, add_weight(2, VEC3_RIGHT), VEC3_ZERO);
    def.body_a = add_weight(3, VEC3_ZERO);
    def.wheel_a = (Vec3){0, 10, 0};
    def.wheel_b = (Vec3){1, 10, 0};
    def.ratio = SEED == 0 ? 0 : falls;
    PhysicsJoint pulley = add_joint(def);
    rig_run(1);
    float acceleration = G * (3 - 2 / falls) / (3 + 2 / square(falls));
    ASSERT_RELATIVE(rig_velocity(def.body_a).y, -acceleration, 0.001);
    ASSERT_RELATIVE(rig_velocity(def.body_b).y, acceleration / falls, 0.001);
    ASSERT_RELATIVE(joint_state(pulley).reaction.y, 3 * (G - acceleration), 0.005);
    ASSERT_RELATIVE(joint_state(pulley).force.y, 3 * (G - acceleration) * falls, 0.005);
}

// ---- Breaking and editing

PROPERTY(a_joint_breaks_just_past_its_load_and_says_so_once, 8) {
    static const PhysicsJointType types[] = {PHYSICS_ROPE, PHYSICS_DISTANCE, PHYSICS_BALL};
    bool is_too_weak = SEED % 2 == 1;
    float strength = G * (is_too_weak ? 0.98F : 1.02F);
    PhysicsJointDef def = SEED < 6
                              ? joint_to_world(types[SEED / 2], add_weight(1, VEC3_ZERO), VEC3_UP)
                              : add_level_rod(PHYSICS_WELD);
    *(SEED < 6 ? &def.break_force : &def.break_torque) = strength;
    PhysicsJoint joint = add_joint(def);
    int breaks = 0;
    for (int i = 0; i < 60; i++) {
        rig_step();
        int count = 0;
        const PhysicsEvent *events = physics_events(rig_world(), &count);
        breaks += count == 1 && events->type == PHYSICS_JOINT_BROKE &&
                  handle_equal(events->joint, joint) && handle_equal(events->body_b, def.body_b);
    }
    ck_assert_int_eq(breaks, is_too_weak);
    ck_assert_int_eq(physics_counts(rig_world()).joints, !is_too_weak);
    ASSERT_NEAR(rig_velocity(def.body_b).y, is_too_weak ? -G / 2 : 0, 0.2);
}

// It can take away no more momentum than its breaking load gives in a step.
TEST(a_weak_weld_does_not_stop_a_heavy_ball) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsJointDef def = joint_to_world(PHYSICS_WELD, add_weight(1, VEC3_ZERO), VEC3_ZERO);
    def.break_force = 120;
    add_joint(def);
    PhysicsBody ball = add_weight(10, (Vec3){-1, 0, 0});
    physics_body_set_velocity(rig_world(), ball, (Vec3){20, 0, 0});
    rig_run(0.2F);
    ASSERT_NEAR(rig_momentum().x, 200 - 120 * rig_time_step(), 0.01);
}

TEST(a_motor_that_is_steered_in_every_tick_follows_and_stays_in_its_place) {
    PhysicsJointDef def = add_level_rod(PHYSICS_HINGE);
    def.motor_limit = 100;
    PhysicsJoint hinge = add_joint(def);
    for (int i = 0; i < 1200; i++) {
        def = joint_state(hinge).def;
        def.motor_speed = 2 * (1 - def.position);
        ck_assert_int_eq(physics_joint_redefine(rig_world(), hinge, &def), PHYSICS_OK);
        rig_step();
    }
    ASSERT_VEC3_NEAR(rig_position(def.body_b), (Vec3){cosf(1), sinf(1), 0}, 0.001F);
}

TEST(a_joint_can_be_lengthened_and_moved_to_another_body) {
    rig_allow_sleep();
    PhysicsBody first = add_weight(1, VEC3_ZERO);
    PhysicsJoint rope = add_joint(joint_to_world(PHYSICS_ROPE, first, VEC3_UP));
    rig_run(1);
    PhysicsJointDef def = joint_state(rope).def;
    def.length = 2;
    physics_joint_redefine(rig_world(), rope, &def);
    rig_run(2);
    ASSERT_NEAR(rig_position(first).y, -1, 0.001);
    def = joint_to_world(PHYSICS_BALL, add_weight(1, VEC3_RIGHT), VEC3_RIGHT);
    physics_joint_redefine(rig_world(), rope, &def);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(first).y, -G, 0.001);
    ASSERT_VEC3_NEAR(rig_position(def.body_b), VEC3_RIGHT, 0.001F);
}

TEST(figures_out_of_range_are_refused_and_change_nothing) {
    PhysicsJointDef good = add_level_rod(PHYSICS_HINGE);
    good.limited = true;
    PhysicsJoint joint = add_joint(good);
    PhysicsJointDef bad[] = {good, good, good, good, good, good};
    bad[0].lower = 1;
    bad[1].upper = 7;
    bad[2].motor_limit = -1;
    bad[3].break_force = -1;
    bad[4].type = PHYSICS_CONE;
    bad[5].motor_speed = NAN;
    for (int i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_int_eq(physics_joint_redefine(rig_world(), joint, &bad[i]),
                         i < 5 ? PHYSICS_BAD_JOINT : PHYSICS_NOT_FINITE);
    }
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position(good.body_b), VEC3_RIGHT, 0.001F);
    physics_joint_destroy(rig_world(), joint);
    ck_assert_int_eq(physics_joint_redefine(rig_world(), joint, &good), PHYSICS_STALE_HANDLE);
}
