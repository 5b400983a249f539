// Many joints together: chains, trees, bridges and nets.
#include "physics/support/rig.h"

static void pin(PhysicsJointType type, PhysicsBody a, PhysicsBody b, Vec3 at, bool is_swapped) {
    rig_join(type, is_swapped ? b : a, at, is_swapped ? a : b, at);
}

static float worst_gap(void) {
    float worst = 0;
    for (PhysicsJoint joint = NO_HANDLE; physics_joint_next(rig_world(), &joint);) {
        PhysicsJointState state;
        physics_joint_state(rig_world(), joint, &state);
        worst = fmaxf(worst, vec3_distance(state.def.anchor_a, state.def.anchor_b));
    }
    return worst;
}

// No joint opens by more than `max_gap`, and the joints do no work.
static void run_closed(float seconds, float max_gap, float max_gain) {
    float energy = rig_energy();
    float gap = 0, gain = 0;
    for (int i = 0; (float)i * rig_time_step() < seconds; i++) {
        rig_step();
        gap = fmaxf(gap, worst_gap());
        gain = fmaxf(gain, rig_energy() - energy);
    }
    ASSERT_THAT(gap <= max_gap && gain <= max_gain, "gap %g m, gain %g J", (double)gap,
                (double)gain);
}

// Links of 0.5 m along x from the origin, joined in a shuffled order and either way round.
static PhysicsBody add_chain(PhysicsJointType type, int count, Random *random) {
    PhysicsBody links[65] = {0};
    for (int i = 1; i <= count; i++) {
        links[i] = rig_add(rig_box((Vec3){0.4F, 0.1F, 0.1F}, (Vec3){0.5F * i - 0.25F, 0, 0}));
    }
    for (int k = 0; k < count; k++) {
        int i = (k * 7 + 3) % count;
        pin(type, links[i], links[i + 1], (Vec3){0.5F * i, 0, 0}, random_in_ball(random, 1).x > 0);
    }
    return links[count];
}

PROPERTY(a_falling_chain_stays_closed, 4) {
    Random random = random_seeded(SEED);
    rig_set_rate(SEED < 2 ? 60 : 120);
    add_chain(SEED % 2 == 0 ? PHYSICS_HINGE : PHYSICS_BALL, 20, &random);
    run_closed(1.5F, 0.001F, 0.5F);
}

TEST(each_link_of_a_hanging_chain_bears_those_below_it_from_the_first_step) {
    Random random = random_seeded(1);
    rig_set_gravity((Vec3){G, 0, 0});
    add_chain(PHYSICS_HINGE, 64, &random);
    rig_step();
    for (PhysicsJoint joint = NO_HANDLE; physics_joint_next(rig_world(), &joint);) {
        PhysicsJointState state;
        physics_joint_state(rig_world(), joint, &state);
        bool b_is_lower = physics_body_pose(rig_world(), state.def.body_b).position.x >
                          physics_body_pose(rig_world(), state.def.body_a).position.x;
        float weight = (64 - 2 * state.def.anchor_a.x) * G;
        ASSERT_RELATIVE(state.force.x, b_is_lower ? -weight : weight, 0.001);
    }
}

// T = 2 pi sqrt(L / g), for a load that far outweighs its chain.
TEST(a_tonne_on_a_light_chain_swings_as_a_simple_pendulum) {
    Random random = random_seeded(4);
    rig_set_rate(60);
    rig_set_gravity((Vec3){G, 0, 0});
    PhysicsBodyDef def = rig_ball(0.1F, (Vec3){5.25F, 0, 0});
    def.mass = 1000;
    def.velocity.y = 0.3F;
    PhysicsBody load = rig_add(def);
    pin(PHYSICS_BALL, add_chain(PHYSICS_BALL, 10, &random), load, (Vec3){5, 0, 0}, false);
    run_closed(4, 0.0001F, 1);
    float rate = sqrtf(G / 5.25F);
    ASSERT_NEAR(rig_position(load).y, 0.3F / rate * sinf(4 * rate), 0.003);
}

