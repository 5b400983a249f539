// The broadphase: finds the few pairs of things that are near enough to be worth the narrowphase.
//
// It knows each thing by a proxy, under an id of the caller's choosing. Every kind of broadphase
// lists the same pairs in the same order, and they depend only on the proxies as they are now.
#pragma once

#include "base/parallel.h"
#include "collide/collider.h"

typedef struct Broadphase Broadphase;

typedef enum BroadphaseKind {
    BROADPHASE_HASH,        // The tuned spatial hash.
    BROADPHASE_PLAIN_HASH,  // The same idea, written to be read.
    BROADPHASE_BRUTE_FORCE, // Tests every pair.
} BroadphaseKind;

typedef struct Proxy {
    Aabb box;       // Finite.
    uint32_t layer; // The layers that it is in,
    uint32_t mask;  // and those that it meets. In a pair, each must meet the other.
    bool resting;   // Static or asleep: it costs next to nothing, and two of them make no pair.
} Proxy;

typedef struct ProxyPair {
    int a, b; // Ids, with a < b.
} ProxyPair;

typedef ARRAY(ProxyPair) ProxyPairs;

Broadphase *broadphase_create(BroadphaseKind kind);
void broadphase_destroy(Broadphase *broadphase);

// Lends it a pool to find pairs with; it has none by default. The answers do not depend on it.
void broadphase_set_threads(Broadphase *broadphase, ThreadPool *threads);

// Adds a proxy or replaces it. Ids index an array, so keep them small: a pool's slots suit.
void broadphase_set(Broadphase *broadphase, int id, Proxy proxy);

// Changes only the box of a proxy that is there.
void broadphase_move(Broadphase *broadphase, int id, Aabb box);

void broadphase_remove(Broadphase *broadphase, int id);

// Sorts changed proxies into their cells. Queries are right without it, but look at every moving
// proxy; finding pairs does it anyway.
void broadphase_update(Broadphase *broadphase);

// Replaces `pairs` with every pair whose boxes overlap, ordered by a and then by b.
void broadphase_find_pairs(Broadphase *broadphase, ProxyPairs *pairs);

// The same, but it may give up and return false rather than list many more than `max_pairs`. Only
// the tuned hash can stop half way; the others give up if there could be that many.
bool broadphase_try_find_pairs(Broadphase *broadphase, int max_pairs, ProxyPairs *pairs);

typedef void ProxyVisitor(void *context, int id);

// Each visits, once and in no set order, the proxies that are in a layer of `mask` and whose boxes
// are touched: by a box, or by a box of half size `extent` whose centre runs along a ray. The
// visitor may shorten that ray, and what lies beyond is then passed over. They change nothing and
// allocate nothing, so any number of threads may ask at once.
void broadphase_visit_box(const Broadphase *broadphase, Aabb box, uint32_t mask,
                          ProxyVisitor *visit, void *context);
void broadphase_visit_ray(const Broadphase *broadphase, const Ray *ray, Vec3 extent, uint32_t mask,
                          ProxyVisitor *visit, void *context);

// How many pairs of boxes the last broadphase_find_pairs compared.
int64_t broadphase_pair_tests(const Broadphase *broadphase);

// The memory that the proxies and the tuned hash hold.
size_t broadphase_bytes(const Broadphase *broadphase);

// Outlines the cell that the plain hash files each proxy under, up to cells of 64 m.
void broadphase_draw(const Broadphase *broadphase, DebugLines *lines);
