// Nothing passes through anything, and nothing trips on a seam.
#include "physics/support/rig.h"

enum { SHAPE_KINDS = 5 };

// About 20 cm across.
static Collider *make_shot(int kind) {
    const Vec3 corners[] = {
        {0.1F, 0.1F, 0.1F}, {0.1F, -0.1F, -0.1F}, {-0.1F, 0.1F, -0.1F}, {-0.1F, -0.1F, 0.1F}};
    const Collider *bead = rig_keep(collider_create_sphere(0.05F, NULL));
    const ColliderPart beads[] = {{bead, {{-0.1F}, QUAT_IDENTITY}},
                                  {bead, {{0.1F}, QUAT_IDENTITY}}};
    switch (kind) {
    case 0:
        return collider_create_sphere(0.1F, NULL);
    case 1:
        return collider_create_box((Vec3){0.2F, 0.1F, 0.3F}, NULL);
    case 2:
        return collider_create_capsule(0.04F, 0.3F, NULL);
    case 3:
        return collider_create_hull(corners, COUNT_OF(corners), NULL);
    default:
        return collider_create_compound(beads, COUNT_OF(beads), NULL);
    }
}

// Two thin floors, 2 m apart: a shot that bounces off one meets the other in the same step.
PROPERTY(no_shape_gets_out_from_between_thin_walls, 4 * SHAPE_KINDS) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    for (int side = -1; side <= 1; side += 2) {
        PhysicsBodyDef wall =
            SEED % 2 == 0 ? rig_grid(2, 500) : rig_box((Vec3){1000, 0.02F, 1000}, VEC3_ZERO);
        wall.pose.position.y = (float)side;
        rig_add(rig_fixed(wall));
    }
    PhysicsBodyDef def = rig_shape(make_shot((int)SEED % SHAPE_KINDS), VEC3_ZERO);
    def.pose.rotation = rig_random_rotation(&random);
    def.spin = random_in_ball(&random, 50);
    def.velocity = vec3_add(random_in_ball(&random, 100), (Vec3){0, 500, 0});
    def.material.restitution = 0.9F;
    PhysicsBody shot = rig_add(def);
    for (int i = 0; i < 60; i++) {
        rig_step();
        ASSERT_NEAR(rig_position(shot).y, 0, 1);
    }
}

TEST(a_bullet_bounces_at_the_right_moment_and_speed) {
    rig_set_gravity(VEC3_ZERO);
    rig_add(rig_fixed(rig_box((Vec3){0.05F, 10, 10}, (Vec3){0.025F, 0, 0})));
    PhysicsBodyDef def = rig_ball(0.1F, (Vec3){-6.1F, 0, 0});
    def.velocity.x = 300;
    def.material.restitution = 0.5F;
    PhysicsBody bullet = rig_add(def);
    rig_run(0.1F);
    ASSERT_NEAR(rig_velocity(bullet).x, -150, 0.01);
    ASSERT_NEAR(rig_position(bullet).x, -0.1 - 150 * (0.1 - 6.0 / 300), 0.005);
}

TEST(two_bullets_meet_in_the_air) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.01F, (Vec3){-10, 0, 0});
    def.velocity.x = 900;
    def.material.restitution = 1;
    PhysicsBody left = rig_add(def);
    def.pose.position.x = 7;
    def.velocity.x = -700;
    rig_add(def);
    rig_run(0.1F);
    ASSERT_VEC3_NEAR(rig_velocity(left), (Vec3){-700, 0, 0}, 1);
}

TEST(a_ball_that_is_hit_hard_does_not_leave_through_the_wall_behind_it) {
    rig_set_gravity(VEC3_ZERO);
    rig_add(rig_fixed(rig_box((Vec3){0.02F, 10, 10}, (Vec3){1, 0, 0})));
    PhysicsBody target = rig_add(rig_ball(0.1F, VEC3_ZERO));
    PhysicsBodyDef def = rig_ball(0.1F, (Vec3){-0.5F, 0, 0});
    def.velocity.x = 600;
    def.material.restitution = 1;
    rig_add(def);
    rig_run(0.1F);
    ck_assert_float_lt(rig_position(target).x, 1);
}

