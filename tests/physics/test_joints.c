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
