#include "physics/support/rig.h"

static PhysicsBody add_puck(Vec3 position, Vec3 velocity, float radius, float restitution) {
    PhysicsBodyDef def = rig_ball(radius, position);
    def.velocity = velocity;
    def.material = (PhysicsMaterial){.restitution = restitution};
    return rig_add(def);
}

// The highest that a body comes on its way up from its next bounce.
static float next_apex(PhysicsBody body) {
    for (int i = 0; i < 10000 && rig_velocity(body).y <= 0; i++) {
        rig_step();
    }
    while (rig_velocity(body).y > 0) {
        rig_step();
    }
    return rig_position(body).y + square(rig_velocity(body).y) / (2 * G);
}

PROPERTY(a_ball_comes_back_to_e_squared_h_at_any_rate, 12) {
    Random random = random_seeded(SEED);
    const float rates[] = {30, 60, 120, 1000};
    rig_set_rate(rates[SEED % 4]);
    float height = random_between(&random, 1, 10);
    float e = random_between(&random, 0.5F, 1);
    float radius = random_between(&random, 0.03F, 0.5F);
    rig_add(SEED % 3 == 0 ? rig_grid(4, 1) : rig_ground(0.5F));
    PhysicsBody ball = add_puck((Vec3){0.3F, height + radius, 0.1F}, VEC3_ZERO, radius, e);
    ASSERT_RELATIVE(next_apex(ball) - radius, e * e * height, 0.003);
}

TEST(a_perfectly_elastic_ball_bounces_for_ever) {
    rig_add(rig_ground(0.5F));
    PhysicsBody ball = add_puck((Vec3){0, 2.5F, 0}, VEC3_ZERO, 0.5F, 1);
    for (int bounce = 0; bounce < 50; bounce++) {
        ASSERT_RELATIVE(next_apex(ball) - 0.5F, 2, 0.002);
    }
}

// The flights are a geometric series, which ends at t = sqrt(2 h / g) (1 + e) / (1 - e) = 2.6 s.
TEST(a_bouncing_ball_comes_to_rest) {
    rig_add(rig_ground(0.5F));
    PhysicsBody ball = add_puck((Vec3){0, 1.5F, 0}, VEC3_ZERO, 0.5F, 0.7F);
    rig_run(2.7F);
    ASSERT_VEC3_NEAR(rig_velocity(ball), VEC3_ZERO, 1e-3F);
    ASSERT_NEAR(rig_position(ball).y, 0.5, 1e-3);
}

TEST(a_cube_dropped_flat_bounces_straight_up) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_cube((Vec3){0, 2.5F, 0});
    def.material.restitution = 0.8F;
    PhysicsBody cube = rig_add(def);
    ASSERT_RELATIVE(next_apex(cube) - 0.5F, 0.64F * 2, 0.003);
    ASSERT_VEC3_NEAR(rig_spin(cube), VEC3_ZERO, 1e-3F);
}

// v_b = (1 + e) m_a v / (m_a + m_b), from a crawl to a bullet and a feather to a lorry.
PROPERTY(a_head_on_collision_obeys_momentum_and_restitution, 16) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    float speed = expf(random_between(&random, logf(0.1F), logf(1000)));
    float e = SEED % 4 == 0 ? 0 : random_between(&random, 0, 1);
    PhysicsBody a = add_puck((Vec3){-1 - 0.37F * speed, 0, 0}, (Vec3){speed, 0, 0}, 0.5F, e);
    PhysicsBodyDef def = rig_cube(VEC3_ZERO);
    def.mass = expf(random_between(&random, -7, 7));
    PhysicsBody b = rig_add(def);
    rig_run(0.5F);
    ASSERT_RELATIVE(rig_velocity(b).x, (1 + e) * speed / (1 + def.mass), 0.001);
    ASSERT_NEAR(rig_velocity(b).x - rig_velocity(a).x, e * speed, 0.001 * speed);
}