// The chain starts folded as a V, so that its load falls 5 m before it is caught.
PROPERTY(a_chain_that_a_falling_load_snaps_taut_holds_and_makes_no_energy, 8) {
    enum { LINKS = 20 };
    const float masses[] = {10, 30, 100, 1000};
    rig_set_rate(SEED < 4 ? 60 : 120);
    PhysicsBody last = NO_HANDLE;
    Vec3 at = VEC3_ZERO;
    for (int i = 0; i < LINKS; i++) {
        float angle = i < LINKS / 2 ? -PI / 6 : -5 * PI / 6;
        Vec3 way = {0.5F * cosf(angle), 0.5F * sinf(angle), 0};
        PhysicsBodyDef def = rig_box((Vec3){0.4F, 0.1F, 0.1F}, vec3_add_scaled(at, way, 0.5F));
        def.pose.rotation = quat_from_axis_angle((Vec3){0, 0, 1}, angle);
        def.mass = i == LINKS - 1 ? masses[SEED % 4] : 1;
        def.mask = 0;
        PhysicsBody link = rig_add(def);
        pin(PHYSICS_HINGE, last, link, at, false);
        last = link;
        at = vec3_add(at, way);
    }
    run_closed(3, 0.003F, 0.5F);
}

TEST(a_welded_row_stands_out_as_one_beam) {
    Random random = random_seeded(2);
    PhysicsBody tip = add_chain(PHYSICS_WELD, 10, &random);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position(tip), (Vec3){4.75F, 0, 0}, 0.001F);
}

PROPERTY(a_chain_that_falls_on_the_ground_comes_to_rest, 2) {
    Random random = random_seeded(SEED);
    PhysicsBodyDef ground = rig_ground(0.5F);
    ground.pose.position.y -= 2;
    rig_add(ground);
    PhysicsBody tip =
        add_chain(SEED == 0 ? PHYSICS_HINGE : PHYSICS_WELD, SEED == 0 ? 12 : 4, &random);
    PhysicsBodyDef load = rig_cube(vec3_add(rig_position(tip), (Vec3){-0.3F, 1, 0}));
    load.mass = 20;
    rig_add(load);
    run_closed(6, 0.002F, 0.5F);
    ASSERT_VEC3_NEAR(rig_velocity(tip), VEC3_ZERO, 0.01F);
}

TEST(a_bridge_that_is_built_taut_sags_and_holds) {
    Random random = random_seeded(3);
    pin(PHYSICS_HINGE, add_chain(PHYSICS_HINGE, 20, &random), NO_HANDLE, (Vec3){10, 0, 0}, false);
    run_closed(4, 0.002F, 0.5F);
}

PROPERTY(a_tree_of_any_pinned_joints_makes_no_energy, 4) {
    static const PhysicsJointType types[] = {PHYSICS_BALL, PHYSICS_HINGE, PHYSICS_WELD};
    Random random = random_seeded(SEED);
    PhysicsBody bodies[16] = {0};
    for (int i = 1; i < COUNT_OF(bodies); i++) {
        Vec3 parent = physics_body_pose(rig_world(), bodies[i / 2]).position;
        Vec3 way = vec3_scale(vec3_unit(random_in_ball(&random, 1)), 0.3F);
        PhysicsBodyDef def = rig_box((Vec3){0.4F, 0.3F, 0.2F}, vec3_add_scaled(parent, way, 2));
        def.mask = 0;
        bodies[i] = rig_add(def);
        pin(types[(i + SEED) % 3], bodies[i / 2], bodies[i], vec3_add(parent, way), i % 4 == 0);
    }
    run_closed(5, 0.002F, 0.5F);
}

TEST(a_net_swings_down_and_holds) {
    enum { SIDE = 8 };
    PhysicsBody knots[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        Vec3 at = {i % SIDE, 0, row};
        knots[i] = rig_add(rig_ball(0.3F, at));
        pin(PHYSICS_BALL, row > 0 ? knots[i - SIDE] : NO_HANDLE, knots[i],
            vec3_add(at, (Vec3){0, 0, -0.5F}), false);
        if (i % SIDE > 0) {
            pin(PHYSICS_BALL, knots[i - 1], knots[i], vec3_add(at, (Vec3){-0.5F, 0, 0}), false);
        }
    }
    run_closed(2.5F, 0.002F, 0.5F);
    run_closed(5, 0.002F, 0.5F); // Its rows buckle and whip. It has 2,500 J to lose.
}
