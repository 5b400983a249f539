#include "collide/broadphase.h"
#include "collide/spatial_hash.h"
#include "support/test.h"

enum { KINDS = 3, BRUTE = BROADPHASE_BRUTE_FORCE, MAX_IDS = 2500 };

// The same proxies in every kind of broadphase.
typedef struct Trio {
    Broadphase *kinds[KINDS];
    ProxyPairs pairs[KINDS];
} Trio;

typedef struct Spread {
    Vec3 centre, reach;      // m, of the region
    float smallest, octaves; // The boxes are from `smallest` m to 2^octaves times that.
} Spread;

static const Spread SPREADS[] = {
    {{0, 0, 0}, {8, 8, 8}, 0.5F, 1.5F},        // A crowded cube about the origin.
    {{-300, 0, 200}, {100, 1, 100}, 0.1F, 9},  // A flat field of mixed sizes.
    {{-2e6F, 5e5F, 3e6F}, {9, 9, 9}, 0.3F, 3}, // Where floats are a quarter of a metre apart.
    {{0, 0, 0}, {900, 0, 0}, 1, 2},            // A line.
    {{0, 0, 0}, {50, 50, 50}, 1e-6F, 26},      // From dust to houses.
};

static Aabb random_box(Random *random, const Spread *spread) {
    Vec3 centre = vec3_add(spread->centre, vec3_mul(spread->reach, random_in_ball(random, 1)));
    float size = spread->smallest * exp2f(spread->octaves * square(random_between(random, 0, 1)));
    return aabb_around(centre, vec3_abs(random_in_ball(random, size)));
}

static Trio trio_create(void) {
    Trio trio = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        trio.kinds[kind] = broadphase_create(kind);
    }
    return trio;
}

static void trio_set(Trio *trio, int id, Proxy proxy) {
    for (int kind = 0; kind < KINDS; kind++) {
        broadphase_set(trio->kinds[kind], id, proxy);
    }
}

static void trio_destroy(Trio *trio) {
    for (int kind = 0; kind < KINDS; kind++) {
        broadphase_destroy(trio->kinds[kind]);
        ARRAY_FREE(&trio->pairs[kind]);
    }
}

static void assert_same_pairs(Trio *trio) {
    const ProxyPairs *wanted = &trio->pairs[BRUTE];
    for (int kind = BRUTE; kind >= 0; kind--) {
        ProxyPairs *got = &trio->pairs[kind];
        broadphase_find_pairs(trio->kinds[kind], got);
        ASSERT_THAT(got->count == wanted->count, "kind %d lists %d pairs, and brute force %d", kind,
                    got->count, wanted->count);
        ASSERT_THAT(got->count == 0 ||
                        memcmp(got->items, wanted->items, got->count * sizeof(ProxyPair)) == 0,
                    "kind %d lists other pairs", kind);
    }
}

static void count_visit(void *context, int id) {
    ((char *)context)[id]++;
}

static void assert_same_visits(const Trio *trio, Aabb box) {
    char visits[KINDS][MAX_IDS] = {{0}};
    Ray ray = {box.min, vec3_unit_or(aabb_size(box), VEC3_UP), 30};
    for (int kind = 0; kind < KINDS; kind++) {
        broadphase_visit_box(trio->kinds[kind], box, 1, count_visit, visits[kind]);
        broadphase_visit_ray(trio->kinds[kind], &ray, (Vec3){0.1F, 0.2F, 0.3F}, 2, count_visit,
                             visits[kind]);
    }
    ASSERT_THAT(memcmp(visits[BROADPHASE_HASH], visits[BRUTE], MAX_IDS) == 0, "the visits differ");
}

static void change_at_random(Trio *trio, Random *random, const Spread *spread, int id) {
    Proxy proxy = {random_box(random, spread), .mask = ~0U};
    proxy.layer = 1 + random_below(random, 3);
    proxy.mask = random_chance(random, 0.1F) ? 2 : proxy.mask;
    proxy.resting = random_chance(random, 0.4F);
    trio_set(trio, id, proxy);
    Aabb moved = random_box(random, spread);
    for (int kind = 0; kind < KINDS && id % 7 == 1; kind++) {
        broadphase_move(trio->kinds[kind], id, moved);
    }
    for (int kind = 0; kind < KINDS && id % 11 == 5; kind++) {
        broadphase_remove(trio->kinds[kind], id);
    }
}

PROPERTY(the_hashes_agree_with_brute_force_as_proxies_change, 20) {
    Random random = random_seeded(SEED);
    const Spread *spread = &SPREADS[SEED % COUNT_OF(SPREADS)];
    const int counts[] = {3, 120, 500, 1200};
    int count = counts[SEED / COUNT_OF(SPREADS) % COUNT_OF(counts)];
    Trio trio = trio_create();
    for (int changes = count; changes > 0; changes /= 20) {
        for (int i = 0; i < changes; i++) {
            int id = changes == count ? i : random_below(&random, count);
            change_at_random(&trio, &random, spread, id);
        }
        assert_same_visits(&trio, random_box(&random, spread));
        assert_same_pairs(&trio);
        for (int i = 0; i < 30; i++) {
            assert_same_visits(&trio, aabb_grow(random_box(&random, spread), i));
        }
    }
    trio_destroy(&trio);
}