// The target ball leaves along the line of centres, at asin(b / 2r), and the other square to it.
PROPERTY(billiard_balls_part_at_a_right_angle, 12) {
    Random random = random_seeded(SEED);
    rig_set_gravity(VEC3_ZERO);
    float radius = SEED % 2 == 0 ? 0.0286F : 0.5F;
    float angle = random_between(&random, 0.1F, 1.3F);
    float speed = expf(random_between(&random, logf(0.5F), logf(50)));
    Vec3 start = {-2 * radius - 0.2F * speed, 0, -2 * radius * sinf(angle)};
    PhysicsBody cue = add_puck(start, (Vec3){speed, 0, 0}, radius, 1);
    PhysicsBody object = add_puck(VEC3_ZERO, VEC3_ZERO, radius, 1);
    rig_run(2);
    Vec3 along_centres = vec3_scale((Vec3){cosf(angle), 0, sinf(angle)}, speed * cosf(angle));
    ASSERT_VEC3_NEAR(rig_velocity(object), along_centres, 0.003F * speed);
    ASSERT_NEAR(vec3_dot(rig_velocity(cue), rig_velocity(object)), 0, 0.001 * speed * speed);
}

PROPERTY(a_near_miss_is_a_miss, 6) {
    rig_set_gravity(VEC3_ZERO);
    Vec3 velocity = {2 + 30.0F * (float)SEED, 0, 0};
    PhysicsBody passing = add_puck((Vec3){-2.1F, 0, 1.003F}, velocity, 0.5F, 1);
    add_puck(VEC3_ZERO, VEC3_ZERO, 0.5F, 1);
    rig_run(2);
    ASSERT_VEC3_NEAR(rig_velocity(passing), velocity, 1e-4F);
}

// j = (1 + e) v / (1/m + 1/M + d^2/I), with I = M (a^2 + b^2) / 12.
TEST(an_off_centre_impact_spins_a_plank) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBody ball = add_puck((Vec3){-1, 0.8F, 0}, (Vec3){6, 0, 0}, 0.1F, 0.6F);
    PhysicsBodyDef def = rig_box((Vec3){0.2F, 2, 0.2F}, VEC3_ZERO);
    def.mass = 5;
    PhysicsBody plank = rig_add(def);
    rig_run(0.2F);
    float inertia = 5 * (0.04F + 4) / 12;
    float impulse = 1.6F * 6 / (1 + 1.0F / 5 + 0.64F / inertia);
    ASSERT_RELATIVE(rig_velocity(ball).x, 6 - impulse, 0.001);
    ASSERT_RELATIVE(rig_velocity(plank).x, impulse / 5, 0.001);
    ASSERT_RELATIVE(rig_spin(plank).z, -impulse * 0.8F / inertia, 0.001);
}

// Friction takes mu (1 + e) v_n of the speed along the floor, or the 2/7 that makes it roll.
PROPERTY(an_oblique_bounce_slides_or_grips, 2) {
    float mu = SEED == 0 ? 0.1F : 0.9F;
    rig_set_gravity(VEC3_ZERO);
    rig_add(rig_ground(mu));
    PhysicsBodyDef def = rig_ball(0.2F, (Vec3){0, 1, 0});
    def.velocity = (Vec3){7, -5, 0};
    def.material = (PhysicsMaterial){.friction = mu, .restitution = 0.8F};
    PhysicsBody ball = rig_add(def);
    rig_run(0.5F);
    float lost = min_float(mu * 1.8F * 5, 2);
    ASSERT_VEC3_NEAR(rig_velocity(ball), (Vec3){7 - lost, 4, 0}, 0.005F);
    ASSERT_RELATIVE(rig_spin(ball).z, -2.5F * lost / 0.2F, 0.002);
}

PROPERTY(as_many_balls_leave_newtons_cradle_as_strike_it, 6) {
    rig_set_gravity(VEC3_ZERO);
    int strikers = 1 + (int)SEED % 2;
    const float gaps[] = {0, 0.001F, 0.03F};
    PhysicsBody balls[6];
    for (int i = 5; i >= 0; i--) {
        float x = (float)i * (0.5F + gaps[SEED / 2]) - (i < strikers ? 0.4F : 0);
        balls[i] = add_puck((Vec3){x, 0, 0}, (Vec3){i < strikers ? 3 : 0, 0, 0}, 0.25F, 1);
    }
    rig_run(1);
    for (int i = 0; i < 6; i++) {
        ASSERT_NEAR(rig_velocity(balls[i]).x, i >= 6 - strikers ? 3 : 0, 0.003);
    }
}

