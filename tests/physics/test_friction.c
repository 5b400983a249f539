#include "physics/support/rig.h"

// A slope that falls toward +x, made by leaning gravity.
static void tilt(float degrees) {
    rig_set_gravity((Vec3){G * sinf(to_radians(degrees)), -G * cosf(to_radians(degrees)), 0});
}

static PhysicsBody add_block_on_ground(PhysicsMaterial material, Vec3 velocity) {
    PhysicsBodyDef ground = rig_ground(0);
    ground.material = material;
    rig_add(ground);
    PhysicsBodyDef block = rig_box((Vec3){1, 0.3F, 1}, (Vec3){0, 0.15F, 0});
    block.material = material;
    block.velocity = velocity;
    return rig_add(block);
}

PROPERTY(a_block_slides_v_squared_over_2_mu_g_in_any_direction, 8) {
    Random random = random_seeded(SEED);
    float mu = random_between(&random, 0.2F, 0.8F);
    float heading = random_between(&random, 0, 2 * PI);
    Vec3 direction = {cosf(heading), 0, sinf(heading)};
    PhysicsBody block = add_block_on_ground((PhysicsMaterial){mu}, vec3_scale(direction, 12));
    rig_run(7);
    float distance = 144 / (2 * mu * G);
    ASSERT_VEC3_NEAR(rig_position(block), vec3_add_scaled((Vec3){0, 0.15F, 0}, direction, distance),
                     0.002F * distance);
    ASSERT_VEC3_NEAR(rig_velocity(block), VEC3_ZERO, 1e-4F);
}

PROPERTY(a_block_holds_until_tan_theta_is_the_static_coefficient, 4) {
    float mu_static = 0.4F + 0.15F * (float)SEED;
    float limit = to_degrees(atanf(mu_static));
    tilt(limit - 0.1F);
    PhysicsBody block = add_block_on_ground((PhysicsMaterial){0.3F, mu_static}, VEC3_ZERO);
    rig_run(3);
    ASSERT_NEAR(rig_position(block).x, 0, 0.001);

    // Once it has let go, a = g (sin theta - mu cos theta) with the sliding coefficient.
    tilt(limit + 0.3F);
    rig_run(1);
    float before = rig_velocity(block).x;
    rig_run(1);
    float theta = to_radians(limit + 0.3F);
    ASSERT_RELATIVE(rig_velocity(block).x - before, G * (sinf(theta) - 0.3F * cosf(theta)), 0.001);
}

// Static friction all but holds it, yet has no say once it slips.
TEST(a_block_just_past_its_static_limit_lets_go_at_once) {
    float theta = atanf(0.6F) + to_radians(0.3F);
    tilt(to_degrees(theta));
    PhysicsBody block = add_block_on_ground((PhysicsMaterial){0.3F, 0.6F}, VEC3_ZERO);
    rig_run(4);
    ASSERT_RELATIVE(rig_velocity(block).x, 4 * G * (sinf(theta) - 0.3F * cosf(theta)), 0.005);
}

// Sliding friction could not hold it on this slope, so it must be caught as it turns round.
// x = g (sin theta - mu cos theta) t^2 / 2, though it takes seconds to go a millimetre.
PROPERTY(a_block_barely_past_its_limit_is_not_put_to_sleep, 3) {
    const float beyond[] = {0.005F, 0.015F, 0.04F}; // degrees
    float angle = atanf(0.5F) + to_radians(beyond[SEED]);
    tilt(to_degrees(angle));
    rig_allow_sleep();
    PhysicsBody block = add_block_on_ground((PhysicsMaterial){0.5F}, VEC3_ZERO);
    rig_run(6);
    ASSERT_RELATIVE(vec3_length(vec3_on_plane(rig_position(block), VEC3_UP)),
                    G * (sinf(angle) - 0.5F * cosf(angle)) * 18, 0.02);
}

PROPERTY(a_block_sent_up_a_slope_stays_where_it_stops, 8) {
    rig_set_rate(60);
    tilt(38);
    float speed = 3 + 0.017F * (float)SEED;
    PhysicsBody block = add_block_on_ground((PhysicsMaterial){0.2F, 0.9F}, (Vec3){-speed, 0, 0});
    rig_run(2);
    float slowing = G * (sinf(to_radians(38)) + 0.2F * cosf(to_radians(38)));
    ASSERT_RELATIVE(-rig_position(block).x, speed * speed / (2 * slowing), 0.02);
}

