// Events, queries and bad input.
#include "physics/crowding.h"
#include "physics/physics_debug.h"
#include "physics/support/rig.h"

static PhysicsEvent run_until(PhysicsEventType type) {
    for (int step = 0; step < 600; step++) {
        rig_step();
        int count = 0;
        const PhysicsEvent *events = physics_events(rig_world(), &count);
        for (int i = 0; i < count; i++) {
            if (events[i].type == type) {
                return events[i];
            }
        }
    }
    ck_abort_msg("no event of type %d", type);
    return (PhysicsEvent){0};
}

TEST(a_bounce_begins_and_ends_a_contact) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef def = rig_ball(0.5F, (Vec3){3, 2.5F, 0});
    def.material.restitution = 0.5F;
    def.user = 77;
    rig_add(def);
    PhysicsEvent begin = run_until(PHYSICS_CONTACT_BEGIN);
    float speed = sqrtf(2 * G * 2);
    ck_assert_int_eq(begin.user_b, 77);
    ASSERT_VEC3_NEAR(begin.point, (Vec3){3, 0, 0}, 0.002F);
    ASSERT_VEC3_NEAR(begin.normal, VEC3_UP, 1e-5F);
    ASSERT_RELATIVE(begin.approach_speed, speed, 0.002);
    ASSERT_RELATIVE(begin.impulse, 1.5F * speed, 0.002);
    ck_assert_int_eq(run_until(PHYSICS_CONTACT_END).user_b, 77);
}

TEST(removing_a_body_ends_its_contacts_even_if_its_slot_is_used_again) {
    rig_add(rig_ground(0.5F));
    PhysicsBody old = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_run(0.1F);
    physics_body_destroy(rig_world(), old);
    PhysicsBody young = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_step();
    int count = 0;
    const PhysicsEvent *events = physics_events(rig_world(), &count);
    ck_assert_int_eq(count, 2);
    ck_assert(events[0].type == PHYSICS_CONTACT_END && handle_equal(events[0].body_b, old));
    ck_assert(events[1].type == PHYSICS_CONTACT_BEGIN && handle_equal(events[1].body_b, young));
}

PROPERTY(a_trigger_reports_one_passage_at_any_speed_and_pushes_nothing, 4) {
    rig_set_gravity(VEC3_ZERO);
    PhysicsBodyDef def = rig_ball(0.1F, (Vec3){-1.3F, 0, 0});
    def.velocity.x = powf(8, (float)SEED);
    PhysicsBody ball = rig_add(def);
    PhysicsBodyDef gate = rig_fixed(rig_box((Vec3){0.1F, 5, 5}, VEC3_ZERO));
    gate.trigger = true;
    PhysicsBody trigger = rig_add(gate);
    PhysicsEvent begin = run_until(PHYSICS_TRIGGER_BEGIN);
    ck_assert(handle_equal(begin.body_a, trigger) && handle_equal(begin.body_b, ball));
    int ends = rig_event_count(PHYSICS_TRIGGER_END);
    for (int i = 0; i < 120; i++) {
        rig_step();
        ends += rig_event_count(PHYSICS_TRIGGER_END);
        ASSERT_THAT(rig_event_count(PHYSICS_TRIGGER_BEGIN) == 0, "it began twice");
    }
    ck_assert_int_eq(ends, 1);
    ASSERT_VEC3_NEAR(rig_velocity(ball), def.velocity, 0);
}

TEST(a_body_that_leaves_the_bounds_is_reported_once) {
    PhysicsWorldDef settings = physics_world_settings(rig_world());
    settings.bounds.min.y = -5;
    physics_world_configure(rig_world(), &settings);
    PhysicsBody ball = rig_add(rig_ball(0.5F, VEC3_ZERO));
    ck_assert(handle_equal(run_until(PHYSICS_LEFT_WORLD).body_a, ball));
    ASSERT_NEAR(rig_position(ball).y, -5.05, 0.05);
    rig_step();
    ck_assert_int_eq(rig_event_count(PHYSICS_LEFT_WORLD), 0);
}

TEST(bodies_meet_only_if_each_is_in_the_others_mask) {
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef ghost = rig_cube((Vec3){0, 0.5F, 0});
    ghost.mask = 2;
    PhysicsBody falls = rig_add(ghost);
    rig_run(1);
    ASSERT_RELATIVE(rig_velocity(falls).y, -G, 0.001);
}