// The small ball meets the large one on its way up, and leaves at (3 M - m) / (M + m) times v.
TEST(a_small_ball_on_a_large_one_flies_nearly_nine_times_as_high) {
    rig_add(rig_ground(0));
    PhysicsBodyDef large = rig_ball(0.3F, (Vec3){0, 1.3F, 0});
    large.mass = 50;
    large.material.restitution = 1;
    rig_add(large);
    PhysicsBody small = add_puck((Vec3){0, 1.701F, 0}, VEC3_ZERO, 0.1F, 1);
    ASSERT_RELATIVE(next_apex(small) - 0.7F, square(149.0F / 51), 0.005);
}

static void throw_boxes_together(Random *random, PhysicsMaterial material) {
    rig_set_gravity(VEC3_ZERO);
    for (int i = 0; i < 2; i++) {
        PhysicsBodyDef def = rig_box((Vec3){0.6F, 1, 1.5F}, (Vec3){i == 0 ? -1.5F : 1.5F, 0, 0});
        def.pose.rotation = rig_random_rotation(random);
        def.velocity = vec3_add_scaled(random_in_ball(random, 0.5F), def.pose.position, -2);
        def.spin = random_in_ball(random, 3);
        def.mass = random_between(random, 1, 5);
        def.material = material;
        rig_add(def);
    }
}

PROPERTY(an_elastic_crash_of_boxes_conserves_everything, 10) {
    Random random = random_seeded(SEED);
    throw_boxes_together(&random, (PhysicsMaterial){.restitution = 1});
    Vec3 momentum = rig_momentum();
    Vec3 angular_momentum = rig_angular_momentum();
    float energy = rig_energy();
    rig_run(1.5F);
    ASSERT_VEC3_NEAR(rig_momentum(), momentum, 1e-4F);
    ASSERT_VEC3_NEAR(rig_angular_momentum(), angular_momentum, 0.01F);
    ASSERT_RELATIVE(rig_energy(), energy, 0.002);
}

PROPERTY(friction_in_a_crash_never_makes_energy, 10) {
    Random random = random_seeded(SEED);
    throw_boxes_together(&random, (PhysicsMaterial){.friction = 0.8F, .restitution = 1});
    float energy = rig_energy();
    rig_run(1.5F);
    ck_assert_float_le(rig_energy(), 1.001F * energy);
}

// The bat cannot be slowed, so the ball leaves at (1 + e) times its speed.
TEST(a_kinematic_bat_hits_a_ball) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_cube((Vec3){-2, 0, 0});
    def.type = PHYSICS_KINEMATIC;
    def.velocity.x = 4;
    PhysicsBody bat = rig_add(def);
    PhysicsBody ball = add_puck(VEC3_ZERO, VEC3_ZERO, 0.2F, 0.5F);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(ball).x, 6, 0.001);
    ASSERT_VEC3_NEAR(rig_position(bat), (Vec3){2, 0, 0}, 1e-4F);
}

// A closed room, 6 m each way, about the origin.
static void add_room(void) {
    for (int side = -1; side <= 1; side += 2) {
        float out = 3.5F * (float)side;
        rig_add(rig_fixed(rig_box((Vec3){1, 8, 8}, (Vec3){out, 0, 0})));
        rig_add(rig_fixed(rig_box((Vec3){8, 1, 8}, (Vec3){0, out, 0})));
        rig_add(rig_fixed(rig_box((Vec3){8, 8, 1}, (Vec3){0, 0, out})));
    }
}