TEST(a_pair_has_the_geometric_mean_of_its_frictions) {
    rig_add(rig_ground(0.9F));
    PhysicsBodyDef def = rig_cube((Vec3){0, 0.5F, 0});
    def.material.friction = 0.1F;
    def.velocity.x = 10;
    PhysicsBody cube = rig_add(def);
    rig_run(1);
    ASSERT_RELATIVE(10 - rig_velocity(cube).x, 0.3F * G, 0.001);
}

// It slides for t = 2 v / (7 mu g), and then rolls at 5/7 of its speed for ever.
PROPERTY(a_sliding_ball_ends_up_rolling, 3) {
    float radius = 0.5F / (float)(1 + 4 * SEED);
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_ball(radius, (Vec3){0, radius, 0});
    def.velocity.x = 7;
    PhysicsBody ball = rig_add(def);
    rig_run(0.2F);
    ASSERT_RELATIVE(rig_velocity(ball).x, 7 - 0.5F * G * 0.2F, 0.001);
    rig_run(10);
    ASSERT_RELATIVE(rig_velocity(ball).x, 5, 0.001);
    ASSERT_RELATIVE(-rig_spin(ball).z * radius, 5, 0.001);
}

// a = g sin theta / (1 + I / m r^2)
TEST(a_ball_rolls_down_a_real_slope_at_five_sevenths_of_g_sin_theta) {
    Quat slope = quat_from_axis_angle((Vec3){0, 0, 1}, to_radians(-25));
    PhysicsBodyDef ramp = rig_ground(0.5F);
    ramp.pose = (Transform){quat_rotate(slope, ramp.pose.position), slope};
    rig_add(ramp);
    PhysicsBody ball = rig_add(rig_ball(0.3F, quat_rotate(slope, (Vec3){0, 0.3F, 0})));
    rig_run(3);
    ASSERT_RELATIVE(vec3_length(rig_velocity(ball)), 5.0F / 7 * G * sinf(to_radians(25)) * 3,
                    0.001);
}

TEST(a_capsule_rolls_down_a_slope_by_its_own_inertia) {
    tilt(15);
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_shape(collider_create_capsule(0.25F, 2, NULL), (Vec3){0, 0.25F, 0});
    def.pose.rotation = quat_from_axis_angle(VEC3_RIGHT, PI / 2);
    PhysicsBody log = rig_add(def);
    rig_run(3);
    float inertia_fraction =
        (0.5F * 2 + 0.4F * 4 / 3 * 0.25F) / (2 + 4.0F / 3 * 0.25F); // By volume.
    ASSERT_VEC3_NEAR(rig_velocity(log),
                     (Vec3){G * sinf(to_radians(15)) * 3 / (1 + inertia_fraction), 0, 0}, 0.01F);
}

// a = (5/7) g c / r
TEST(rolling_resistance_stops_a_ball) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){0, 0.5F, 0});
    def.velocity.x = 4;
    def.spin.z = -8;
    def.material.rolling_resistance = 0.05F;
    PhysicsBody ball = rig_add(def);
    rig_run(8);
    ASSERT_RELATIVE(rig_position(ball).x, 16 / (2 * 5.0F / 7 * G * 0.1F), 0.005);
    ASSERT_VEC3_NEAR(rig_spin(ball), VEC3_ZERO, 1e-3F);
}

// Under an even load, a square of edge a resists with T = 0.3826 mu m g a.
TEST(a_spinning_block_slows_by_the_friction_of_its_face) {
    PhysicsBody block = add_block_on_ground((PhysicsMaterial){0.5F}, VEC3_ZERO);
    physics_body_set_spin(rig_world(), block, (Vec3){0, 20, 0});
    rig_run(1);
    ASSERT_RELATIVE(20 - rig_spin(block).y, 0.3826F * 0.5F * G * 6, 0.002);
}