TEST(casts_find_the_nearest_body_that_passes_the_filter) {
    PhysicsBody near = rig_add(rig_cube((Vec3){3, 0, 0}));
    PhysicsBodyDef def = rig_ball(1, (Vec3){8, 0, 0});
    def.layer = 2;
    PhysicsBody far = rig_add(def);
    def = rig_cube((Vec3){1, 0, 0});
    def.trigger = true;
    rig_add(def);
    PhysicsRay ray = {VEC3_ZERO, VEC3_RIGHT, 100};
    PhysicsHit hit;
    ck_assert(physics_cast_ray(rig_world(), ray, physics_filter_defaults(), &hit));
    ck_assert(handle_equal(hit.body, near));
    ASSERT_VEC3_NEAR(hit.point, (Vec3){2.5F, 0, 0}, 1e-5F);
    ck_assert(physics_cast_sphere(rig_world(), ray, 0.25F, (PhysicsFilter){3, near}, &hit));
    ck_assert(handle_equal(hit.body, far));
    ASSERT_NEAR(hit.distance, 6.75, 1e-3);
    ck_assert(physics_cast_ray(rig_world(), ray, (PhysicsFilter){1, .triggers = true}, &hit));
    ASSERT_NEAR(hit.distance, 0.5, 1e-5);
    ck_assert(!physics_cast_ray(rig_world(), ray, (PhysicsFilter){4}, &hit));
    ray.direction.x = NAN;
    ck_assert(!physics_cast_ray(rig_world(), ray, physics_filter_defaults(), &hit));
}

TEST(overlaps_come_lowest_index_first_and_stop_at_the_capacity) {
    for (int i = 0; i < 10; i++) {
        rig_add(rig_cube((Vec3){-2.0F * i, 0, 0}));
    }
    rig_step();
    PhysicsBody found[3];
    PhysicsFilter all = physics_filter_defaults();
    ck_assert_int_eq(physics_overlap_sphere(rig_world(), (Vec3){-10, 0, 0}, 4, all, found, 3), 3);
    ck_assert(found[0].index == 3 && found[1].index == 4 && found[2].index == 5);
    const Collider *probe = rig_keep(collider_create_box((Vec3){2, 1, 1}, NULL));
    Transform pose = {{-3, 0, 0}, QUAT_IDENTITY};
    ck_assert_int_eq(physics_overlap(rig_world(), probe, pose, all, found, 3), 2);
}

static PhysicsStatus status_of(PhysicsBodyDef def) {
    PhysicsBody body;
    return physics_body_create(rig_world(), &def, &body);
}

#define STATUS_WITH(change) (def = good, def.change, status_of(def))

TEST(a_bad_body_is_refused_by_name) {
    PhysicsBodyDef good = rig_cube(VEC3_ZERO);
    PhysicsBodyDef def;
    ck_assert_int_eq(STATUS_WITH(mass = 0), PHYSICS_BAD_MASS);
    ck_assert_int_eq(STATUS_WITH(mass = NAN), PHYSICS_NOT_FINITE);
    ck_assert_int_eq(STATUS_WITH(pose.position.y = INFINITY), PHYSICS_NOT_FINITE);
    ck_assert_int_eq(STATUS_WITH(spin.x = 1e30F), PHYSICS_NOT_FINITE);
    ck_assert_int_eq(STATUS_WITH(pose.rotation.w = 0), PHYSICS_BAD_ROTATION);
    ck_assert_int_eq(STATUS_WITH(material.restitution = 1.1F), PHYSICS_BAD_MATERIAL);
    ck_assert_int_eq(STATUS_WITH(drag = -1), PHYSICS_BAD_MATERIAL);
    ck_assert_int_eq(STATUS_WITH(collider = NULL), PHYSICS_NO_COLLIDER);
    good.collider = rig_grid(1, 1).collider;
    ck_assert_int_eq(status_of(good), PHYSICS_MESH_NOT_DYNAMIC);
    ck_assert_int_eq(physics_counts(rig_world()).bodies, 0);
}

TEST(bad_calls_change_nothing) {
    PhysicsWorld *world = rig_world();
    PhysicsBody gone = rig_add(rig_cube(VEC3_ZERO));
    physics_body_destroy(world, gone);
    PhysicsBody cube = rig_add(rig_cube(VEC3_ZERO));
    uint64_t before = physics_state_hash(world);
    ck_assert_int_eq(physics_apply_impulse(world, gone, VEC3_UP), PHYSICS_STALE_HANDLE);
    ck_assert_int_eq(physics_body_destroy(world, gone), PHYSICS_STALE_HANDLE);
    ck_assert_int_eq(physics_apply_impulse_at(world, cube, VEC3_UP, (Vec3){NAN}),
                     PHYSICS_NOT_FINITE);
    ck_assert_int_eq(physics_body_set_velocity(world, cube, (Vec3){NAN}), PHYSICS_NOT_FINITE);
    PhysicsJointDef def = physics_joint_defaults();
    def.body_a = def.body_b = cube;
    PhysicsJoint joint;
    ck_assert_int_eq(physics_joint_create(world, &def, &joint), PHYSICS_BAD_JOINT);
    PhysicsWorldDef settings = physics_world_defaults();
    settings.time_step = 0;
    ck_assert_int_eq(physics_world_configure(world, &settings), PHYSICS_BAD_SETTING);
    ck_assert_uint_eq(physics_state_hash(world), before);
}