TEST(a_gas_of_elastic_balls_keeps_its_energy) {
    Random random = random_seeded(1);
    rig_set_gravity(VEC3_ZERO);
    add_room();
    for (int i = 0; i < 27; i++) {
        const int cell[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        Vec3 position = {2.0F * cell[0], 2.0F * cell[1], 2.0F * cell[2]};
        add_puck(position, random_in_ball(&random, 20), 0.4F, 1);
    }
    float energy = rig_energy();
    rig_run(4);
    ASSERT_RELATIVE(rig_energy(), energy, 0.001);
}

// Bernoulli's problem. Each of the two leaves along its line of centres, 30 degrees off the cue's
// path; momentum and energy then send the cue ball back at a fifth of its speed.
TEST(a_ball_that_hits_two_at_once_comes_straight_back) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBody cue = add_puck((Vec3){-3, 0, 0}, (Vec3){5, 0, 0}, 0.5F, 1);
    PhysicsBody left = add_puck((Vec3){0, 0, -0.5F}, VEC3_ZERO, 0.5F, 1);
    PhysicsBody right = add_puck((Vec3){0, 0, 0.5F}, VEC3_ZERO, 0.5F, 1);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_velocity(cue), ((Vec3){-1, 0, 0}), 0.01F);
    ASSERT_VEC3_NEAR(rig_velocity(left), ((Vec3){3, 0, -sqrtf(3)}), 0.01F);
    ASSERT_VEC3_NEAR(rig_velocity(right), ((Vec3){3, 0, sqrtf(3)}), 0.01F);
}

TEST(a_plank_that_lands_on_two_trestles_bounces_level) {
    rig_add(rig_fixed(rig_cube((Vec3){-1, -0.5F, 0})));
    rig_add(rig_fixed(rig_cube((Vec3){1, -0.5F, 0})));
    PhysicsBodyDef def = rig_box((Vec3){2.4F, 0.2F, 0.5F}, (Vec3){0, 2.1F, 0});
    def.material.restitution = 0.7F;
    PhysicsBody plank = rig_add(def);
    ASSERT_RELATIVE(next_apex(plank) - 0.1F, 0.49F * 2, 0.003);
    ASSERT_VEC3_NEAR(rig_spin(plank), VEC3_ZERO, 0.01F);
}

TEST(a_pillar_dropped_on_its_end_stays_upright) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_box((Vec3){0.3F, 2, 0.3F}, (Vec3){0, 3, 0});
    def.material.restitution = 0.8F;
    PhysicsBody pillar = rig_add(def);
    next_apex(pillar);
    next_apex(pillar);
    ASSERT_RELATIVE(next_apex(pillar) - 1, powf(0.8F, 6) * 2, 0.003);
}

// The light ball rattles between the ground and the heavy one more often than can be followed.
PROPERTY(a_bouncy_ball_under_a_falling_weight_makes_no_energy, 6) {
    rig_add(rig_ground(0.5F));
    add_puck((Vec3){0, 0.5F, 0}, VEC3_ZERO, 0.5F, SEED % 2 == 0 ? 0.3F : 1);
    const float masses[] = {100, 1000, 10000};
    PhysicsBodyDef weight = rig_ball(0.5F, (Vec3){0, 2.5F, 0});
    weight.mass = masses[SEED % 3];
    rig_add(weight);
    float at_first = rig_energy();
    for (int i = 0; i < 150; i++) {
        rig_step();
        ck_assert_float_le(rig_energy(), 1.002F * at_first);
    }
}

TEST(ten_tonnes_that_land_inelastically_on_a_kilogram_barely_rebound) {
    rig_add(rig_ground(0.5F));
    rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    PhysicsBodyDef def = rig_cube((Vec3){0, 2.5F, 0});
    def.mass = 10000;
    PhysicsBody weight = rig_add(def);
    for (int i = 0; i < 120; i++) {
        rig_step();
        ck_assert_float_le(rig_velocity(weight).y, 0.15F); // Of the 4.4 m/s at which it lands.
        ck_assert_float_ge(rig_position(weight).y, 1.49F);
    }
}

