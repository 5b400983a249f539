// Conveyors, the materials of parts, and which pairs meet.
#include "physics/support/rig.h"

// ---- Conveyors

static PhysicsBodyDef belt(float speed) {
    PhysicsBodyDef def = rig_ground(0.5F);
    def.surface_velocity.x = speed;
    return def;
}

// It gains speed at mu g until it has the belt's, and by then has slipped u^2 / 2 mu g.
PROPERTY(a_belt_carries_a_crate_along_its_own_axis, 4) {
    rig_allow_sleep();
    PhysicsBodyDef def = belt(2);
    def.pose.rotation = quat_from_axis_angle(VEC3_UP, (float)SEED);
    Vec3 along = quat_rotate(def.pose.rotation, (Vec3){1, 0, 0});
    PhysicsBodyDef cube = rig_cube((Vec3){0, 0.5F, 0});
    PhysicsBody crate = SEED % 2 == 0 ? rig_add(cube) : NO_HANDLE;
    rig_add(def);
    crate = SEED % 2 == 0 ? crate : rig_add(cube);
    rig_run(0.25F);
    ASSERT_VEC3_NEAR(rig_velocity(crate), vec3_scale(along, 0.5F * G * 0.25F), 0.005F);
    rig_run(1.75F);
    ASSERT_RELATIVE(vec3_dot(rig_position(crate), along), 2 * 2 - 4 / G, 0.003);
    PhysicsContact contact;
    ck_assert_int_eq(physics_contacts(rig_world(), &contact, 1), 1);
    ASSERT_VEC3_NEAR(contact.slip_velocity, VEC3_ZERO, 0.001F);
}

TEST(a_loaded_belt_gives_the_same_bits_with_simd_and_without) {
    uint64_t hashes[2];
    for (int tuned = 0; tuned < COUNT_OF(hashes); tuned++) {
        rig_reset();
        PhysicsWorldDef settings = physics_world_settings(rig_world());
        settings.tuned = tuned;
        physics_world_configure(rig_world(), &settings);
        PhysicsBodyDef def = belt(2);
        def.surface_velocity.z = -1;
        rig_add(def);
        PhysicsBody crate = NO_HANDLE;
        for (int i = 0; i < 12; i++) {
            crate = rig_add(rig_cube((Vec3){2 * (float)i, 0.5F, 0}));
        }
        rig_run(1);
        ASSERT_VEC3_NEAR(rig_velocity(crate), def.surface_velocity, 0.001F);
        hashes[tuned] = physics_state_hash(rig_world());
    }
    ck_assert(hashes[0] == hashes[1]);
}

// In the belt's frame it slides at -u, and so ends up rolling at -5/7 u.
PROPERTY(a_ball_on_a_belt_takes_two_sevenths_of_its_speed, 2) {
    rig_add(belt(1));
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){0, 0.5F + (float)SEED, 0});
    def.material.restitution = 0.8F * (float)SEED;
    PhysicsBody ball = rig_add(def);
    rig_run(0.6F);
    ASSERT_RELATIVE(rig_velocity(ball).x, 2.0F / 7, 0.003);
}

TEST(a_belt_that_starts_wakes_its_load_and_never_lifts_it) {
    rig_allow_sleep();
    PhysicsBody ground = rig_add(belt(0));
    PhysicsBody crate = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_run(1);
    ck_assert(!rig_state(crate).awake);
    PhysicsBodyDef def = belt(0.1F);
    def.surface_velocity.y = 5;
    ck_assert_int_eq(physics_body_redefine(rig_world(), ground, &def), PHYSICS_OK);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_velocity(crate), (Vec3){0.1F, 0, 0}, 0.001F);
    def.surface_velocity.z = NAN;
    ck_assert_int_eq(physics_body_redefine(rig_world(), ground, &def), PHYSICS_NOT_FINITE);
}

// ---- A material for each part

TEST(a_crate_on_a_very_slow_belt_is_not_put_to_sleep) {
    rig_allow_sleep();
    rig_add(belt(0.0005F));
    PhysicsBody crate = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_run(10);
    ASSERT_RELATIVE(vec3_length(vec3_on_plane(rig_position(crate), VEC3_UP)), 0.005, 0.02);
}

