// A user who adds, removes, joins, moves and redefines bodies at random, as a sandbox allows.
#include "physics/support/golden_scene.h"
#include "physics/support/rig.h"

enum { MAX_SLOTS = 128, STEPS = 150 };

// How many begin events each pair of slots has had, less its end events.
typedef struct Tally {
    int open[MAX_SLOTS][MAX_SLOTS];
} Tally;

static PhysicsBody pick_body(const PhysicsWorld *world, Random *random) {
    PhysicsBody body = NO_HANDLE;
    physics_body_next(world, &body); // The floor, which is left alone.
    for (int skip = random_below(random, physics_counts(world).bodies - 1); skip >= 0; skip--) {
        physics_body_next(world, &body);
    }
    return body;
}

static void join_to_another(PhysicsWorld *world, PhysicsBody body, Random *random) {
    PhysicsJointDef joint = physics_joint_defaults();
    joint.type = (PhysicsJointType)random_below(random, 3);
    joint.body_a = body;
    joint.body_b = pick_body(world, random);
    joint.anchor_a = physics_body_centre_of_mass(world, joint.body_a);
    joint.anchor_b = physics_body_centre_of_mass(world, joint.body_b);
    physics_joint_create(world, &joint, &(PhysicsJoint){0});
}

static void meddle(PhysicsWorld *world, Random *random) {
    PhysicsBody body = pick_body(world, random);
    PhysicsBodyDef def;
    physics_body_describe(world, body, &def);
    Transform elsewhere = {vec3_add(random_in_ball(random, 2), (Vec3){0, 2.5F, 0}), QUAT_IDENTITY};
    switch (random_below(random, 5)) {
    case 0:
        physics_body_destroy(world, body);
        def.pose = elsewhere;
        def.start_asleep = random_chance(random, 0.5F);
        physics_body_create(world, &def, &body);
        break;
    case 1:
        def.type = (PhysicsBodyType)random_below(random, 3);
        def.trigger = random_chance(random, 0.2F);
        def.mask = random_chance(random, 0.1F) ? 0 : UINT32_MAX;
        def.velocity = def.spin = VEC3_ZERO;
        physics_body_redefine(world, body, &def);
        break;
    case 2:
        physics_body_set_pose(world, body, elsewhere);
        break;
    case 3:
        join_to_another(world, body, random);
        break;
    default:
        physics_apply_impulse(world, body, random_in_ball(random, 50));
    }
}

static void step_and_tally(PhysicsWorld *world, Tally *tally) {
    physics_step(world);
    int count = 0;
    const PhysicsEvent *events = physics_events(world, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].type == PHYSICS_JOINT_BROKE) {
            continue;
        }
        int a = events[i].body_a.index;
        int b = events[i].body_b.index;
        bool begins =
            events[i].type == PHYSICS_CONTACT_BEGIN || events[i].type == PHYSICS_TRIGGER_BEGIN;
        int *open = &tally->open[min_int(a, b)][max_int(a, b)];
        *open += begins ? 1 : -1;
        ASSERT_THAT(*open == (int)begins, "bodies %d and %d began or ended twice", a, b);
    }
}

// The second world runs the reference path, and is saved and restored before every step.
PROPERTY(events_pair_up_and_every_path_agrees_whatever_is_done, 3) {
    static Tally tallies[2];
    uint64_t hashes[2];
    PhysicsSnapshot *snapshot = physics_snapshot_create();
    for (int way = 0; way < 2; way++) {
        PhysicsWorldDef settings = physics_world_defaults();
        settings.tuned = way == 0;
        GoldenScene scene = golden_scene_create(settings, SEED, 2);
        Random random = random_seeded(SEED);
        for (int step = 0; step < STEPS; step++) {
            if (step % 2 == 0) {
                meddle(scene.world, &random);
            }
            if (way == 1) {
                physics_save(scene.world, snapshot);
                physics_restore(scene.world, snapshot);
            }
            step_and_tally(scene.world, &tallies[way]);
        }
        hashes[way] = physics_state_hash(scene.world);
        golden_scene_destroy(&scene);
    }
    physics_snapshot_destroy(snapshot);
    ck_assert_uint_eq(hashes[0], hashes[1]);
}
