// Given masses, axis locks and kinematic targets.
#include "physics/support/rig.h"

#define ALL_SPINS (PHYSICS_LOCK_SPIN_X | PHYSICS_LOCK_SPIN_Y | PHYSICS_LOCK_SPIN_Z)

static PhysicsBodyDef with_moments(PhysicsBodyDef def, Vec3 moments) {
    def.inertia[0].x = moments.x;
    def.inertia[1].y = moments.y;
    def.inertia[2].z = moments.z;
    return def;
}

// a = g sin(theta) / (1 + I / m r^2), for a solid cylinder's inertia and for a hollow one's.
PROPERTY(a_hollow_roller_loses_to_a_solid_one, 2) {
    float shape = SEED == 0 ? 0.5F : 1;
    rig_set_gravity((Vec3){G * sinf(0.3F), -G * cosf(0.3F), 0});
    rig_add(rig_ground(1));
    PhysicsBody roller = rig_add(
        with_moments(rig_ball(0.5F, (Vec3){0, 0.5F, 0}), (Vec3){0.15F, 0.15F, shape * 0.25F}));
    rig_run(2);
    ASSERT_RELATIVE(rig_velocity(roller).x, 2 * G * sinf(0.3F) / (1 + shape), 0.002);
}

TEST(a_density_gives_the_mass_and_describing_gives_that_back) {
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.density = 1000;
    PhysicsBody ball = rig_add(def);
    ASSERT_RELATIVE(rig_state(ball).mass, 1000 * PI / 6, 1e-5);
    physics_body_describe(rig_world(), ball, &def);
    def.mass *= 2;
    physics_body_redefine(rig_world(), ball, &def);
    ASSERT_RELATIVE(rig_state(ball).mass, 2000 * PI / 6, 1e-5);
}

// A cube that overhangs a ledge stays on it only if its centre of mass does.
PROPERTY(a_given_centre_of_mass_decides_whether_a_box_tips, 2) {
    rig_add(rig_fixed(rig_cube((Vec3){-0.5F, -0.5F, 0})));
    PhysicsBodyDef def = rig_cube((Vec3){0.2F, 0.5F, 0});
    def.has_centre_of_mass = true;
    def.centre_of_mass.x = SEED == 0 ? -0.25F : -0.15F;
    PhysicsBody box = rig_add(def);
    ASSERT_NEAR(rig_position(box).x, 0.2F + def.centre_of_mass.x, 1e-6);
    rig_run(3);
    ck_assert_int_eq(rig_position(box).y > 0.499F, SEED == 0);
}

// A ball whose centre of mass is d low rocks at w^2 = m g d / (I + m (r - d)^2).
TEST(a_weighted_ball_rocks_with_the_period_of_theory) {
    rig_add(rig_ground(1));
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){0, 0.5F, 0});
    def.has_centre_of_mass = true;
    def.centre_of_mass.y = -0.2F;
    def.pose.rotation = quat_from_axis_angle((Vec3){0, 0, 1}, 0.05F);
    PhysicsBody ball = rig_add(def);
    rig_run(2.5F);
    float rate = sqrtf(G * 0.2F / (0.1F + 0.09F));
    ASSERT_NEAR(2 * rig_state(ball).pose.rotation.z, 0.05F * cosf(2.5F * rate), 0.001);
}

TEST(an_impossible_inertia_density_or_lock_is_refused) {
    PhysicsBody body;
    PhysicsBodyDef cube = rig_cube(VEC3_ZERO);
    PhysicsBodyDef bad[] = {
        with_moments(cube, (Vec3){1, 1, 0}), with_moments(cube, (Vec3){-1, -1, 5}),
        with_moments(cube, (Vec3){1, NAN, 1}), with_moments(cube, (Vec3){1, 1, 1})};
    bad[3].inertia[0].y = 0.5F;
    for (int i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_int_eq(physics_body_create(rig_world(), &bad[i], &body), PHYSICS_BAD_INERTIA);
    }
    cube.density = -1;
    ck_assert_int_eq(physics_body_create(rig_world(), &cube, &body), PHYSICS_BAD_MASS);
    cube.locks = 64;
    ck_assert_int_eq(physics_body_create(rig_world(), &cube, &body), PHYSICS_BAD_SETTING);
}

PROPERTY(a_body_that_is_locked_to_a_plane_never_leaves_it, 4) {
    Random random = random_seeded(SEED);
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_box((Vec3){1, 0.5F, 0.3F}, (Vec3){0, 2, 0});
    def.pose.rotation = rig_random_rotation(&random);
    def.velocity = random_in_ball(&random, 3);
    def.spin = random_in_ball(&random, 5);
    def.material.restitution = 0.5F;
    def.locks = PHYSICS_LOCK_Z | PHYSICS_LOCK_SPIN_X | PHYSICS_LOCK_SPIN_Y;
    PhysicsBody box = rig_add(def);
    float energy = rig_energy();
    rig_run(3);
    Quat turn = quat_mul(rig_state(box).pose.rotation, quat_inverse(def.pose.rotation));
    ASSERT_VEC3_NEAR((Vec3){turn.x, turn.y, rig_position(box).z}, VEC3_ZERO, 1e-5F);
    ck_assert_float_lt(rig_energy(), energy);
    ck_assert_float_gt(rig_position(box).y, 0.14F);
}

