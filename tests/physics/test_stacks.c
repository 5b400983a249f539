// Bodies at rest on each other, and sleep.
#include "physics/support/rig.h"

static PhysicsBody stack_cubes(int count, float x) {
    PhysicsBody top = NO_HANDLE;
    for (int i = 0; i < count; i++) {
        top = rig_add(rig_cube((Vec3){x, 0.5F + (float)i, 0}));
    }
    return top;
}

TEST(the_ground_bears_the_weight_of_a_stack) {
    PhysicsBody ground = rig_add(rig_ground(0.5F));
    stack_cubes(3, 0);
    rig_run(1);
    PhysicsContact contacts[4];
    ck_assert_int_eq(physics_contacts(rig_world(), contacts, 4), 3);
    ck_assert_int_eq(physics_body_contacts(rig_world(), ground, contacts, 4), 1);
    ck_assert(handle_equal(contacts[0].body_b, ground));
    ASSERT_VEC3_NEAR(contacts[0].normal, (Vec3){0, -1, 0}, 1e-4F);
    ASSERT_VEC3_NEAR(contacts[0].point, VEC3_ZERO, 0.01F);
    ASSERT_RELATIVE(contacts[0].normal_impulse / rig_time_step(), 3 * G, 0.001);
}

TEST(a_tower_of_twenty_cubes_stands) {
    rig_add(rig_ground(0.5F));
    PhysicsBody top = stack_cubes(20, 0);
    rig_run(5);
    ASSERT_VEC3_NEAR(rig_position(top), (Vec3){0, 19.5F, 0}, 0.02F);
    ASSERT_VEC3_NEAR(rig_velocity(top), VEC3_ZERO, 0.005F);
}

PROPERTY(a_light_cube_bears_a_heavy_one, 4) {
    rig_add(rig_ground(0.5F));
    stack_cubes(1, 0);
    PhysicsBodyDef def = rig_cube((Vec3){0, 1.5F, 0});
    def.mass = powf(10, (float)(1 + SEED));
    PhysicsBody heavy = rig_add(def);
    rig_run(5);
    ASSERT_VEC3_NEAR(rig_position(heavy), def.pose.position, 0.005F);
}

PROPERTY(a_cube_that_is_dropped_on_a_lighter_one_stops_dead, 4) {
    rig_add(rig_ground(0.5F));
    stack_cubes(1, 0);
    PhysicsBodyDef def = rig_cube((Vec3){0.1F, 3.5F, 0.05F});
    def.mass = powf(10, (float)SEED);
    PhysicsBody heavy = rig_add(def);
    for (int i = 0; i < 180; i++) {
        rig_step();
        ASSERT_THAT(rig_velocity(heavy).y < 0.1F, "it rebounds at %g m/s", rig_velocity(heavy).y);
    }
    ASSERT_VEC3_NEAR(rig_position(heavy), (Vec3){0.1F, 1.5F, 0.05F}, 0.002F);
}

TEST(a_tower_of_dice_stands) {
    rig_add(rig_ground(0.5F));
    PhysicsBody top = NO_HANDLE;
    for (int i = 0; i < 10; i++) {
        top = rig_add(rig_box((Vec3){0.01F, 0.01F, 0.01F}, (Vec3){0, 0.005F + 0.01F * i, 0}));
    }
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position(top), (Vec3){0, 0.095F, 0}, 1e-4F);
}

PROPERTY(a_tower_of_grains_stands, 3) {
    Random random = random_seeded(SEED);
    float edge = 0.001F + 0.0015F * (float)SEED;
    rig_add(rig_ground(0.5F));
    PhysicsBody top = NO_HANDLE;
    for (int i = 0; i < 8; i++) {
        Vec3 at = vec3_scale(random_in_ball(&random, 0.02F), edge);
        at.y = edge * (0.5F + (float)i);
        top = rig_add(rig_box((Vec3){edge, edge, edge}, at));
    }
    rig_run(2);
    ASSERT_VEC3_NEAR(rig_position(top), (Vec3){0, 7.5F * edge, 0}, 0.1F * edge);
}

