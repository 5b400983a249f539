// Casts against a whole world, beside a search of every body.
#include "collide/samples.h"
#include "physics/support/rig.h"
#include "physics/world_queries.h"

enum { BODIES = 1500, MAX_HITS = 64 };

static const PhysicsFilter EVERYTHING = {.mask = UINT32_MAX};
static const Vec3 DOWN = {0, -1, 0};

typedef struct Scatter {
    Placed placed[BODIES];
    PhysicsBody bodies[BODIES];
} Scatter;

// Enough bodies for the grid to be walked, of two sizes so that it has two levels.
static void scatter_bodies(Scatter *scatter, Random *random) {
    const Collider *shapes[8] = {sample_box(7, 5, 6)};
    for (int i = 1; i < COUNT_OF(shapes); i++) {
        shapes[i] = sample_convex(random);
    }
    for (int i = 0; i < BODIES; i++) {
        PhysicsBodyDef def = physics_body_defaults();
        def.collider = shapes[i % 100 == 0 ? 0 : 1 + i % 7];
        def.pose = sample_pose(random, 25);
        scatter->placed[i] = (Placed){def.collider, def.pose};
        scatter->bodies[i] = rig_add(rig_fixed(def));
    }
    rig_step();
}

// Every fourth runs along an axis.
static PhysicsRay random_ray(Random *random, int number) {
    Vec3 direction = vec3_unit(random_in_ball(random, 1));
    Vec3 origin = random_in_ball(random, 35);
    return (PhysicsRay){origin, number % 4 == 0 ? DOWN : direction, random_between(random, 1, 60)};
}

// Returns how many bodies are hit, and the nearest distance. No shape makes it a plain ray.
static int try_every_body(const Scatter *scatter, PhysicsRay ray, const Collider *shape,
                          Quat rotation, float *nearest) {
    Ray path = {ray.origin, ray.direction, ray.length};
    int count = 0;
    *nearest = ray.length;
    for (const Placed *body = scatter->placed; body < scatter->placed + BODIES; body++) {
        RayHit hit;
        if (shape == NULL
                ? collider_cast_ray(body->collider, body->pose, path, &hit)
                : collider_cast_shape(body->collider, body->pose, path, shape, rotation, &hit)) {
            *nearest = min_float(*nearest, hit.distance);
            count++;
        }
    }
    return count;
}

PROPERTY(a_ray_finds_every_body_on_it_in_order, 4) {
    static Scatter scatter;
    Random random = random_seeded(SEED);
    scatter_bodies(&scatter, &random);
    for (int i = 0; i < 200; i++) {
        PhysicsRay ray = random_ray(&random, i);
        float nearest = 0;
        int count = try_every_body(&scatter, ray, NULL, QUAT_IDENTITY, &nearest);
        PhysicsHit first = {.distance = ray.length}, all[MAX_HITS], two[2];
        ck_assert(physics_cast_ray(rig_world(), ray, EVERYTHING, &first) == (count > 0));
        ASSERT_NEAR(first.distance, nearest, 1e-4);
        ck_assert_int_eq(physics_cast_ray_all(rig_world(), ray, EVERYTHING, all, MAX_HITS), count);
        ck_assert_int_eq(physics_cast_ray_all(rig_world(), ray, EVERYTHING, two, 2),
                         min_int(count, 2));
        for (int k = 1; k < count; k++) {
            ck_assert(all[k - 1].distance <= all[k].distance);
        }
        ck_assert(count < 2 || handle_equal(two[1].body, all[1].body));
    }
}

PROPERTY(a_cast_shape_finds_the_nearest_of_all_bodies, 4) {
    static Scatter scatter;
    Random random = random_seeded(SEED);
    scatter_bodies(&scatter, &random);
    for (int i = 0; i < 16; i++) {
        PhysicsRay ray = random_ray(&random, i);
        const Collider *shape = sample_convex(&random);
        Quat rotation = sample_rotation(&random);
        float nearest = 0;
        int count = try_every_body(&scatter, ray, shape, rotation, &nearest);
        PhysicsHit hit = {.distance = ray.length};
        ck_assert(physics_cast_shape(rig_world(), ray, shape, rotation, EVERYTHING, &hit) ==
                  (count > 0));
        ASSERT_NEAR(hit.distance, nearest, 2e-3);
    }
}

TEST(every_hit_names_its_part_and_a_shared_vertex_counts_once) {
    const Collider *ball = sample_sphere(0.5F);
    ColliderPart parts[] = {{ball, pose_at(0, 2, 0)}, {ball, pose_at(0, 4, 0)}};
    rig_add(rig_fixed(rig_shape(collider_create_compound(parts, 2, NULL), VEC3_ZERO)));
    PhysicsBody floor = rig_add(rig_grid(4, 1));
    PhysicsHit hits[MAX_HITS];
    PhysicsRay ray = {{0, 10, 0}, DOWN, 20};
    ck_assert_int_eq(physics_cast_ray_all(rig_world(), ray, EVERYTHING, hits, MAX_HITS), 3);
    ASSERT_NEAR(hits[0].distance, 5.5, 1e-5);
    ASSERT_NEAR(hits[1].distance, 7.5, 1e-5);
    ASSERT_NEAR(hits[2].distance, 10, 1e-5);
    ck_assert(hits[0].part == 1 && hits[1].part == 0 && handle_equal(hits[2].body, floor));
    ck_assert_int_eq(physics_cast_ray_all(rig_world(), ray, EVERYTHING, NULL, 0), 0);
}

PROPERTY(a_packet_finds_in_a_world_what_its_rays_find_alone, 2) {
    static Scatter scatter;
    Random random = random_seeded(SEED);
    scatter_bodies(&scatter, &random);
    for (int i = 0; i < 200; i++) {
        Vec3 centre = random_in_ball(&random, 20);
        PhysicsRay rays[PACKET_RAYS];
        PhysicsHit hits[PACKET_RAYS];
        for (int k = 0; k < PACKET_RAYS; k++) {
            rays[k] = (PhysicsRay){vec3_add(centre, random_in_ball(&random, 2)), DOWN, 3};
        }
        physics_cast_packet(rig_world(), rays, EVERYTHING, hits);
        for (int k = 0; k < PACKET_RAYS; k++) {
            PhysicsHit alone = {.distance = INFINITY};
            physics_cast_ray(rig_world(), rays[k], EVERYTHING, &alone);
            ck_assert(hits[k].distance == alone.distance && handle_equal(hits[k].body, alone.body));
        }
    }
}
