// Cylinders that roll, stand, stack and topple.
#include "physics/support/rig.h"

static void tilt_toward(float degrees, float heading) {
    float down_slope = G * sinf(to_radians(degrees));
    rig_set_gravity((Vec3){down_slope * cosf(heading), -G * cosf(to_radians(degrees)),
                           down_slope * sinf(heading)});
}

static PhysicsBodyDef standing(float radius, float length, Vec3 position) {
    return rig_shape(collider_create_cylinder(radius, length, NULL), position);
}

// With its axis along z.
static PhysicsBodyDef lying(PhysicsBodyDef def) {
    def.pose.rotation = quat_from_axis_angle(VEC3_RIGHT, PI / 2);
    return def;
}

static PhysicsBodyDef level_field(void) {
    static const float heights[81 * 9] = {0};
    return rig_fixed(
        rig_shape(collider_create_height_field(heights, 81, 9, 0.7F, 0.7F, NULL), VEC3_ZERO));
}

// a = g sin theta / (1 + I / m r^2), with I / m r^2 = (1 + b^2 / r^2) / 2 for a bore of radius b.
PROPERTY(solid_and_hollow_cylinders_roll_down_by_their_own_inertia, 6) {
    const float radius = 0.25F, bores[] = {0, 0.6F, 0.99F};
    float bore = bores[SEED % 3];
    tilt_toward(20, 0);
    rig_add(SEED < 3 ? rig_ground(0.5F) : level_field());
    PhysicsBody roller = rig_add(lying(rig_shape(
        collider_create_hollow_cylinder(radius, bore * radius, 1, NULL), (Vec3){0, radius, 0})));
    rig_run(4);
    float speed = G * sinf(to_radians(20)) * 4 / (1 + (1 + square(bore)) / 2);
    ASSERT_VEC3_NEAR(rig_velocity(roller), (Vec3){speed, 0, 0}, 0.001F * speed);
    ASSERT_RELATIVE(-rig_spin(roller).z * radius, speed, 0.001);
    ASSERT_NEAR(rig_position(roller).y, radius, 0.001);
}

// A prism would bump and stop. The last is a wheel that turns a radian in each step.
PROPERTY(a_cylinder_rolls_on_at_any_speed, 4) {
    const float radius = 0.3F, speeds[] = {0.002F, 0.05F, 2, 36};
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = lying(standing(radius, 0.2F, (Vec3){0, radius, 0}));
    def.velocity.x = speeds[SEED];
    def.spin.z = -speeds[SEED] / radius;
    PhysicsBody wheel = rig_add(def);
    rig_run(5);
    ASSERT_RELATIVE(rig_position(wheel).x, 5 * speeds[SEED], 0.002);
    ASSERT_RELATIVE(rig_velocity(wheel).x, speeds[SEED], 0.002);
}

PROPERTY(drums_stack_on_their_ends_and_fall_asleep, 4) {
    enum { DRUMS = 8 };
    Random random = random_seeded(SEED);
    rig_add(SEED % 2 == 0 ? rig_ground(0.5F) : level_field());
    PhysicsBody top = {0};
    Vec3 place = VEC3_ZERO;
    for (int i = 0; i < DRUMS; i++) {
        place = (Vec3){SEED < 2 ? 0 : random_between(&random, -0.05F, 0.05F), 0.3F + 0.6F * i, 0};
        PhysicsBodyDef def = standing(0.5F, 0.6F, place);
        def.pose.rotation = quat_from_axis_angle(VEC3_UP, random_between(&random, 0, PI));
        top = rig_add(def);
    }
    rig_run(10);
    ASSERT_VEC3_NEAR(vec3_on_plane(vec3_sub(rig_position(top), place), VEC3_UP), VEC3_ZERO, 0.005F);
    ASSERT_NEAR(rig_position(top).y, place.y, 0.001 * DRUMS);
    rig_allow_sleep();
    rig_run(2);
    ck_assert(!rig_state(top).awake);
}

// The body is 1 m tall.
static Vec3 drift_on_slope(Collider *shape, float slope, float heading, bool on_mesh) {
    rig_reset();
    tilt_toward(to_degrees(atanf(slope)), heading);
    PhysicsBodyDef ground = on_mesh ? level_field() : rig_ground(2);
    ground.material = (PhysicsMaterial){2};
    rig_add(ground);
    PhysicsBody body = rig_add(rig_shape(shape, (Vec3){0, 0.5F, 0}));
    rig_run(4);
    return vec3_sub(rig_position(body), (Vec3){0, 0.5F, 0});
}