PROPERTY(absurd_but_legal_numbers_leave_every_body_finite, 10) {
    Random random = random_seeded(SEED);
    rig_add(rig_ground(0.5F));
    PhysicsBody last = NO_HANDLE;
    for (int i = 0; i < 8; i++) {
        Vec3 size = {powf(10, random_between(&random, -3.5F, 2)), 0.001F, 1};
        PhysicsBodyDef def = rig_box(size, random_in_ball(&random, 0.5F));
        def.mass = powf(10, random_between(&random, -9, 15));
        def.material.restitution = (float)(i % 2);
        def.drag = (float)(i % 3) * 1e5F;
        PhysicsBody body = rig_add(def);
        rig_join((PhysicsJointType)(i % 3), last, VEC3_ZERO, body, VEC3_UP);
        physics_apply_force_at(rig_world(), body, random_in_ball(&random, 1e14F), VEC3_UP);
        last = body;
    }
    rig_run(0.1F);
    for (PhysicsBody body = NO_HANDLE; physics_body_next(rig_world(), &body);) {
        PhysicsBodyState state = rig_state(body);
        ASSERT_THAT(vec3_is_finite(state.pose.position) && vec3_is_finite(state.spin), "overflow");
    }
}

TEST(debug_lines_show_what_is_in_the_region) {
    rig_add(rig_ground(0.5F));
    PhysicsBody cube = rig_add(rig_cube((Vec3){0, 0.5F, 0}));
    rig_add(rig_cube((Vec3){50, 0.5F, 0}));
    rig_join(PHYSICS_DISTANCE, NO_HANDLE, (Vec3){0, 1.5F, 0}, cube, (Vec3){0, 1, 0});
    rig_step();
    Aabb region = aabb_around(VEC3_ZERO, (Vec3){2, 2, 2});
    DebugLines lines = {0};
    physics_draw_colliders(rig_world(), region, &lines);
    ck_assert_int_eq(lines.count, 12); // The edges of one cube.
    void (*const others[])(const PhysicsWorld *, Aabb, DebugLines *) = {
        physics_draw_contacts, physics_draw_joints, physics_draw_hash_cells};
    for (int i = 0; i < COUNT_OF(others); i++) {
        lines.count = 0;
        others[i](rig_world(), region, &lines);
        ck_assert_int_gt(lines.count, 0);
    }
    ARRAY_FREE(&lines);
}

PROPERTY(crowding_foresees_exactly_the_pairs_of_the_next_step, 5) {
    Random random = random_seeded(SEED);
    rig_add(rig_ground(0.5F));
    for (int i = 0; i < 100; i++) {
        Vec3 size = {random_between(&random, 0.01F, 5), 0.3F, random_between(&random, 0.01F, 1)};
        PhysicsBodyDef box = rig_box(size, random_in_ball(&random, 6));
        box.pose.rotation = rig_random_rotation(&random);
        box.velocity = random_in_ball(&random, 200);
        box.spin = random_in_ball(&random, 20);
        rig_add(box);
    }
    PhysicsBody worst = NO_HANDLE;
    int foreseen = 0;
    while (physics_is_crowded(rig_world(), foreseen, &worst)) {
        foreseen++;
    }
    rig_step();
    ck_assert_int_gt(foreseen, 100);
    ck_assert_int_eq(physics_counts(rig_world()).pairs, foreseen);
}

// n balls in one place are n (n - 1) / 2 pairs.
TEST(a_step_over_the_limit_on_manifolds_is_refused_and_one_at_the_limit_is_not) {
    PhysicsBody first = rig_add(rig_ball(1, VEC3_ZERO));
    for (int i = 1; i < 20; i++) {
        rig_add(rig_ball(1, VEC3_ZERO));
    }
    physics_limit_manifolds(rig_world(), 189);
    rig_step();
    ck_assert(physics_step_was_refused(rig_world()));
    ck_assert(vec3_length(physics_body_pose(rig_world(), first).position) == 0);
    physics_limit_manifolds(rig_world(), 190);
    rig_step();
    ck_assert(!physics_step_was_refused(rig_world()));
    ck_assert_int_eq(physics_counts(rig_world()).pairs, 190);
}

TEST(bodies_whose_layers_never_meet_do_not_count_toward_the_limit) {
    for (int i = 0; i < 500; i++) {
        PhysicsBodyDef ghost = rig_ball(1, VEC3_ZERO);
        ghost.mask = i < 2 ? ghost.mask : 0;
        rig_add(ghost);
    }
    physics_limit_manifolds(rig_world(), 1);
    rig_step();
    ck_assert(!physics_step_was_refused(rig_world()));
    ck_assert_int_eq(physics_counts(rig_world()).pairs, 1);
}
