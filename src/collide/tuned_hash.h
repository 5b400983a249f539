// The tuned spatial hash. Moving proxies are sorted into one grid anew whenever they have moved.
// Resting ones have a grid of their own, which is left alone until one of them changes.
#pragma once

#include "collide/hash_grid.h"

typedef struct ProxySet {
    IntArray ids;
    HashGrid grid;
    bool ids_are_stale, grid_is_stale;
    uint32_t layers; // Every layer that it has held, so that a query for others can pass it by.
} ProxySet;

// Zeroed, it is ready.
typedef struct TunedHash {
    ProxySet moving, resting;
    ProxyPairs found_by_thread[MAX_POOL_THREADS];
} TunedHash;

// To be told of every change to a proxy.
void tuned_hash_note_change(TunedHash *hash, const Proxy *before, const Proxy *after);

static inline void tuned_hash_note_move(TunedHash *hash, const Proxy *proxy) {
    (proxy->resting ? &hash->resting : &hash->moving)->grid_is_stale = true;
}

void tuned_hash_update(TunedHash *hash, const Proxies *proxies);

// Fills an empty list with every pair that meets, in no set order. Returns how many it tested,
// or -1 if it gave up, which it may once more than `max_pairs` boxes overlap.
int64_t tuned_hash_pairs(TunedHash *hash, const Proxies *proxies, ThreadPool *threads,
                         int max_pairs, ProxyPairs *pairs);

void tuned_hash_query(const TunedHash *hash, const ProxyQuery *query);

size_t tuned_hash_bytes(const TunedHash *hash);
void tuned_hash_free(TunedHash *hash);
