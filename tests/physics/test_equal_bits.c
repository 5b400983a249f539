// Every way to run a scene gives the same bits. `make golden` adds compilers to the ways.
#include "physics/support/golden_scene.h"
#include "physics/support/rig.h"

static uint64_t hash_with(PhysicsWorldDef settings, uint64_t seed) {
    GoldenScene scene = golden_scene_create(settings, seed, 4);
    uint64_t hash = golden_run(scene.world, 60);
    golden_scene_destroy(&scene);
    return hash;
}

PROPERTY(the_tuned_path_equals_the_reference_and_brute_force, 2) {
    PhysicsWorldDef settings = physics_world_defaults();
    uint64_t tuned = hash_with(settings, SEED);
    settings.tuned = false;
    ck_assert_uint_eq(hash_with(settings, SEED), tuned);
    settings.broadphase = PHYSICS_BRUTE_FORCE;
    ck_assert_uint_eq(hash_with(settings, SEED), tuned);
}

// A tray with more contacts than there are colours.
static uint64_t hash_of_loaded_tray(bool tuned) {
    rig_reset();
    PhysicsWorldDef settings = physics_world_settings(rig_world());
    settings.tuned = tuned;
    physics_world_configure(rig_world(), &settings);
    rig_add(rig_ground(0.5F));
    PhysicsBodyDef tray = rig_box((Vec3){100, 0.2F, 4}, (Vec3){0, 0.1F, 0});
    tray.mass = 50;
    rig_add(tray);
    PhysicsBody cube = NO_HANDLE;
    for (int i = 0; i < 50; i++) {
        cube = rig_add(rig_cube((Vec3){2.0F * i - 49, 0.7F, 0}));
    }
    rig_run(0.25F);
    ASSERT_NEAR(rig_position(cube).y, 0.7, 0.002);
    return physics_state_hash(rig_world());
}

TEST(contacts_that_fit_no_colour_are_solved_alike) {
    ck_assert_uint_eq(hash_of_loaded_tray(true), hash_of_loaded_tray(false));
}

PROPERTY(a_restored_world_goes_on_bit_for_bit, 2) {
    GoldenScene scene = golden_scene_create(physics_world_defaults(), SEED, 3);
    golden_run(scene.world, SEED == 0 ? 50 : 400);
    physics_body_destroy(scene.world, (PhysicsBody){7, 1}); // Its end events are still owed.
    PhysicsSnapshot *snapshot = physics_snapshot_create();
    physics_save(scene.world, snapshot);
    uint64_t first_time = golden_run(scene.world, 60);

    physics_restore(scene.world, snapshot);
    ck_assert_uint_eq(golden_run(scene.world, 60), first_time);
    rig_add(rig_cube(VEC3_ZERO));
    rig_step();
    physics_restore(rig_world(), snapshot);
    ck_assert_uint_eq(golden_run(rig_world(), 60), first_time);
    physics_snapshot_destroy(snapshot);
    golden_scene_destroy(&scene);
}

TEST(a_step_that_has_been_taken_before_allocates_nothing) {
    GoldenScene scene = golden_scene_create(physics_world_defaults(), 5, 3);
    PhysicsSnapshot *snapshot = physics_snapshot_create();
    physics_save(scene.world, snapshot);
    long allocations = 0;
    for (int run = 0; run < 3; run++) {
        physics_restore(scene.world, snapshot);
        allocations = memory_allocation_count();
        golden_run(scene.world, 60);
    }
    ck_assert_int_eq(memory_allocation_count(), allocations);
    physics_snapshot_destroy(snapshot);
    golden_scene_destroy(&scene);
}

// A box is thrown at the ground, in a frame that is moved and turned. Returns where it ends.
static Vec3 throw_in(Transform frame, bool ground_first) {
    rig_reset();
    rig_set_gravity(quat_rotate(frame.rotation, (Vec3){0, -G, 0}));
    PhysicsBodyDef defs[] = {rig_ground(0.5F), rig_box((Vec3){1, 0.4F, 0.8F}, (Vec3){0, 1, 0})};
    defs[1].pose.rotation = quat_from_axis_angle(vec3_unit((Vec3){1, 1, 2}), 0.2F);
    defs[1].velocity = quat_rotate(frame.rotation, (Vec3){6, 0, 2});
    PhysicsBody bodies[2];
    for (int k = 0; k < 2; k++) {
        int i = ground_first ? k : 1 - k;
        defs[i].pose = transform_compose(frame, defs[i].pose);
        bodies[i] = rig_add(defs[i]);
    }
    rig_run(2);
    return transform_to_local(frame, rig_position(bodies[1]));
}

// Rounding can move a corner's landing into the next substep, which is worth 2 cm of the 4.5 m.
PROPERTY(it_matters_little_where_or_which_way_round_a_scene_is, 8) {
    Random random = random_seeded(SEED);
    Transform frame = {random_in_ball(&random, 2000)};
    frame.rotation = rig_random_rotation(&random);
    Vec3 at_home = throw_in(TRANSFORM_IDENTITY, true);
    ASSERT_VEC3_NEAR(throw_in(frame, SEED % 2 == 0), at_home, 0.03F);
}