static void lay_floor(Transform frame, bool is_mesh) {
    for (int i = 0; i < (is_mesh ? 1 : 40); i++) {
        PhysicsBodyDef def =
            is_mesh ? rig_grid(40, 2) : rig_box((Vec3){2, 2, 12}, (Vec3){2.0F * i - 39, -1, 0});
        def.pose = transform_compose(frame, def.pose);
        rig_add(rig_fixed(def));
    }
}

// Balls and cubes, over tiles and a mesh, that are level or are both ramp and banking.
PROPERTY(a_slider_feels_no_seam, 24) {
    const float speeds[] = {1, 12, 70};
    Transform frame = TRANSFORM_IDENTITY;
    if (SEED >= 12) {
        frame = (Transform){{300, 20, -100}, quat_from_axis_angle((Vec3){0.8F, 0, 0.6F}, 0.5F)};
    }
    rig_set_gravity(quat_rotate(frame.rotation, (Vec3){0, -G, 0}));
    lay_floor(frame, SEED % 2 == 1);
    Vec3 start = {-36.4F, 0.1F, 0.3F};
    PhysicsBodyDef def =
        SEED % 4 < 2 ? rig_ball(0.1F, start) : rig_box((Vec3){0.2F, 0.2F, 0.2F}, start);
    def.pose = transform_compose(frame, def.pose);
    def.material.friction = 0;
    def.velocity = quat_rotate(frame.rotation, (Vec3){speeds[SEED % 3], 0, 0});
    PhysicsBody slider = rig_add(def);
    for (int i = 0; i < 120; i++) {
        rig_step();
        ASSERT_VEC3_NEAR(rig_velocity(slider), def.velocity, 0.03F);
    }
}

// With no friction, the wall takes only the part of the velocity that points into it.
PROPERTY(a_craft_grazes_a_wall_at_race_speed_and_slides_on, 6) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    rig_add(rig_grid(60, 3));
    PhysicsBodyDef def = rig_box((Vec3){3.6F, 2, 0.8F}, (Vec3){-80, 1.5F, 1});
    def.mass = 600;
    def.material.friction = 0;
    def.velocity = (Vec3){70, -random_between(&random, 1, 15), 0};
    def.pose.rotation = quat_from_axis_angle((Vec3){0, 0, 1}, def.velocity.y / 70);
    PhysicsBody craft = rig_add(def);
    for (int i = 0; i < 240; i++) {
        physics_apply_force(rig_world(), craft, (Vec3){0, -600 * 20, 0});
        rig_step();
        ASSERT_NEAR(rig_velocity(craft).x, 70, 0.01);
    }
    ASSERT_NEAR(rig_position(craft).x, 60, 0.05);
    ck_assert_float_gt(rig_position(craft).y, 0.39F);
}

// Impacts set the rods whirling at hundreds of radians a second, several turns in each step.
PROPERTY(a_gas_of_fast_rods_keeps_its_energy, 2) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    const Vec3 walls[] = {{3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 3}, {0, 0, -3}};
    for (int i = 0; i < COUNT_OF(walls); i++) {
        rig_add(rig_fixed(rig_box((Vec3){3.5F, 3.5F, 3.5F}, walls[i])));
    }
    for (int i = 0; i < 5; i++) {
        PhysicsBodyDef rod =
            rig_box((Vec3){0.1F, 0.9F, 0.15F}, (Vec3){0.4F * (float)(i - 2), 0, 0});
        rod.material = (PhysicsMaterial){.restitution = 1};
        rod.velocity = random_in_ball(&random, 50);
        rig_add(rod);
    }
    float at_first = rig_energy();
    rig_run(1.5F);
    ASSERT_RELATIVE(rig_energy(), at_first, 0.05);
}