static void add_raft(int side) {
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        rig_add(rig_cube((Vec3){(float)(i % side), 0.5F, (float)row}));
    }
}

TEST(a_load_sinks_no_farther_for_standing_on_a_large_raft) {
    float sinks[2];
    for (int i = 0; i < COUNT_OF(sinks); i++) {
        rig_reset();
        rig_add(rig_ground(0.5F));
        add_raft(i == 0 ? 1 : 25);
        rig_add(rig_cube((Vec3){0, 1.5F, 0}));
        rig_add(rig_cube((Vec3){0, 2.5F, 0}));
        PhysicsBodyDef def = rig_cube((Vec3){0, 3.5F, 0});
        def.mass = 600;
        PhysicsBody load = rig_add(def);
        rig_run(0.3F);
        sinks[i] = 3.5F - rig_position(load).y;
    }
    ASSERT_NEAR(sinks[0], 0, 0.005);
    ASSERT_NEAR(sinks[1], sinks[0], 0.0005);
}

// On a pyramid of 3 to 6 layers, with up to a thousand times a cube's mass.
PROPERTY(a_weight_that_is_dropped_on_a_pyramid_does_not_rebound, 4) {
    int layers = 3 + SEED;
    rig_add(rig_ground(0.5F));
    for (int row = 0; row < layers; row++) {
        for (int i = 0; i <= layers - row; i++) {
            rig_add(rig_cube((Vec3){(float)i - (float)(layers - row) / 2, (float)row + 0.5F, 0}));
        }
    }
    PhysicsBodyDef def = rig_cube((Vec3){0.1F, (float)layers + 2, 0});
    def.mass = 1000 / powf(4, (float)SEED);
    PhysicsBody weight = rig_add(def);
    for (int i = 0; i < 120; i++) {
        rig_step();
        ASSERT_THAT(rig_velocity(weight).y < 0.15F, "it rebounds at %g m/s",
                    rig_velocity(weight).y);
    }
    ASSERT_NEAR(rig_position(weight).y, layers + 0.5, 0.01);
}

TEST(a_pyramid_does_not_spread) {
    rig_add(rig_ground(0.5F));
    PhysicsBody top = NO_HANDLE;
    for (int row = 0; row < 8; row++) {
        for (int i = 0; i < 8 - row; i++) {
            top = rig_add(rig_cube((Vec3){i + row / 2.0F - 3.5F, row + 0.5F, 0}));
        }
    }
    rig_run(3);
    ASSERT_NEAR(vec2_length(vec3_to_plan(rig_position(top))), 0, 0.001);
    ASSERT_NEAR(rig_position(top).y, 7.5, 0.005);
}

// Its blocks brace each other along it, but nothing does across it.
TEST(a_tall_thin_wall_does_not_buckle) {
    enum { COURSES = 45 };
    rig_add(rig_ground(0.5F));
    PhysicsBody top = NO_HANDLE;
    for (int row = 0; row < COURSES; row++) {
        float joint = row % 2 == 0 ? 0.5F : -0.5F, y = 0.5F + (float)row;
        float lean = 0.001F * (float)row;
        rig_add(rig_box((Vec3){1.5F + joint, 1, 1}, (Vec3){(joint - 1.5F) / 2, y, lean}));
        top = rig_add(rig_box((Vec3){1.5F - joint, 1, 1}, (Vec3){(joint + 1.5F) / 2, y, lean}));
    }
    Vec3 start = rig_position(top);
    rig_run(8);
    ASSERT_VEC3_NEAR(rig_position(top), start, 0.05F);
}

// Counting from the top, plank k may overhang the next by 1 / 2k of its length.
static bool overhang_stands(float fraction_of_limit) {
    rig_reset();
    rig_add(rig_fixed(rig_box((Vec3){10, 10, 10}, (Vec3){-5, -5, 0})));
    PhysicsBody top = NO_HANDLE;
    float end = 0;
    for (int k = 4; k >= 1; k--) {
        end += fraction_of_limit * 2 / (2 * (float)k);
        top = rig_add(rig_box((Vec3){2, 0.2F, 1}, (Vec3){end - 1, 0.9F - 0.2F * (float)k, 0}));
    }
    rig_run(4);
    return rig_position(top).y > 0.68F;
}

