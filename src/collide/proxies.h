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

// A search for the proxies in a layer of `mask` whose boxes overlap `box`.
typedef struct ProxyQuery {
    const Proxies *proxies;
    Aabb box;
    uint32_t mask;
    ProxyVisitor *visit;
    void *context;
} ProxyQuery;

// Visits one proxy, if it is one of those.
static inline void proxy_query_try(const ProxyQuery *query, int id) {
    const Proxy *proxy = &query->proxies->items[id];
    if ((proxy->layer & query->mask) != 0 && aabb_overlap(proxy->box, query->box)) {
        query->visit(query->context, id);
    }
}

void brute_force_query(const ProxyQuery *query);

// By a and then by b, where every id is below `id_count`.
void sort_pairs(ProxyPairs *pairs, int id_count);