// On a fixed axle n, it is n . I n that resists, and not 1 / (n . I^-1 n).
TEST(a_skew_body_on_an_axle_has_the_moment_of_inertia_about_that_axle) {
    PhysicsBodyDef def = with_moments(rig_cube(VEC3_ZERO), (Vec3){1, 3, 3});
    def.pose.rotation = quat_from_axis_angle(VEC3_UP, PI / 4);
    def.locks = PHYSICS_LOCK_SPIN_X | PHYSICS_LOCK_SPIN_Y;
    PhysicsBody wheel = rig_add(def);
    for (int i = 0; i < 120; i++) {
        physics_apply_torque(rig_world(), wheel, (Vec3){5, 5, 4});
        rig_step();
    }
    ASSERT_VEC3_NEAR(rig_spin(wheel), (Vec3){0, 0, 2}, 0.001F);
}

TEST(a_ball_that_cannot_turn_slides_as_a_block) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){0, 0.5F, 0});
    def.velocity.x = 5;
    def.material.rolling_resistance = 0.01F;
    def.locks = ALL_SPINS;
    PhysicsBody ball = rig_add(def);
    rig_run(2);
    ASSERT_RELATIVE(rig_position(ball).x, 25 / G, 0.005);
}

TEST(a_body_that_is_locked_in_place_is_as_firm_as_a_wall) {
    PhysicsBodyDef def = rig_cube(VEC3_ZERO);
    def.locks = PHYSICS_LOCK_X | PHYSICS_LOCK_Y | PHYSICS_LOCK_Z | ALL_SPINS;
    PhysicsBody shelf = rig_add(def);
    def = rig_ball(0.1F, (Vec3){0, 1.6F, 0});
    def.material.restitution = 0.5F;
    PhysicsBody ball = rig_add(def);
    rig_run(0.5F);
    ASSERT_RELATIVE(rig_energy() - 0.6F * G, 0.25F * G, 0.02);
    rig_run(3);
    ASSERT_NEAR(rig_position(ball).y, 0.6, 0.001);
    ASSERT_VEC3_NEAR(rig_position(shelf), VEC3_ZERO, 0);
}

PROPERTY(a_kinematic_body_goes_steadily_to_its_target_and_stays, 4) {
    Random random = random_seeded(SEED);
    rig_allow_sleep();
    PhysicsBodyDef def = rig_cube(VEC3_ZERO);
    def.type = PHYSICS_KINEMATIC;
    PhysicsBody body = rig_add(def);
    rig_run(0.1F);
    Transform goal = {random_in_ball(&random, 5)};
    goal.rotation = rig_random_rotation(&random);
    ck_assert_int_eq(physics_body_move_to(rig_world(), body, goal, 1), PHYSICS_OK);
    rig_run(0.5F);
    Transform half = transform_lerp(TRANSFORM_IDENTITY, goal, 0.5F);
    ASSERT_VEC3_NEAR(rig_position(body), half.position, 1e-4F);
    ASSERT_VEC3_NEAR(rig_velocity(body), goal.position, 1e-3F);
    ASSERT_NEAR(fabsf(quat_dot(rig_state(body).pose.rotation, half.rotation)), 1, 1e-6);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position(body), goal.position, 0);
    ASSERT_NEAR(quat_dot(rig_state(body).pose.rotation, goal.rotation), 1, 1e-6);
    ck_assert(!rig_state(body).awake);
}

TEST(a_lift_that_is_sent_on_in_every_tick_carries_its_load) {
    PhysicsBodyDef def = rig_cube(VEC3_ZERO);
    def.type = PHYSICS_KINEMATIC;
    PhysicsBody lift = rig_add(def);
    PhysicsBody load = rig_add(rig_cube(VEC3_UP));
    Transform pose = TRANSFORM_IDENTITY;
    for (int i = 1; i <= 120; i++) {
        pose.position = vec3_scale((Vec3){1, 1, 0}, square((float)i / 120));
        physics_body_move_to(rig_world(), lift, pose, 0);
        rig_step();
    }
    ASSERT_VEC3_NEAR(rig_position(load), (Vec3){1, 2, 0}, 0.005F);
    ck_assert_int_eq(physics_body_move_to(rig_world(), load, pose, 0), PHYSICS_NOT_KINEMATIC);
}