TEST(planks_overhang_by_the_harmonic_series) {
    ck_assert(overhang_stands(0.97F));
    ck_assert(!overhang_stands(1.03F));
}

PROPERTY(bodies_that_start_inside_each_other_part_gently, 8) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef a = SEED % 2 == 0 ? rig_cube(VEC3_ZERO) : rig_ball(0.5F, VEC3_ZERO);
    PhysicsBodyDef b = SEED % 4 < 2 ? rig_cube(VEC3_ZERO) : rig_ball(0.5F, VEC3_ZERO);
    b.pose.position = SEED < 4 ? VEC3_ZERO : random_in_ball(&random, 0.3F);
    b.material.restitution = 1;
    PhysicsBody first = rig_add(a);
    PhysicsBody second = rig_add(b);
    for (int i = 0; i < 240; i++) {
        rig_step();
        ASSERT_VEC3_NEAR(rig_velocity(second), VEC3_ZERO, 0.5F);
    }
    ck_assert_float_gt(vec3_distance(rig_position(first), rig_position(second)), 0.995F);
}

// ---- Sleep

TEST(a_stack_sleeps_and_wakes_as_one_while_its_neighbour_sleeps_on) {
    rig_allow_sleep();
    rig_add(rig_ground(0.5F));
    PhysicsBody top = stack_cubes(3, 0);
    PhysicsBody neighbour = stack_cubes(2, 5);
    rig_run(1.5F);
    ck_assert_int_eq(physics_counts(rig_world()).awake_bodies, 0);
    ck_assert_int_eq(physics_counts(rig_world()).pairs, 0);
    ck_assert_int_ne(rig_state(top).island, rig_state(neighbour).island);

    physics_apply_impulse(rig_world(), top, (Vec3){0.1F, 0, 0});
    rig_step();
    ck_assert_int_eq(physics_counts(rig_world()).awake_bodies, 3);
    ck_assert_int_eq(rig_event_count(PHYSICS_CONTACT_BEGIN), 0); // They had never parted.
}

TEST(a_sleeper_that_is_hit_takes_its_part_of_the_impact) {
    rig_allow_sleep();
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.start_asleep = true;
    PhysicsBody sleeper = rig_add(def);
    def = rig_ball(0.5F, (Vec3){-3, 0, 0});
    def.velocity.x = 10;
    rig_add(def);
    rig_run(0.1F);
    ck_assert(!rig_state(sleeper).awake);
    rig_run(0.4F);
    ASSERT_RELATIVE(rig_velocity(sleeper).x, 5, 0.001);
}

PROPERTY(a_sleeper_falls_when_its_support_goes, 4) {
    rig_allow_sleep();
    PhysicsBodyDef def = rig_box((Vec3){4, 1, 4}, (Vec3){0, -0.5F, 0});
    def.type = SEED == 3 ? PHYSICS_KINEMATIC : PHYSICS_STATIC;
    PhysicsBody shelf = rig_add(def);
    PhysicsBody top = stack_cubes(2, 0);
    rig_run(2);
    ck_assert(!rig_state(top).awake);
    def.mask = 0;
    PhysicsStatus status =
        SEED == 0   ? physics_body_destroy(rig_world(), shelf)
        : SEED == 1 ? physics_body_set_pose(rig_world(), shelf, (Transform){{50}, QUAT_IDENTITY})
        : SEED == 2 ? physics_body_redefine(rig_world(), shelf, &def)
                    : physics_body_set_velocity(rig_world(), shelf, (Vec3){0, -20, 0});
    ck_assert_int_eq(status, PHYSICS_OK);
    rig_run(0.5F);
    ASSERT_RELATIVE(1.5F - rig_position(top).y, G / 8, 0.01);
}