static Collider *make_drum(bool in_compound) {
    Collider *drum = collider_create_cylinder(0.25F, 1, NULL);
    if (!in_compound) {
        return drum;
    }
    ColliderPart part = {drum, {VEC3_ZERO, quat_from_axis_angle(VEC3_UP, 0.4F)}};
    Collider *compound = collider_create_compound(&part, 1, NULL);
    collider_destroy(drum);
    return compound;
}

// tan theta = r / (l / 2), whichever way the slope falls.
PROPERTY(a_drum_topples_when_its_weight_falls_outside_its_rim, 8) {
    float heading = 0.23F * SEED;
    bool on_mesh = SEED % 2 == 1, in_compound = SEED % 4 >= 2;
    ASSERT_VEC3_NEAR(drift_on_slope(make_drum(in_compound), 0.975F * 0.5F, heading, on_mesh),
                     VEC3_ZERO, 0.002F);
    ck_assert(drift_on_slope(make_drum(in_compound), 1.008F * 0.5F, heading, on_mesh).y < -0.2F);
}

static Collider *make_prism(int sides) {
    Vec3 corners[24];
    for (int i = 0; i < 2 * sides; i++) {
        float angle = 2 * PI * (i % sides) / sides;
        corners[i] = (Vec3){0.25F * cosf(angle), i < sides ? -0.5F : 0.5F, 0.25F * sinf(angle)};
    }
    return collider_create_hull(corners, 2 * sides, NULL);
}

// Over any of its n sides, tan theta = r cos(pi / n) / (l / 2).
PROPERTY(a_prism_topples_when_its_weight_falls_outside_a_side, 8) {
    int sides = 5 + SEED;
    float limit = 0.5F * cosf(PI / sides), heading = (2 * SEED + 1) * PI / sides;
    ASSERT_VEC3_NEAR(drift_on_slope(make_prism(sides), 0.98F * limit, heading, SEED % 2 == 1),
                     VEC3_ZERO, 0.002F);
    ck_assert(drift_on_slope(make_prism(sides), 1.008F * limit, heading, SEED % 2 == 1).y < -0.2F);
}

// Under an even load, a disc of radius r resists with T = 2/3 mu m g r, and I = m r^2 / 2.
TEST(a_spinning_drum_slows_by_the_friction_of_its_end) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = standing(0.5F, 0.4F, (Vec3){0, 0.2F, 0});
    def.spin.y = 20;
    PhysicsBody drum = rig_add(def);
    rig_run(1);
    ASSERT_RELATIVE(20 - rig_spin(drum).y, 4.0F / 3 * 0.5F * G / 0.5F, 0.01);
}

// Three logs hold as a pyramid if mu is over 2 - sqrt(3), which is 0.268.
static bool logs_hold(float friction) {
    const Vec3 places[] = {{-0.5F, 0.5F, 0}, {0.5F, 0.5F, 0}, {0, 0.5F + sqrtf(0.75F), 0}};
    rig_reset();
    rig_add(rig_ground(friction));
    PhysicsBody top = {0};
    for (int i = 0; i < COUNT_OF(places); i++) {
        PhysicsBodyDef def = lying(standing(0.5F, 3, places[i]));
        def.material = (PhysicsMaterial){friction};
        top = rig_add(def);
    }
    rig_run(5);
    return vec3_distance(rig_position(top), places[2]) < 0.005F;
}

TEST(three_logs_hold_as_a_pyramid_only_with_enough_friction) {
    ck_assert(logs_hold(0.29F));
    ck_assert(!logs_hold(0.25F));
}

PROPERTY(tossed_coins_and_rods_gain_no_energy_and_end_on_the_ground, 12) {
    Random random = random_seeded(SEED);
    const float radius = SEED % 2 == 0 ? 0.3F : 0.05F, length = SEED % 2 == 0 ? 0.03F : 0.8F;
    rig_add(SEED % 4 < 2 ? rig_ground(0.5F) : rig_grid(60, 1));
    PhysicsBodyDef def = standing(radius, length, (Vec3){0, 1.5F, 0});
    def.pose.rotation = rig_random_rotation(&random);
    def.spin = random_in_ball(&random, 8);
    def.material.rolling_resistance = 0.002F;
    PhysicsBody body = rig_add(def);
    float energy = rig_energy();
    for (int i = 0; i < 40; i++) {
        rig_run(0.5F);
        ck_assert(rig_energy() < 1.001F * energy);
    }
    ASSERT_NEAR(rig_position(body).y, min_float(radius, length / 2), 0.001);
    ASSERT_VEC3_NEAR(rig_velocity(body), VEC3_ZERO, 0.002F);
}