static PhysicsMaterial rough(float friction) {
    return (PhysicsMaterial){.friction = friction};
}

// The weight is shared equally between the runners, which lie side by side. The turn that their
// difference makes has hardly begun.
TEST(a_sledge_slows_by_the_mean_of_its_runners_friction) {
    const Collider *runner = rig_keep(collider_create_box((Vec3){4, 0.1F, 0.1F}, NULL));
    ColliderPart parts[] = {{runner, {{0, 0, -0.5F}, QUAT_IDENTITY}},
                            {runner, {{0, 0, 0.5F}, QUAT_IDENTITY}}};
    Collider *shape = collider_create_compound(parts, 2, NULL);
    ck_assert_int_eq(physics_collider_set_material(shape, 1, 1, rough(0.04F)), PHYSICS_OK);
    rig_add(rig_ground(1));
    PhysicsBodyDef def = rig_shape(shape, (Vec3){0, 0.05F, 0});
    def.material = rough(0.36F);
    def.velocity.x = 10;
    PhysicsBody sledge = rig_add(def);
    rig_run(0.25F);
    ASSERT_RELATIVE(10 - rig_velocity(sledge).x, (0.2F + 0.6F) / 2 * G * 0.25F, 0.01);
}

// Two squares of 20 m, which meet along x = 0. The first two triangles are on the left.
static Collider *two_squares(void) {
    const Vec3 corners[] = {{-20, 0, -10}, {-20, 0, 10}, {0, 0, -10},
                            {0, 0, 10},    {20, 0, -10}, {20, 0, 10}};
    const int indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};
    return collider_create_mesh(corners, COUNT_OF(corners), indices, 4, NULL);
}

TEST(a_puck_crosses_the_ice_of_a_mesh_and_stops_on_the_rest) {
    Collider *floor = two_squares();
    ck_assert_int_eq(physics_collider_set_material(floor, 0, 2, rough(0)), PHYSICS_OK);
    rig_add(rig_fixed(rig_shape(floor, VEC3_ZERO)));
    PhysicsBodyDef def = rig_box((Vec3){0.2F, 0.05F, 0.2F}, (Vec3){-5, 0.025F, 1});
    def.velocity.x = 8;
    PhysicsBody puck = rig_add(def);
    rig_run(3);
    ASSERT_VEC3_NEAR(rig_position(puck), (Vec3){64 / G, 0.025F, 1}, 0.07F); // A step's travel.
}

PROPERTY(a_ball_bounces_by_the_triangle_that_it_hits, 2) {
    Collider *floor = two_squares();
    physics_collider_set_material(floor, 2, 2, (PhysicsMaterial){.restitution = 0.7F});
    rig_add(rig_fixed(rig_shape(floor, VEC3_ZERO)));
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){SEED == 0 ? -0.1F : 0.1F, 1, 0});
    def.velocity.y = -3;
    PhysicsBody ball = rig_add(def);
    rig_run(0.5F);
    ASSERT_VEC3_NEAR(rig_velocity(ball), (Vec3){0, 3 * 0.7F * (float)SEED, 0}, 0.003F);
}

TEST(a_material_is_refused_for_a_part_that_is_not_there) {
    Collider *floor = two_squares();
    Collider *ball = collider_create_sphere(1, NULL);
    rig_keep(floor);
    rig_keep(ball);
    ck_assert_int_eq(physics_collider_set_material(floor, 3, 2, rough(1)), PHYSICS_BAD_PART);
    ck_assert_int_eq(physics_collider_set_material(floor, -1, 1, rough(1)), PHYSICS_BAD_PART);
    ck_assert_int_eq(physics_collider_set_material(ball, 0, 1, rough(1)), PHYSICS_BAD_PART);
    ck_assert_int_eq(physics_collider_set_material(floor, 0, 1, rough(-1)), PHYSICS_BAD_MATERIAL);
    for (int i = 0; i < 256; i++) {
        ck_assert_int_eq(physics_collider_set_material(floor, 0, 1, rough((float)i)),
                         i < 255 ? PHYSICS_OK : PHYSICS_BAD_PART);
    }
}

