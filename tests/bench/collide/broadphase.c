// The time to move every box, list every pair and match it with the last step's: the spatial hash
// beside Bullet, whose cache of pairs does that matching, and beside brute force.
#include "collide/broadphase.h"

#include "bench/bench.h"
#include "bench/collide/bullet_broadphase.h"
#include "bench/collide/swarm.h"
#include "physics/step.h"

#include <stdio.h>

enum { BODIES = 10000, WARM_UP_STEPS = 3, MAX_STEPS = 120, MAX_FOR_BRUTE_FORCE = 30000 };

// It has no bodies: only as much of a world as keeps the pairs.
typedef PhysicsWorld Ours;

typedef struct Result {
    double hash_ms, bullet_ms, brute_force_ms;
    double bytes_a_body;
    int pairs;
} Result;

static Ours ours_create(BroadphaseKind kind, const Swarm *swarm) {
    Ours ours = {.broadphase = broadphase_create(kind)};
    for (int i = 0; i < swarm->count; i++) {
        ARRAY_PUSH(&ours.one_manifold, true);
        broadphase_set(ours.broadphase, i, (Proxy){swarm->boxes[i], 1, 1, i < swarm->first_moving});
    }
    return ours;
}

static void ours_free(Ours *ours) {
    broadphase_destroy(ours->broadphase);
    ARRAY_FREE(&ours->overlaps);
    ARRAY_FREE(&ours->one_manifold);
    pair_list_free(&ours->state.active);
    pair_list_free(&ours->next);
}

static double time_ours(Ours *ours, const Swarm *swarm) {
    double start = bench_cpu_ms();
    for (int i = swarm->first_moving; i < swarm->count; i++) {
        broadphase_move(ours->broadphase, i, swarm->boxes[i]);
    }
    pairing_list_next(ours);
    pair_list_swap(&ours->state.active, &ours->next);
    return bench_cpu_ms() - start;
}

static double time_bullet(BulletBroadphase *bullet, const Swarm *swarm) {
    double start = bench_cpu_ms();
    bullet_broadphase_step(bullet, swarm->boxes, swarm->first_moving);
    return bench_cpu_ms() - start;
}

// Times it too, once.
static bool brute_force_agrees(const Swarm *swarm, const ProxyPairs *pairs, Result *result) {
    Ours brute = ours_create(BROADPHASE_BRUTE_FORCE, swarm);
    result->brute_force_ms = time_ours(&brute, swarm);
    bool agrees = brute.overlaps.count == pairs->count &&
                  memcmp(brute.overlaps.items, pairs->items, pairs->count * sizeof(ProxyPair)) == 0;
    ours_free(&brute);
    return agrees;
}

// The two take turns at each step. Frees the swarm.
static bool compete(Bench *bench, Swarm swarm, int steps, Result *result) {
    Ours hash = ours_create(BROADPHASE_HASH, &swarm);
    BulletBroadphase *bullet = bullet_broadphase_create(swarm.boxes, swarm.count);
    double hash_ms[MAX_STEPS], bullet_ms[MAX_STEPS];
    bool agree = true;
    for (int step = -WARM_UP_STEPS; step < steps; step++) {
        swarm_step(&swarm);
        hash_ms[max_int(step, 0)] = time_ours(&hash, &swarm);
        bullet_ms[max_int(step, 0)] = time_bullet(bullet, &swarm);
        agree &= bullet_broadphase_overlaps(bullet) == hash.overlaps.count;
    }
    size_t bytes = broadphase_bytes(hash.broadphase) + hash.overlaps.capacity * sizeof(ProxyPair);
    *result = (Result){bench_median(hash_ms, steps), bench_median(bullet_ms, steps),
                       .bytes_a_body = (double)bytes / swarm.count, .pairs = hash.overlaps.count};
    if (swarm.count <= MAX_FOR_BRUTE_FORCE) {
        agree &= brute_force_agrees(&swarm, &hash.overlaps, result);
    }
    bullet_broadphase_destroy(bullet);
    ours_free(&hash);
    swarm_free(&swarm);
    return agree ||
           error_set(&bench->error, "the hash, Bullet and brute force list different pairs");
}

static bool compare_with_bullet(Bench *bench, Swarm swarm) {
    Result result;
    bool agree = compete(bench, swarm, MAX_STEPS, &result);
    bench_compare(bench, "Bullet", result.hash_ms, result.bullet_ms);
    bench_figure(bench, "brute_force_ms", result.brute_force_ms);
    bench_figure(bench, "pairs", result.pairs);
    return agree;
}

BENCHMARK(uniform, "broadphase") {
    return compare_with_bullet(bench, swarm_uniform(BODIES));
}

BENCHMARK(mixed, "broadphase-mixed") {
    return compare_with_bullet(bench, swarm_mixed(BODIES));
}

static void report_time(Bench *bench, const char *method, int count, double ms) {
    char name[64];
    snprintf(name, sizeof name, "%s_%d_ms", method, count);
    if (ms > 0) {
        bench_figure(bench, name, ms);
    }
}

// The hash's time for ten times the bodies, over its time for BODIES. The sizes take turns, so that
// both meet the same load on the machine, and the smaller takes two steps to warm the cache again.
static double measure_growth(void) {
    Swarm swarms[] = {swarm_uniform(BODIES), swarm_uniform(10 * BODIES)};
    Ours small = ours_create(BROADPHASE_HASH, &swarms[0]);
    Ours large = ours_create(BROADPHASE_HASH, &swarms[1]);
    double small_ms[MAX_STEPS], large_ms[MAX_STEPS];
    for (int step = 0; step < MAX_STEPS; step++) {
        for (int turn = 0; turn < 2; turn++) {
            swarm_step(&swarms[0]);
            small_ms[step] = time_ours(&small, &swarms[0]);
        }
        swarm_step(&swarms[1]);
        large_ms[step] = time_ours(&large, &swarms[1]);
    }
    ours_free(&small);
    ours_free(&large);
    swarm_free(&swarms[0]);
    swarm_free(&swarms[1]);
    return bench_median(large_ms, MAX_STEPS) / bench_median(small_ms, MAX_STEPS);
}

// Figures are named METHOD_COUNT_ms.
BENCHMARK(scaling, "broadphase-scaling") {
    enum { STEPS = 11 };
    const int counts[] = {100, 300, 1000, 3000, BODIES, 30000, 10 * BODIES};
    Result result;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        if (!compete(bench, swarm_uniform(counts[i]), STEPS, &result)) {
            return false;
        }
        report_time(bench, "brute_force", counts[i], result.brute_force_ms);
        report_time(bench, "bullet", counts[i], result.bullet_ms);
        report_time(bench, "hash", counts[i], result.hash_ms);
    }
    bench_compare(bench, "Bullet", result.hash_ms, result.bullet_ms);
    bench_figure(bench, "growth", measure_growth());
    bench_figure(bench, "a_body_bytes", result.bytes_a_body);
    return true;
}