static bool tower_topples(float degrees) {
    rig_reset();
    tilt(degrees);
    rig_add(rig_ground(2));
    PhysicsBody tower = rig_add(rig_box((Vec3){0.5F, 2, 0.5F}, (Vec3){0, 1, 0}));
    rig_run(5);
    return rig_position(tower).y < 0.5F;
}

TEST(a_tower_topples_when_its_weight_falls_outside_its_base) {
    float limit = to_degrees(atanf(0.5F / 2));
    ck_assert(!tower_topples(limit - 0.1F));
    ck_assert(tower_topples(limit + 0.1F));
}

TEST(a_moving_platform_carries_its_load) {
    PhysicsBodyDef belt = rig_ground(0.5F);
    belt.type = PHYSICS_KINEMATIC;
    belt.velocity = (Vec3){2, 0, 0};
    rig_add(belt);
    PhysicsBody crate = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_allow_sleep();
    rig_run(3);
    ASSERT_VEC3_NEAR(rig_velocity(crate), (Vec3){2, 0, 0}, 1e-3F);
    ASSERT_NEAR(rig_position(crate).x, 6 - 4 / (2 * 0.5F * G), 0.005); // Less what it slipped.
}

// Against a smooth wall at 60 degrees. Returns whether it is still up three seconds later.
static bool ladder_holds(float mu) {
    rig_reset();
    rig_add(rig_ground(mu));
    PhysicsBodyDef wall = rig_fixed(rig_box((Vec3){1, 10, 10}, (Vec3){-0.5F, 5, 0}));
    wall.material.friction = 0;
    rig_add(wall);
    PhysicsBodyDef def = rig_box((Vec3){0.01F, 4, 0.5F}, (Vec3){1.0043F, 1.7346F, 0});
    def.pose.rotation = quat_from_axis_angle((Vec3){0, 0, 1}, to_radians(30));
    def.material.friction = mu;
    PhysicsBody ladder = rig_add(def);
    rig_run(3);
    return rig_position(ladder).y > 1.73F;
}

TEST(a_ladder_needs_mu_of_one_over_2_tan_theta) {
    float minimum = 1 / (2 * tanf(to_radians(60)));
    ck_assert(ladder_holds(1.02F * minimum));
    ck_assert(!ladder_holds(0.98F * minimum));
}

// ---- The centre of pressure, and the shape of the contact

// Its weight is borne near the ramp's edge, and not at the middle of the part that touches.
PROPERTY(a_plank_that_overhangs_a_slope_stays_put, 4) {
    tilt(16 + 2 * (float)SEED);
    rig_add(rig_fixed(rig_box((Vec3){50, 1, 6}, (Vec3){0, -0.5F, -3})));
    Vec3 start = {0, 0.1F, -0.25F - 0.1F * (float)SEED};
    PhysicsBody plank = rig_add(rig_box((Vec3){0.8F, 0.2F, 3}, start));
    rig_run(3);
    ASSERT_VEC3_NEAR(rig_position(plank), start, 0.001F);
}

// Friction is in proportion to the load everywhere, so it has no moment about the vertical.
TEST(a_lopsided_body_slides_without_turning) {
    const Vec3 corners[] = {{0, 0, -1}, {0, 0, 1},     {2, 0, -1},
                            {2, 0, 1},  {0, 0.3F, -1}, {0, 0.3F, 1}};
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def =
        rig_shape(collider_create_hull(corners, COUNT_OF(corners), NULL), VEC3_ZERO);
    def.velocity.z = 7;
    PhysicsBody wedge = rig_add(def);
    rig_run(2);
    ASSERT_NEAR(2 * rig_state(wedge).pose.rotation.y, 0, to_radians(1));
    ASSERT_RELATIVE(rig_position(wedge).z, 49 / (2 * 0.5F * G), 0.005);
}

// The mean distance of the load from the axis, by T = mu m g r = I dw/dt.
static float measure_twist_radius(PhysicsBodyDef def) {
    def.spin.y = 8;
    PhysicsBody body = rig_add(def);
    rig_run(0.1F);
    float before = rig_spin(body).y;
    rig_run(0.2F);
    return rig_state(body).inertia[1].y * (before - rig_spin(body).y) / 0.2F / (0.5F * G);
}

