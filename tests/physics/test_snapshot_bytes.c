// Snapshots as bytes.
#include "base/archive.h"
#include "base/random.h"
#include "physics/support/golden_scene.h"
#include "physics/support/rig.h"
#include "physics/world.h"

#include <stdio.h>

enum { COLLIDERS = GOLDEN_SHAPES + GOLDEN_SCENERY };

typedef struct Site {
    GoldenScene scene;
    const Collider *colliders[COLLIDERS];
    PhysicsSnapshot *snapshot;
} Site;

static Site site_create(uint64_t seed, int side) {
    Site site = {golden_scene_create(physics_world_defaults(), seed, side),
                 .snapshot = physics_snapshot_create()};
    memcpy(site.colliders, site.scene.shapes, sizeof site.scene.shapes);
    memcpy(site.colliders + GOLDEN_SHAPES, site.scene.scenery, sizeof site.scene.scenery);
    return site;
}

static void site_destroy(Site *site) {
    physics_snapshot_destroy(site->snapshot);
    golden_scene_destroy(&site->scene);
}

static ByteArray site_write(Site *site) {
    PhysicsColliders colliders = {site->colliders, COLLIDERS};
    physics_save(site->scene.world, site->snapshot);
    size_t size = physics_snapshot_write(site->snapshot, colliders, NULL, 0);
    ck_assert_uint_gt(size, 0);
    ByteArray bytes = {0};
    ARRAY_RESIZE(&bytes, (int)size);
    ck_assert_uint_eq(physics_snapshot_write(site->snapshot, colliders, bytes.items, size), size);
    return bytes;
}

static PhysicsStatus site_read(Site *site, ByteArray bytes) {
    PhysicsColliders colliders = {site->colliders, COLLIDERS};
    PhysicsStatus status =
        physics_snapshot_read(site->snapshot, colliders, bytes.items, (size_t)bytes.count);
    if (status == PHYSICS_OK) {
        physics_restore(site->scene.world, site->snapshot);
    }
    return status;
}

static void remove_a_body(PhysicsWorld *world, int place) {
    PhysicsBody body = NO_HANDLE;
    for (int i = 0; i <= place; i++) {
        physics_body_next(world, &body);
    }
    physics_body_destroy(world, body);
}

// The second world has colliders of its own, and never takes a step but from the first one's bytes.
PROPERTY(a_world_that_is_read_from_bytes_goes_on_bit_for_bit, 4) {
    Site here = site_create(SEED, 3), there = site_create(SEED, 3);
    for (int round = 0; round < 12; round++) {
        if (round % 4 == 3) {
            remove_a_body(here.scene.world, 3 + round);
        }
        ByteArray bytes = site_write(&here);
        ck_assert_int_eq(site_read(&there, bytes), PHYSICS_OK);
        ByteArray again = site_write(&there);
        ck_assert_int_eq(again.count, bytes.count);
        ck_assert_mem_eq(again.items, bytes.items, (size_t)bytes.count);
        ck_assert_uint_eq(golden_run(there.scene.world, 40), golden_run(here.scene.world, 40));
        ARRAY_FREE(&bytes);
        ARRAY_FREE(&again);
    }
    site_destroy(&here);
    site_destroy(&there);
}

// A field that matters only now and then could be left out of the bytes and pass the test above.
TEST(no_record_has_grown_since_the_format_was_last_revised) {
    const size_t sizes[][2] = {{sizeof(WorldState), 240},
                               {sizeof(Body), 656},
                               {sizeof(Joint), 328},
                               {sizeof(Pair), 80},
                               {sizeof(ContactManifold), 348}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        ASSERT_THAT(sizes[i][0] <= sizes[i][1],
                    "record %d has %zu bytes: add its new field to snapshot_bytes.c", i,
                    sizes[i][0]);
    }
}

