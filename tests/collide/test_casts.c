// Casts of shapes and packets against one collider, and the pruned separating axis test.
#include "collide/casts.h"
#include "collide/samples.h"
#include "collide/sat.h"

static const Vec3 DOWN = {0, -1, 0};

// A cube that stands on an edge reaches sqrt(2) / 2 below its centre.
TEST(a_cast_cube_lands_on_its_edge_and_names_the_part) {
    const Collider *slab = sample_box(4, 2, 4);
    ColliderPart parts[] = {{slab, pose_at(-5, 0, 0)}, {slab, pose_at(5, 0, 0)}};
    const Collider *slabs = sample_keep(collider_create_compound(parts, 2, NULL));
    RayHit hit;
    ck_assert(collider_cast_shape(slabs, TRANSFORM_IDENTITY, (Ray){{5, 6, 0}, DOWN, 10},
                                  sample_box(1, 1, 1), quat_from_axis_angle(VEC3_RIGHT, PI / 4),
                                  &hit));
    ASSERT_NEAR(hit.distance, 6 - 1 - sqrt(0.5), 1e-4);
    ASSERT_VEC3_NEAR(hit.normal, VEC3_UP, 1e-4F);
    ASSERT_NEAR(hit.point.y, 1, 1e-4);
    ck_assert_int_eq(hit.part, 1);
    ck_assert(!collider_cast_shape(slab, TRANSFORM_IDENTITY, (Ray){{0, 6, 0}, DOWN, 10}, slabs,
                                   QUAT_IDENTITY, &hit));
}

static bool is_within(const Placed *target, const Collider *shape, Quat rotation, Ray ray,
                      float distance, float within) {
    Transform pose = {vec3_add_scaled(ray.origin, ray.direction, distance), rotation};
    ColliderGap gap;
    return collider_distance(shape, pose, target->collider, target->pose, within, &gap);
}

PROPERTY(a_cast_shape_stops_at_its_first_touch, 10) {
    enum { SAMPLES = 30 };
    Random random = random_seeded(SEED);
    const Collider *hills = sample_terrain(6, 1, sample_hills);
    for (int i = 0; i < 30; i++) {
        Placed target = {i % 3 == 0 ? hills : sample_solid(&random)};
        target.pose = sample_pose(&random, 0.5F);
        const Collider *shape = sample_convex(&random);
        Quat rotation = sample_rotation(&random);
        Vec3 from = vec3_scale(vec3_unit(random_in_ball(&random, 1)), 7);
        Ray ray = {from, vec3_unit(vec3_sub(random_in_ball(&random, 2), from)), 14};
        RayHit hit = {ray.length};
        if (collider_cast_shape(target.collider, target.pose, ray, shape, rotation, &hit)) {
            ASSERT_THAT(is_within(&target, shape, rotation, ray, hit.distance, 2e-4F),
                        "%d stopped short", i);
            ck_assert(collider_overlaps_sphere(target.collider, target.pose, hit.point, 2e-4F));
        }
        for (int k = 0; k < SAMPLES; k++) {
            ASSERT_THAT(!is_within(&target, shape, rotation, ray, hit.distance * k / SAMPLES, 0),
                        "%d passed through", i);
        }
    }
}

PROPERTY(a_packet_finds_what_its_rays_find_alone, 5) {
    Random random = random_seeded(SEED);
    const Collider *hills = sample_terrain(6, 1, sample_hills);
    for (int i = 0; i < 100; i++) {
        Placed target = {i % 2 == 0 ? hills : sample_solid(&random)};
        target.pose = sample_pose(&random, 0.5F);
        Ray rays[PACKET_RAYS];
        RayHit hits[PACKET_RAYS];
        for (int k = 0; k < PACKET_RAYS; k++) {
            rays[k] = (Ray){vec3_add(VEC3_UP, random_in_ball(&random, 1.5F)), DOWN, 2.5F};
        }
        collider_cast_packet(&target, rays, hits);
        for (int k = 0; k < PACKET_RAYS; k++) {
            RayHit alone = {INFINITY};
            collider_cast_ray(target.collider, target.pose, rays[k], &alone);
            ASSERT_THAT(hits[k].distance == alone.distance, "%d: the distances differ", i);
            ck_assert(isinf(alone.distance) || hits[k].part == alone.part);
        }
    }
}

// ---- The separating axis test

static float gap_along(const ConvexPair *pair, Vec3 axis) {
    const Polytope *a = &pair->a, *b = &pair->b;
    Vec3 on_a = a->corners[farthest_point(a->corners, a->corner_count, axis)];
    Vec3 on_b = b->corners[farthest_point(b->corners, b->corner_count, vec3_negate(axis))];
    return vec3_length_squared(axis) > 0 ? vec3_dot(axis, vec3_sub(on_b, on_a)) : -INFINITY;
}

static Vec3 edge_vector(const Polytope *polytope, int edge) {
    return vec3_sub(polytope->corners[polytope->edges[edge].to],
                    polytope->corners[polytope->edges[edge].from]);
}

// The theorem as it is stated: every face, and every pair of edges.
static float separation_by_brute_force(const ConvexPair *pair) {
    float most = -INFINITY;
    for (int i = 0; i < pair->a.face_count; i++) {
        most = max_float(most, gap_along(pair, pair->a.planes[i].normal));
    }
    for (int i = 0; i < pair->b.face_count; i++) {
        most = max_float(most, gap_along(pair, vec3_negate(pair->b.planes[i].normal)));
    }
    for (int i = 0; i < pair->a.edge_count * pair->b.edge_count; i++) {
        Vec3 axis = vec3_unit(vec3_cross(edge_vector(&pair->a, i / pair->b.edge_count),
                                         edge_vector(&pair->b, i % pair->b.edge_count)));
        most = max_float(most, gap_along(pair, axis));
        most = max_float(most, gap_along(pair, vec3_negate(axis)));
    }
    return most;
}

PROPERTY(the_pruned_search_finds_the_depth_that_every_axis_gives, 10) {
    Random random = random_seeded(SEED);
    for (int i = 0; i < 60; i++) {
        Placed a = {sample_of_kind(&random, i % 4 == 0 ? COLLIDER_BOX : COLLIDER_HULL),
                    TRANSFORM_IDENTITY};
        Placed b = {sample_of_kind(&random, COLLIDER_HULL)};
        b.pose = sample_pose(&random, 1.6F);
        ConvexPair pair;
        convex_pair_begin(&pair, &a, &b);
        Axes axes = polytope_axes(&pair, INFINITY);
        float found = axes_max_separation(&axes).separation;
        float expected = separation_by_brute_force(&pair);
        ASSERT_NEAR(min_float(found, 0), min_float(expected, 0), 1e-5);
        ck_assert(found <= expected + 1e-5F);
    }
}