// Each of 13^3 cubes touches up to 26 others, exactly on the borders of cells. Along one axis there
// are 3n - 2 ordered pairs of places that touch or are the same.
TEST(touching_cubes_all_pair_up_on_any_number_of_threads) {
    enum { SIDE = 13, CUBES = SIDE * SIDE * SIDE, REACH = 3 * SIDE - 2 };
    Trio trio = trio_create();
    for (int i = 0; i < CUBES; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        Aabb cube = {{x - 6, y - 6, z - 6}, {x - 5, y - 5, z - 5}};
        trio_set(&trio, i, (Proxy){cube, 1, 1});
    }
    for (int threads = 1; threads <= 2; threads++) {
        ThreadPool *pool = thread_pool_create(threads);
        broadphase_set_threads(trio.kinds[BROADPHASE_HASH], pool);
        assert_same_pairs(&trio);
        thread_pool_destroy(pool);
        ck_assert_int_eq(trio.pairs[BROADPHASE_HASH].count, (REACH * REACH * REACH - CUBES) / 2);
    }
    trio_destroy(&trio);
}

TEST(a_10_cm_ball_finds_a_20_km_ground_and_the_largest_box_there_is) {
    Trio trio = trio_create();
    trio_set(&trio, 0, (Proxy){{{-1e4F, -1, -1e4F}, {1e4F, 0, 1e4F}}, 1, 1, .resting = true});
    trio_set(&trio, 1, (Proxy){{{-3e38F, -3e38F, -3e38F}, {3e38F, 3e38F, 3e38F}}, 1, 1});
    for (int id = 2; id < 202; id++) {
        Vec3 centre = {-9000 + 90 * id, 0.04F, 5000};
        trio_set(&trio, id, (Proxy){aabb_around(centre, (Vec3){0.05F, 0.05F, 0.05F}), 1, 1});
    }
    assert_same_pairs(&trio);
    ck_assert_int_eq(trio.pairs[BRUTE].count, 1 + 2 * 200);
    trio_destroy(&trio);
}

TEST(resting_proxies_cost_few_tests_and_a_warm_hash_allocates_nothing) {
    Random random = random_seeded(1);
    const Spread field = {{0, 0, 0}, {200, 2, 200}, 1, 1};
    Broadphase *hash = broadphase_create(BROADPHASE_HASH);
    for (int id = 0; id < 10000; id++) {
        broadphase_set(hash, id, (Proxy){random_box(&random, &field), 1, 1, .resting = id >= 10});
    }
    ProxyPairs pairs = {0};
    ARRAY_RESERVE(&pairs, 100);
    broadphase_find_pairs(hash, &pairs);
    ck_assert_int_lt(broadphase_pair_tests(hash), 10 * 10000 / 50);
    long allocations = memory_allocation_count();
    broadphase_set(hash, 5000, (Proxy){random_box(&random, &field), 1, 1, .resting = false});
    broadphase_find_pairs(hash, &pairs);
    ck_assert_int_eq(memory_allocation_count(), allocations);
    ARRAY_FREE(&pairs);
    broadphase_destroy(hash);
}

TEST(a_ray_visits_the_boxes_on_it_and_not_those_beside_it) {
    Broadphase *hash = broadphase_create(BROADPHASE_HASH);
    const Vec3 centres[] = {{5, 5, 0}, {2, 8, 0}, {12, 12, 0}, {5, 6.5F, 0}};
    for (int id = 0; id < COUNT_OF(centres); id++) {
        broadphase_set(hash, id, (Proxy){aabb_around(centres[id], (Vec3){0.5F, 0.5F, 0.5F}), 1, 1});
    }
    Ray diagonal = {VEC3_ZERO, vec3_unit((Vec3){1, 1, 0}), 14};
    char thin[4] = {0}, thick[4] = {0};
    broadphase_visit_ray(hash, &diagonal, VEC3_ZERO, 1, count_visit, thin);
    broadphase_visit_ray(hash, &diagonal, (Vec3){0.5F, 0.5F, 0.5F}, 1, count_visit, thick);
    ck_assert_mem_eq(thin, ((char[]){1, 0, 0, 0}), 4);
    ck_assert_mem_eq(thick, ((char[]){1, 0, 0, 1}), 4);
    broadphase_destroy(hash);
}

TEST(cells_round_down_and_levels_round_up) {
    HashCell cell = hash_cell_at((Vec3){-0.5F, 3.9F, -4.1F}, 2);
    ck_assert(cell.x == -1 && cell.y == 0 && cell.z == -2);
    ck_assert_int_eq(hash_level_for(4), 2);
    ck_assert_int_eq(hash_level_for(4.1F), 3);
    ck_assert_int_eq(hash_level_for(0), HASH_FINEST_LEVEL);
}

TEST(a_proxy_is_drawn_as_the_cell_of_its_low_corner) {
    Broadphase *hash = broadphase_create(BROADPHASE_HASH);
    broadphase_set(hash, 3, (Proxy){{{-1, 0, 5}, {2, 1, 6}}, 1, 1});
    DebugLines lines = {0};
    broadphase_draw(hash, &lines);
    Aabb drawn = AABB_EMPTY;
    for (int i = 0; i < lines.count; i++) {
        drawn = aabb_include(aabb_include(drawn, lines.items[i].from), lines.items[i].to);
    }
    ASSERT_VEC3_NEAR(drawn.min, (Vec3){-4, 0, 4}, 0);
    ASSERT_VEC3_NEAR(drawn.max, (Vec3){0, 4, 8}, 0);
    ARRAY_FREE(&lines);
    broadphase_destroy(hash);
}