// ---- Which pairs meet

// Slowly, and at a speed that needs a sweep. Those that meet go on at half the speed.
PROPERTY(bodies_of_one_group_pass_through_each_other, 6) {
    const int groups[][2] = {{7, 7}, {7, 8}, {0, 0}};
    float speed = SEED < 3 ? 2 : 500;
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_cube(VEC3_ZERO);
    def.group = groups[SEED % 3][0];
    rig_add(def);
    def.pose.position.x = -2;
    def.velocity.x = speed;
    def.group = groups[SEED % 3][1];
    PhysicsBody mover = rig_add(def);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(mover).x, SEED % 3 == 0 ? speed : speed / 2, 0.001);
}

static bool is_wholly_above(void *context, PhysicsPair pair) {
    return physics_body_pose(context, pair.body_b).position.y > 0.55F;
}

TEST(a_pair_filter_makes_a_platform_that_is_solid_only_from_above) {
    rig_allow_sleep();
    rig_add(rig_fixed(rig_box((Vec3){4, 0.2F, 4}, VEC3_ZERO)));
    PhysicsBodyDef def = rig_cube((Vec3){0, -1, 0});
    def.velocity.y = 8;
    PhysicsBody jumper = rig_add(def);
    physics_world_set_pair_filter(rig_world(), is_wholly_above, rig_world());
    rig_run(0.5F);
    ASSERT_RELATIVE(rig_velocity(jumper).y, 8 - G / 2, 0.001);
    rig_run(2.5F);
    ASSERT_NEAR(rig_position(jumper).y, 0.6, 0.001);
}

static bool none_meet(void *context, PhysicsPair pair) {
    (void)context;
    (void)pair;
    return false;
}

TEST(a_new_filter_ends_the_contacts_of_sleepers) {
    rig_allow_sleep();
    rig_add(rig_ground(0.5F));
    PhysicsBody crate = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_run(1);
    physics_world_set_pair_filter(rig_world(), none_meet, NULL);
    rig_step();
    ck_assert_int_eq(rig_event_count(PHYSICS_CONTACT_END), 1);
    ASSERT_RELATIVE(rig_velocity(crate).y, -G * rig_time_step(), 0.001);
}

// ---- Manifolds that are carried on

PROPERTY(a_resting_body_feels_a_new_material_or_shape_at_once, 2) {
    rig_set_gravity((Vec3){1, -G, 0});
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_cube((Vec3){0, 0.5F, 0});
    PhysicsBody crate = rig_add(def);
    rig_run(1);
    physics_body_describe(rig_world(), crate, &def);
    def.material.friction = 0;
    def.collider = SEED == 0 ? def.collider : rig_keep(collider_create_sphere(0.4F, NULL));
    physics_body_redefine(rig_world(), crate, &def);
    rig_run(0.1F);
    ASSERT_VEC3_NEAR(rig_velocity(crate), (Vec3){0.1F, SEED == 0 ? 0 : -G / 10, 0}, 0.002F);
}

// However slowly it goes, it tips once its centre is past the edge, and not before.
PROPERTY(a_crate_that_creeps_over_an_edge_tips_at_its_centre, 2) {
    PhysicsBodyDef table = rig_fixed(rig_box((Vec3){4, 1, 4}, (Vec3){-2, -0.5F, 0}));
    table.material.friction = 0;
    rig_add(table);
    PhysicsBodyDef def = rig_cube((Vec3){-0.02F, 0.5F, 0});
    def.velocity.x = SEED == 0 ? 0.005F : 0.02F;
    PhysicsBody crate = rig_add(def);
    rig_run(0.018F / def.velocity.x);
    ASSERT_VEC3_NEAR(rig_spin(crate), VEC3_ZERO, 0.001F);
    rig_run(0.004F / def.velocity.x + 1);
    ck_assert_float_lt(rig_spin(crate).z, -0.02F);
}