// v_2 = (1 + e) v / 2 for equal masses, from 1 cm/s down to 0.4 mm/s.
PROPERTY(a_slow_collision_bounces_as_a_fast_one_does, 3) {
    rig_allow_sleep();
    rig_set_gravity(VEC3_ZERO);
    float speed = 0.01F / powf(5, (float)SEED);
    PhysicsBodyDef def = rig_ball(0.2F, VEC3_ZERO);
    def.material.restitution = 0.8F;
    PhysicsBody target = rig_add(def);
    def.pose.position.x = -0.4F - speed;
    def.velocity.x = speed;
    rig_add(def);
    rig_run(2);
    ASSERT_RELATIVE(rig_velocity(target).x, 0.9F * speed, 0.001);
}

static PhysicsBodyDef elastic_without_friction(PhysicsBodyDef def) {
    def.material = (PhysicsMaterial){.restitution = 1};
    return def;
}

TEST(one_ball_leaves_a_cradle_of_a_hundred) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBody last = rig_add(elastic_without_friction(rig_ball(0.5F, (Vec3){100, 0, 0})));
    for (int i = 99; i > 0; i--) {
        rig_add(elastic_without_friction(rig_ball(0.5F, (Vec3){(float)i, 0, 0})));
    }
    PhysicsBodyDef def = elastic_without_friction(rig_ball(0.5F, (Vec3){-0.1F, 0, 0}));
    def.velocity.x = 2;
    rig_add(def);
    rig_run(0.1F);
    ASSERT_RELATIVE(rig_velocity(last).x, 2, 0.001);
}

// Galperin's blocks, which count the digits of pi. At the turn the light one has all the energy,
// and so 100 m/s under the heaviest.
PROPERTY(a_block_that_rattles_between_a_wall_and_a_weight_gives_back_its_energy, 6) {
    rig_set_gravity(VEC3_ZERO);
    rig_set_rate(SEED < 3 ? 60 : 120);
    rig_add(elastic_without_friction(rig_fixed(rig_box((Vec3){1, 4, 4}, (Vec3){-0.5F, 0, 0}))));
    rig_add(elastic_without_friction(rig_cube((Vec3){2, 0, 0})));
    PhysicsBodyDef def = elastic_without_friction(rig_cube((Vec3){4, 0, 0}));
    def.mass = powf(10, (float)(2 + SEED % 3));
    def.velocity.x = -1;
    PhysicsBody weight = rig_add(def);
    rig_run(8);
    ASSERT_RELATIVE(rig_energy(), def.mass / 2, 0.002);
    ck_assert_float_gt(rig_velocity(weight).x, 0.99F);
}

PROPERTY(a_crate_that_slides_into_a_row_against_a_wall_stops_dead, 4) {
    rig_add(rig_ground(0.5F));
    for (int i = 0; i < 200 && SEED == 3; i++) { // Bystanders must make no difference.
        int row = 10 + i / 20;
        rig_add(rig_cube((Vec3){(float)(i % 20), 0.5F, (float)row}));
    }
    rig_add(rig_fixed(rig_box((Vec3){1, 4, 4}, (Vec3){6, 2, 0})));
    for (int i = 0; i < 4; i++) {
        rig_add(rig_cube((Vec3){5 - (float)i, 0.5F, 0}));
    }
    PhysicsBodyDef def = rig_cube((Vec3){-1, 0.5F, 0});
    def.velocity.x = 8;
    def.mass = powf(10, (float)(SEED % 3));
    PhysicsBody crate = rig_add(def);
    for (int i = 0; i < 60; i++) {
        rig_step();
        ASSERT_THAT(rig_velocity(crate).x > -0.1F, "it rebounds at %g m/s", rig_velocity(crate).x);
    }
    ASSERT_NEAR(rig_position(crate).x, 1, 0.005);
}

PROPERTY(a_ball_bounces_off_a_locked_one_as_off_a_wall, 3) {
    const float masses[] = {1, 100, 1000};
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.5F, VEC3_ZERO);
    def.material.restitution = 0.5F;
    def.locks = PHYSICS_LOCK_X | PHYSICS_LOCK_Y | PHYSICS_LOCK_Z;
    rig_add(def);
    def = rig_ball(0.5F, (Vec3){-3, 0, 0});
    def.mass = masses[SEED];
    def.velocity.x = 4;
    PhysicsBody ball = rig_add(def);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(ball).x, -2, 0.001);
}
