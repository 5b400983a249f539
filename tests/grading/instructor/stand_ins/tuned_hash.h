// A starter has no tuned hash: every pair is found by the plain one, through your functions.
#pragma once

#include "collide/spatial_hash.h"

typedef PlainHash TunedHash;

// The plain hash is filled anew for each search, so it has no use for news of changes.
#define tuned_hash_note_change(hash, before, after) ((void)0)
#define tuned_hash_note_move(hash, proxy) ((void)0)
#define tuned_hash_update(hash, proxies) ((void)0)

#define tuned_hash_pairs(hash, proxies, threads, max_pairs, pairs)                                 \
    ((void)(max_pairs), plain_hash_pairs(hash, proxies, pairs))
#define tuned_hash_query(hash, query) brute_force_query(query)
#define tuned_hash_bytes(hash) ((size_t)(hash)->buckets.capacity * sizeof(int))
#define tuned_hash_free(hash) plain_hash_free(hash)
