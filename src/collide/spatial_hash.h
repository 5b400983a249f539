// The two reference broadphases, written to be read: brute force, and a hierarchical spatial hash.
#pragma once

#include "collide/broadphase.h"

// ---- Proxies, and brute force

// Indexed by id. An id that is not in use has no layer, so nothing meets it.
typedef ARRAY(Proxy) Proxies;

#define PROXY_UNUSED ((Proxy){.resting = true})

// The collision filter: all that a pair needs but the overlap of its boxes.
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
    // If there is a ray, the box is all that a smaller one sweeps as its centre runs along it. The
    // search may then pass over proxies that the smaller box misses. A visit may shorten the ray.
    const Ray *ray;
    Vec3 extent; // m, half the smaller box's size
} ProxyQuery;

// Visits one proxy, if it is one of those.
static inline void proxy_query_try(const ProxyQuery *query, int id) {
    const Proxy *proxy = &query->proxies->items[id];
    if ((proxy->layer & query->mask) != 0 && aabb_overlap(proxy->box, query->box)) {
        query->visit(query->context, id);
    }
}

void brute_force_query(const ProxyQuery *query);

// ---- The spatial hash

// Space is cut into cubic cells, and each box is filed under the cell that holds its low corner.
// While no box is larger than a cell, one that overlaps it must be filed in a cell close by. Sizes
// vary, so there is a grid for each power of two, its level, and a box goes in the finest that it
// fits. The endless cells share one small table of buckets.
//
// Ericson, "Real-Time Collision Detection", 2005, chapter 7; Teschner and others, "Optimized
// Spatial Hashing for Collision Detection of Deformable Objects", 2003.

enum { HASH_FINEST_LEVEL = -4, HASH_COARSEST_LEVEL = 129 }; // A level's cells are 2^level m wide.

typedef struct HashCell {
    int level;
    int x, y, z;
} HashCell;

// Each bucket is a chain of ids, linked through `next` and ended by -1. Zeroed, it is ready.
typedef struct PlainHash {
    IntArray buckets;      // The first id in each.
    IntArray next;         // For each id.
    ARRAY(HashCell) cells; // For each id.
    IntArray levels;       // Those in use.
    int64_t tests;         // Pairs of boxes compared.
} PlainHash;

// The cell that a box needs, in metres: its longest edge, and a little more far from the origin,
// where floats are coarse. So no box lies more than about a million of its cells out.
static inline float hash_needed_cell(Aabb box) {
    const float coarseness = 0x1p-20F;
    Vec3 magnitude = vec3_max(vec3_abs(box.min), vec3_abs(box.max));
    Vec3 needed = vec3_add_scaled(aabb_size(box), magnitude, coarseness);
    return max_float(needed.x, max_float(needed.y, needed.z));
}

// The lowest level, from HASH_FINEST_LEVEL up, whose cells are at least `size` metres wide.
int hash_level_for(float size);

// The cell that holds a point. Cell 0 runs from 0 up to one width, and cell -1 lies just below it.
HashCell hash_cell_at(Vec3 point, int level);

// The cell that a box is filed under.
HashCell hash_home_of(Aabb box);

// From 0 to bucket_count - 1, for any cell, and spread evenly over neighbouring cells.
int hash_bucket_of(HashCell cell, int bucket_count);

// Files a box: notes its cell, and puts its id at the head of that cell's bucket.
void plain_hash_insert(PlainHash *hash, int id, Aabb box);

// Appends the pairs that a proxy makes with those filed in one cell. Of two on the same level,
// only the lower id lists the pair. Counts each pair of boxes that it compares in `tests`.
void plain_hash_search_cell(PlainHash *hash, const Proxies *proxies, int id, HashCell cell,
                            ProxyPairs *pairs);

// Does the same for every cell of a level, its own or a coarser one, whose boxes could reach it.
void plain_hash_search_level(PlainHash *hash, const Proxies *proxies, int id, int level,
                             ProxyPairs *pairs);

// Appends every pair that meets, in no set order. Returns how many it tested.
int64_t plain_hash_pairs(PlainHash *hash, const Proxies *proxies, ProxyPairs *pairs);

void plain_hash_free(PlainHash *hash);
