#include "collide/tuned_hash.h"

// ---- Keeping the grids up to date

static void note_member(TunedHash *hash, const Proxy *proxy, bool comes_or_goes) {
    ProxySet *set = proxy->resting ? &hash->resting : &hash->moving;
    if (proxy->layer != 0) {
        set->ids_are_stale |= comes_or_goes;
        set->grid_is_stale = true;
        set->layers |= proxy->layer;
    }
}

void tuned_hash_note_change(TunedHash *hash, const Proxy *before, const Proxy *after) {
    bool was_there = before->layer != 0, is_there = after->layer != 0;
    bool comes_or_goes = was_there != is_there || before->resting != after->resting;
    note_member(hash, before, comes_or_goes);
    note_member(hash, after, comes_or_goes);
}

// Either set has room for every proxy, so that falling asleep and waking allocate nothing.
static void empty_set(ProxySet *set, int room) {
    set->ids.count = 0;
    set->ids_are_stale = false;
    ARRAY_RESERVE(&set->ids, room);
    grid_reserve(&set->grid, room);
}

static void list_ids(TunedHash *hash, const Proxies *proxies) {
    empty_set(&hash->moving, proxies->count);
    empty_set(&hash->resting, proxies->count);
    for (int id = 0; id < proxies->count; id++) {
        IntArray *ids = proxies->items[id].resting ? &hash->resting.ids : &hash->moving.ids;
        if (proxies->items[id].layer != 0) {
            ids->items[ids->count++] = id;
        }
    }
}

static void update_set(ProxySet *set, const Proxies *proxies) {
    if (set->grid_is_stale && set->ids.items != NULL) {
        grid_build(&set->grid, proxies, &set->ids);
    }
    set->grid_is_stale = false;
}

void tuned_hash_update(TunedHash *hash, const Proxies *proxies) {
    if (hash->moving.ids_are_stale || hash->resting.ids_are_stale) {
        list_ids(hash, proxies);
    }
    update_set(&hash->moving, proxies);
    update_set(&hash->resting, proxies);
}

// ---- Searching

// With fewer moving proxies than this each, threads cost more than they save.
enum { MIN_PROXIES_PER_THREAD = 1000 };

// Layers are looked at last, and only for the few pairs whose boxes overlap.
static int64_t search_slice(const TunedHash *hash, const Proxies *proxies, GridSlice slice,
                            int max_pairs, ProxyPairs *pairs) {
    ProxyPairs own = *pairs; // On this thread's stack, so that threads share no cache line.
    GridPairs finds = {&own, max_pairs};
    grid_find_pairs(&hash->moving.grid, &hash->resting.grid, slice, &finds);
    bool gave_up = own.count > max_pairs;
    int kept = 0;
    for (int i = 0; i < own.count; i++) {
        ProxyPair pair = own.items[i],
                  coming = own.items[min_int(i + GRID_PREFETCH_DISTANCE, own.count - 1)];
        __builtin_prefetch(&proxies->items[coming.a].layer);
        __builtin_prefetch(&proxies->items[coming.b].layer);
        own.items[kept] = pair;
        kept += proxies_may_meet(&proxies->items[pair.a], &proxies->items[pair.b]);
    }
    own.count = kept;
    *pairs = own;
    return gave_up ? -1 : finds.tests;
}

typedef struct PairSearch {
    TunedHash *hash;
    const Proxies *proxies;
    int slices, max_pairs;
    int64_t tests[MAX_POOL_THREADS]; // By slice.
} PairSearch;

static void search_slices(void *context, int begin, int end) {
    PairSearch *search = context;
    for (int i = begin; i < end; i++) {
        ProxyPairs *found = &search->hash->found_by_thread[i];
        found->count = 0;
        search->tests[i] = search_slice(search->hash, search->proxies,
                                        (GridSlice){i, search->slices}, search->max_pairs, found);
    }
}

int64_t tuned_hash_pairs(TunedHash *hash, const Proxies *proxies, ThreadPool *threads,
                         int max_pairs, ProxyPairs *pairs) {
    tuned_hash_update(hash, proxies);
    int slices =
        min_int(thread_pool_size(threads), hash->moving.ids.count / MIN_PROXIES_PER_THREAD);
    if (slices <= 1) {
        return search_slice(hash, proxies, (GridSlice){0, 1}, max_pairs, pairs);
    }
    PairSearch search = {hash, proxies, slices, max_pairs / slices};
    parallel_for(threads, (Loop){search_slices, &search, 0, slices, 1});
    int64_t tests = 0;
    for (int i = 0; i < slices; i++) {
        if (search.tests[i] < 0) {
            return -1;
        }
        tests += search.tests[i];
        const ProxyPairs *found = &hash->found_by_thread[i];
        ARRAY_RESERVE(pairs, pairs->count + found->count);
        COPY_ITEMS(pairs->items + pairs->count, found->items, found->count);
        pairs->count += found->count;
    }
    return tests;
}

// A query may not change the hash, so it searches whatever is stale one proxy at a time.
static void query_set(const ProxySet *set, bool resting, const ProxyQuery *query) {
    if ((set->layers & query->mask) == 0) {
        return;
    }
    if (set->ids_are_stale) {
        for (int id = 0; id < query->proxies->count; id++) {
            if (query->proxies->items[id].resting == resting) {
                proxy_query_try(query, id);
            }
        }
    } else if (set->grid_is_stale) {
        for (int i = 0; i < set->ids.count; i++) {
            proxy_query_try(query, set->ids.items[i]);
        }
    } else {
        grid_query(&set->grid, query);
    }
}

void tuned_hash_query(const TunedHash *hash, const ProxyQuery *query) {
    query_set(&hash->moving, false, query);
    query_set(&hash->resting, true, query);
}

// ---- Memory

static size_t set_bytes(const ProxySet *set) {
    return (size_t)set->ids.capacity * sizeof(int) + grid_bytes(&set->grid);
}

size_t tuned_hash_bytes(const TunedHash *hash) {
    size_t bytes = set_bytes(&hash->moving) + set_bytes(&hash->resting);
    for (int i = 0; i < MAX_POOL_THREADS; i++) {
        bytes += (size_t)hash->found_by_thread[i].capacity * sizeof(ProxyPair);
    }
    return bytes;
}

static void free_set(ProxySet *set) {
    ARRAY_FREE(&set->ids);
    grid_free(&set->grid);
}

void tuned_hash_free(TunedHash *hash) {
    free_set(&hash->moving);
    free_set(&hash->resting);
    for (int i = 0; i < MAX_POOL_THREADS; i++) {
        ARRAY_FREE(&hash->found_by_thread[i]);
    }
}