TEST(neither_a_slow_drifter_nor_a_body_that_must_not_sleep_does) {
    rig_allow_sleep();
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef drifter = rig_cube(VEC3_ZERO);
    drifter.velocity.x = 0.005F;
    rig_add(drifter);
    PhysicsBodyDef sentry = rig_cube((Vec3){5, 0, 0});
    sentry.never_sleep = true;
    rig_add(sentry);
    rig_run(3);
    ck_assert_int_eq(physics_counts(rig_world()).awake_bodies, 2);
}

// Half a period takes pi sqrt(l / g), and the bob never moves at more than 3 mm/s.
PROPERTY(a_slow_pendulum_swings_on, 3) {
    rig_allow_sleep();
    float length = 20 + 40 * (float)SEED;
    Vec3 start = {0.004F, 0, 0};
    PhysicsBody bob = rig_add(rig_ball(0.2F, start));
    rig_join(PHYSICS_DISTANCE, NO_HANDLE, (Vec3){0, length, 0}, bob, start);
    rig_run(PI * sqrtf(length / G));
    ASSERT_RELATIVE(rig_position(bob).x, -start.x, 0.02);
}

TEST(a_damped_pendulum_sleeps_at_its_centre) {
    rig_allow_sleep();
    PhysicsBodyDef def = rig_ball(0.2F, (Vec3){0.05F, 0, 0});
    def.linear_damping = 1;
    PhysicsBody bob = rig_add(def);
    rig_join(PHYSICS_DISTANCE, NO_HANDLE, (Vec3){0, 30, 0}, bob, def.pose.position);
    rig_run(25);
    ck_assert(!rig_state(bob).awake);
    ASSERT_NEAR(rig_position(bob).x, 0, 0.0005);
}

TEST(a_ball_rolls_down_the_gentlest_slope) {
    rig_allow_sleep();
    rig_set_gravity((Vec3){0.002F, -G, 0});
    rig_add(rig_ground(0.5F));
    PhysicsBody ball = rig_add(rig_ball(0.3F, (Vec3){0, 0.3F, 0}));
    rig_run(4);
    ASSERT_RELATIVE(rig_velocity(ball).x, 5.0F / 7 * 0.002F * 4, 0.01);
}

// Its points of contact lie in a line, however many triangles they are on.
TEST(a_log_rolls_down_the_gentlest_slope_of_a_mesh) {
    rig_allow_sleep();
    rig_set_gravity((Vec3){0.02F, -G, 0});
    rig_add(rig_grid(16, 0.5F));
    PhysicsBodyDef def = rig_shape(collider_create_capsule(0.3F, 2, NULL), (Vec3){0.1F, 0.3F, 0});
    def.pose.rotation = quat_from_axis_angle((Vec3){1, 0, 0}, PI / 2);
    PhysicsBody log = rig_add(def);
    rig_run(3);
    float moment = rig_state(log).inertia[1].y;
    ASSERT_RELATIVE(rig_velocity(log).x, 0.02F * 3 / (1 + moment / square(0.3F)), 0.01);
}

// The top one has landed after 0.9 s. Box3D puts such a column to sleep in about 3 s.
PROPERTY(a_column_of_dropped_cubes_soon_sleeps, 4) {
    Random random = random_seeded(SEED);
    rig_allow_sleep();
    rig_add(rig_ground(0.5F));
    PhysicsBody top = NO_HANDLE;
    for (int i = 0; i < 8; i++) {
        Vec3 at = random_in_ball(&random, 0.15F);
        at.y = 1 + 1.5F * (float)i;
        top = rig_add(rig_cube(at));
    }
    rig_run(3);
    ck_assert(!rig_state(top).awake);
    ASSERT_NEAR(rig_position(top).y, 7.5, 0.02);
}

TEST(a_pillar_that_barely_overhangs_does_not_sleep_as_it_topples) {
    rig_allow_sleep();
    rig_add(rig_fixed(rig_cube((Vec3){0, 0.5F, 0})));
    PhysicsBody pillar = rig_add(rig_box((Vec3){1, 6, 1}, (Vec3){0.505F, 4, 0}));
    rig_run(6);
    ck_assert_float_lt(rig_position(pillar).y, 3);
}