// The triangles of a mesh cut the face into pieces, which must add up to the whole.
PROPERTY(a_spinning_drum_is_braked_at_two_thirds_of_its_radius, 2) {
    enum { SIDES = 24 };
    Vec3 corners[2 * SIDES];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        float angle = 2 * PI * (float)(i % SIDES) / SIDES;
        corners[i] = (Vec3){1.5F * cosf(angle), i < SIDES ? 0 : 0.4F, 1.5F * sinf(angle)};
    }
    rig_add(SEED == 0 ? rig_ground(0.5F) : rig_grid(8, 1));
    Collider *drum = collider_create_hull(corners, COUNT_OF(corners), NULL);
    float equal_disc = 1.5F * sqrtf(SIDES * sinf(2 * PI / SIDES) / (2 * PI));
    ASSERT_RELATIVE(measure_twist_radius(rig_shape(drum, VEC3_ZERO)), 2 * equal_disc / 3, 0.02);
}

TEST(a_spinning_lath_is_braked_at_a_quarter_of_its_length) {
    rig_add(rig_ground(0.5F));
    ASSERT_RELATIVE(measure_twist_radius(rig_box((Vec3){3, 0.05F, 0.1F}, (Vec3){0, 0.025F, 0})),
                    0.75, 0.01);
}

PROPERTY(a_spinning_stool_is_braked_at_its_feet, 4) {
    int legs = 3 + SEED;
    const Collider *foot =
        rig_keep(SEED % 2 == 0 ? collider_create_sphere(0.05F, NULL)
                               : collider_create_box((Vec3){0.1F, 0.1F, 0.1F}, NULL));
    ColliderPart parts[6];
    for (int i = 0; i < legs; i++) {
        float angle = 2 * PI * (float)i / (float)legs;
        parts[i] =
            (ColliderPart){foot, {{1.2F * cosf(angle), 0.05F, 1.2F * sinf(angle)}, QUAT_IDENTITY}};
    }
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef stool = rig_shape(collider_create_compound(parts, legs, NULL), VEC3_ZERO);
    ASSERT_RELATIVE(measure_twist_radius(stool), 1.2, 0.02);
}

// Friction need give only w^2 r, which is half of mu g.
PROPERTY(a_box_keeps_its_place_on_a_turntable, 3) {
    float radius = 0.8F + 2 * (float)SEED;
    Vec3 spin = {0, sqrtf(0.25F * G / radius), 0};
    PhysicsBodyDef table = rig_box((Vec3){14, 1, 14}, (Vec3){0, -0.5F, 0});
    table.type = PHYSICS_KINEMATIC;
    table.spin = spin;
    PhysicsBodyDef def = rig_box((Vec3){0.3F, 0.2F, 0.4F}, (Vec3){radius, 0.1F, 0});
    def.spin = spin;
    def.velocity = vec3_cross(spin, def.pose.position);
    PhysicsBody first = rig_add(SEED == 1 ? def : table);
    PhysicsBody second = rig_add(SEED == 1 ? table : def);
    rig_run(15);
    ASSERT_NEAR(vec2_length(vec3_to_plan(rig_position(SEED == 1 ? first : second))), radius, 0.005);
}

PROPERTY(planks_keep_their_place_on_a_turntable_however_they_are_stacked, 3) {
    const float spin = 1.5F, radius = 1.5F;
    PhysicsBodyDef def = rig_box((Vec3){10, 1, 10}, (Vec3){0, -0.5F, 0});
    def.type = PHYSICS_KINEMATIC;
    def.spin.y = spin;
    rig_add(def);
    PhysicsBody top = NO_HANDLE;
    for (int i = 0; i <= (int)SEED; i++) {
        def = rig_box((Vec3){1, 0.1F, 0.3F}, (Vec3){radius, 0.05F + 0.1F * (float)i, 0});
        def.velocity.z = -spin * radius;
        def.spin.y = spin;
        top = rig_add(def);
    }
    rig_run(20);
    ASSERT_NEAR(vec2_length(vec3_to_plan(rig_position(top))), radius, 0.002);
}