TEST(any_flipped_bit_or_lost_end_is_refused_and_leaves_the_snapshot_alone) {
    Site site = site_create(1, 1);
    golden_run(site.scene.world, 60);
    ByteArray bytes = site_write(&site);
    uint64_t hash = physics_state_hash(site.scene.world);
    for (int at = 0; at < bytes.count; at += 7) {
        bytes.items[at] ^= 1 << at % 8;
        ck_assert_int_eq(site_read(&site, bytes), PHYSICS_BAD_BYTES);
        bytes.items[at] ^= 1 << at % 8;
        ck_assert_int_eq(site_read(&site, (ByteArray){bytes.items, at}), PHYSICS_BAD_BYTES);
    }
    physics_restore(site.scene.world, site.snapshot);
    ck_assert_uint_eq(physics_state_hash(site.scene.world), hash);
    ARRAY_FREE(&bytes);
    site_destroy(&site);
}

static void forge(ByteArray bytes, int place, uint32_t word) {
    Archive archive = {bytes.items, .size = (size_t)bytes.count, .at = (size_t)place * WORD_SIZE};
    transfer_word(&archive, word);
    archive.at = archive.size - HASH_SIZE;
    archive_seal(&archive, "HOVERPHY");
}

// With a good hash, a wrong word is either refused or makes a world that can be stepped.
PROPERTY(forged_bytes_do_no_harm, 2) {
    // Small numbers, -1 (which as a float is no number), -1.0, 1e9, 1e29 and infinity.
    const uint32_t words[] = {0,          1,          2,          5,          9,
                              UINT32_MAX, 0xbf800000, 0x4e6e6b28, 0x6fa18f08, 0x7f800000};
    Random random = random_seeded(SEED);
    Site site = site_create(SEED, 1);
    golden_run(site.scene.world, 90);
    ByteArray good = site_write(&site), bytes = {0};
    int refusals = 0;
    for (int trial = 0; trial < 300; trial++) {
        ARRAY_COPY(&bytes, &good);
        forge(bytes, 2 + random_below(&random, good.count / WORD_SIZE - 4),
              words[random_below(&random, COUNT_OF(words))]);
        if (site_read(&site, bytes) != PHYSICS_OK) {
            refusals++;
            continue;
        }
        golden_run(site.scene.world, 2);
        for (PhysicsBody body = NO_HANDLE; physics_body_next(site.scene.world, &body);) {
            ck_assert(vec3_is_finite(physics_body_pose(site.scene.world, body).position));
        }
    }
    ck_assert_int_gt(refusals, 30);
    ARRAY_FREE(&good);
    ARRAY_FREE(&bytes);
    site_destroy(&site);
}

TEST(another_version_and_other_colliders_are_told_apart) {
    Site site = site_create(1, 1);
    ByteArray bytes = site_write(&site);
    site.colliders[GOLDEN_SHAPES] = site.colliders[0];
    ck_assert_int_eq(site_read(&site, bytes), PHYSICS_WRONG_COLLIDERS);
    PhysicsColliders lacking = {site.colliders, COLLIDERS};
    ck_assert_uint_eq(physics_snapshot_write(site.snapshot, lacking, NULL, 0), 0);
    forge(bytes, MAGIC_SIZE / WORD_SIZE, 2);
    ck_assert_int_eq(site_read(&site, bytes), PHYSICS_BAD_BYTES);
    ARRAY_FREE(&bytes);
    site_destroy(&site);
}

// A cube sleeps on another, which is fixed at the origin, and one of 2 kg hangs from a rope.
TEST(the_sample_of_snapshot_format_1_opens) {
    static unsigned char bytes[4096];
    FILE *file = fopen("tests/samples/format-1.snapshot", "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    const Collider *cube = rig_cube(VEC3_ZERO).collider;
    PhysicsSnapshot *snapshot = physics_snapshot_create();
    ck_assert_int_eq(physics_snapshot_read(snapshot, (PhysicsColliders){&cube, 1}, bytes, size),
                     PHYSICS_OK);
    physics_restore(rig_world(), snapshot);
    physics_snapshot_destroy(snapshot);
    ck_assert_int_eq(physics_counts(rig_world()).awake_bodies, 1);
    rig_run(1);
    ASSERT_VEC3_NEAR(rig_position((PhysicsBody){1, 1}), VEC3_UP, 0.001F);
    PhysicsJointState rope;
    ck_assert_int_eq(physics_joint_state(rig_world(), (PhysicsJoint){0, 1}, &rope), PHYSICS_OK);
    ASSERT_RELATIVE(rope.force.y, 2 * G, 0.001);
}
