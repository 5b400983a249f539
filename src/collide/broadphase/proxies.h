// The proxies of a broadphase, and the rule for which two make a pair.
#pragma once

#include "collide/broadphase.h"

// Indexed by id. An id that is not in use has no layer, so nothing meets it.
typedef ARRAY(Proxy) Proxies;

#define PROXY_UNUSED ((Proxy){.resting = true})

// All of the rule but the boxes' overlap.
static inline bool proxies_may_meet(const Proxy *a, const Proxy *b) {
    return (a->layer & b->mask) != 0 && (b->layer & a->mask) != 0 && !(a->resting && b->resting);
}

static inline bool proxies_meet(const Proxy *a, const Proxy *b) {
    return proxies_may_meet(a, b) && aabb_overlap(a->box, b->box);
}

static inline ProxyPair proxy_pair(int one, int other) {
    return (ProxyPair){min_int(one, other), max_int(one, other)};
}

// Appends every pair that meets, ordered by a and then by b. Returns how many it tested.
int64_t brute_force_pairs(const Proxies *proxies, ProxyPairs *pairs);

// Appends, in rising order, the ids in a layer of `mask` whose boxes overlap `box`.
void brute_force_query(const Proxies *proxies, Aabb box, uint32_t mask, IntArray *ids);

// Each sorts its list and drops repeats.
void sort_pairs(ProxyPairs *pairs, int id_count);
void sort_ids(IntArray *ids);
