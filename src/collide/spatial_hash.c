#include "collide/spatial_hash.h"

// ---- Brute force

// n things make n (n - 1) / 2 pairs.
int64_t brute_force_pairs(const Proxies *proxies, ProxyPairs *pairs) {
    int64_t tests = 0;
    for (int a = 0; a < proxies->count; a++) {
        for (int b = a + 1; b < proxies->count; b++) {
            tests++;
            if (proxies_meet(&proxies->items[a], &proxies->items[b])) {
                ARRAY_PUSH(pairs, (ProxyPair){a, b});
            }
        }
    }
    return tests;
}

void brute_force_query(const ProxyQuery *query) {
    for (int id = 0; id < query->proxies->count; id++) {
        proxy_query_try(query, id);
    }
}

// ---- The spatial hash

enum { END_OF_CHAIN = -1, BUCKETS_PER_PROXY = 2 };

// level = ceil(log2(size))
int hash_level_for(float size) {
    int level = HASH_FINEST_LEVEL;
    while (level < HASH_COARSEST_LEVEL && ldexp(1, level) < (double)size) {
        level++;
    }
    return level;
}

// cell = floor(p / 2^level). A cast alone would round toward zero, and make cell 0 twice as wide.
HashCell hash_cell_at(Vec3 point, int level) {
    double width = ldexp(1, level);
    return (HashCell){level, (int)floor((double)point.x / width),
                      (int)floor((double)point.y / width), (int)floor((double)point.z / width)};
}

HashCell hash_home_of(Aabb box) {
    return hash_cell_at(box.min, hash_level_for(hash_needed_cell(box)));
}

// bucket = (x p1 + y p2 + z p3 + level p4) mod n, with large primes p. Unsigned numbers wrap round
// where signed ones would overflow, and leave no negative remainder.
int hash_bucket_of(HashCell cell, int bucket_count) {
    uint32_t mixed = (uint32_t)cell.x * 2654435761U + (uint32_t)cell.y * 2246822519U +
                     (uint32_t)cell.z * 3266489917U + (uint32_t)cell.level * 668265263U;
    return (int)(mixed % (uint32_t)bucket_count);
}

void plain_hash_insert(PlainHash *hash, int id, Aabb box) {
    HashCell cell = hash_home_of(box);
    int bucket = hash_bucket_of(cell, hash->buckets.count);
    hash->cells.items[id] = cell;
    hash->next.items[id] = hash->buckets.items[bucket];
    hash->buckets.items[bucket] = id;
}

static bool same_cell(HashCell a, HashCell b) {
    return a.level == b.level && a.x == b.x && a.y == b.y && a.z == b.z;
}

// Far cells may share the bucket, so each entry's own cell is checked.
void plain_hash_search_cell(PlainHash *hash, const Proxies *proxies, int id, HashCell cell,
                            ProxyPairs *pairs) {
    bool own_level = hash->cells.items[id].level == cell.level;
    int other = hash->buckets.items[hash_bucket_of(cell, hash->buckets.count)];
    for (; other != END_OF_CHAIN; other = hash->next.items[other]) {
        if (!same_cell(hash->cells.items[other], cell) || (own_level && other <= id)) {
            continue;
        }
        hash->tests++;
        if (proxies_meet(&proxies->items[id], &proxies->items[other])) {
            ARRAY_PUSH(pairs, proxy_pair(id, other));
        }
    }
}

// A box reaches at most one cell beyond its home, upward on each axis. So search from
// cell(min) - 1 to cell(max): 27 cells at most.
void plain_hash_search_level(PlainHash *hash, const Proxies *proxies, int id, int level,
                             ProxyPairs *pairs) {
    HashCell low = hash_cell_at(proxies->items[id].box.min, level);
    HashCell high = hash_cell_at(proxies->items[id].box.max, level);
    for (int z = low.z - 1; z <= high.z; z++) {
        for (int y = low.y - 1; y <= high.y; y++) {
            for (int x = low.x - 1; x <= high.x; x++) {
                plain_hash_search_cell(hash, proxies, id, (HashCell){level, x, y, z}, pairs);
            }
        }
    }
}

static void note_level(IntArray *levels, int level) {
    for (int i = 0; i < levels->count; i++) {
        if (levels->items[i] == level) {
            return;
        }
    }
    ARRAY_PUSH(levels, level);
}

static void refill(PlainHash *hash, const Proxies *proxies) {
    ARRAY_RESIZE(&hash->buckets, BUCKETS_PER_PROXY * proxies->count + 1);
    ARRAY_RESIZE(&hash->next, proxies->count);
    ARRAY_RESIZE(&hash->cells, proxies->count);
    ARRAY_RESERVE(&hash->levels, HASH_COARSEST_LEVEL - HASH_FINEST_LEVEL + 1);
    hash->levels.count = 0;
    hash->tests = 0;
    for (int i = 0; i < hash->buckets.count; i++) {
        hash->buckets.items[i] = END_OF_CHAIN;
    }
    for (int id = 0; id < proxies->count; id++) {
        if (proxies->items[id].layer != 0) {
            plain_hash_insert(hash, id, proxies->items[id].box);
            note_level(&hash->levels, hash->cells.items[id].level);
        }
    }
}

// The smaller of two boxes looks for the larger, which is in one of only a few cells.
int64_t plain_hash_pairs(PlainHash *hash, const Proxies *proxies, ProxyPairs *pairs) {
    refill(hash, proxies);
    for (int id = 0; id < proxies->count; id++) {
        for (int i = 0; i < hash->levels.count && proxies->items[id].layer != 0; i++) {
            if (hash->levels.items[i] >= hash->cells.items[id].level) {
                plain_hash_search_level(hash, proxies, id, hash->levels.items[i], pairs);
            }
        }
    }
    return hash->tests;
}

void plain_hash_free(PlainHash *hash) {
    ARRAY_FREE(&hash->buckets);
    ARRAY_FREE(&hash->next);
    ARRAY_FREE(&hash->cells);
    ARRAY_FREE(&hash->levels);
}
