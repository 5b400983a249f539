// The broadphase keeps the proxies, hands each search to the chosen method, and sorts the pairs.
#include "collide/broadphase.h"

#include "collide/spatial_hash.h"
#include "collide/tuned_hash.h"

struct Broadphase {
    BroadphaseKind kind;
    ThreadPool *threads;
    Proxies proxies;
    int64_t pair_tests;
    PlainHash plain;
    TunedHash tuned;
};

// ---- Proxies

Broadphase *broadphase_create(BroadphaseKind kind) {
    Broadphase *broadphase = NEW(Broadphase, 1);
    broadphase->kind = kind;
    return broadphase;
}

void broadphase_destroy(Broadphase *broadphase) {
    if (broadphase != NULL) {
        ARRAY_FREE(&broadphase->proxies);
        plain_hash_free(&broadphase->plain);
        tuned_hash_free(&broadphase->tuned);
        free(broadphase);
    }
}

void broadphase_set_threads(Broadphase *broadphase, ThreadPool *threads) {
    broadphase->threads = threads;
}

void broadphase_set(Broadphase *broadphase, int id, Proxy proxy) {
    Proxies *proxies = &broadphase->proxies;
    while (proxies->count <= id) {
        ARRAY_PUSH(proxies, PROXY_UNUSED);
    }
    tuned_hash_note_change(&broadphase->tuned, &proxies->items[id], &proxy);
    proxies->items[id] = proxy;
}

void broadphase_move(Broadphase *broadphase, int id, Aabb box) {
    Proxy *proxy = &broadphase->proxies.items[id];
    proxy->box = box;
    tuned_hash_note_move(&broadphase->tuned, proxy);
}

void broadphase_remove(Broadphase *broadphase, int id) {
    broadphase_set(broadphase, id, PROXY_UNUSED);
}

void broadphase_update(Broadphase *broadphase) {
    if (broadphase->kind == BROADPHASE_HASH) {
        tuned_hash_update(&broadphase->tuned, &broadphase->proxies);
    }
}

// ---- Pairs

// An LSD radix sort takes linear time and, unlike qsort, allocates nothing once its array is warm.
enum { MAX_DIGIT_BITS = 12, FEW_PAIRS = 48 };

static uint64_t key_of(ProxyPair pair, int id_bits) {
    return (uint64_t)pair.a << id_bits | (uint64_t)pair.b;
}

static void insertion_sort(ProxyPair *pairs, int count, int id_bits) {
    for (int i = 1; i < count; i++) {
        ProxyPair held = pairs[i];
        int place = i;
        for (; place > 0 && key_of(pairs[place - 1], id_bits) > key_of(held, id_bits); place--) {
            pairs[place] = pairs[place - 1];
        }
        pairs[place] = held;
    }
}

// A counting sort by one digit of the key. Pairs that tie keep their order.
static void sort_by_digit(const ProxyPair *from, ProxyPair *to, int count, int id_bits, int shift,
                          int digit_bits) {
    int starts[1 << MAX_DIGIT_BITS];
    uint64_t mask = (1U << digit_bits) - 1;
    memset(starts, 0, sizeof *starts << digit_bits);
    for (int i = 0; i < count; i++) {
        starts[key_of(from[i], id_bits) >> shift & mask]++;
    }
    for (int digit = 0, total = 0; digit < 1 << digit_bits; digit++) {
        int own = starts[digit];
        starts[digit] = total;
        total += own;
    }
    for (int i = 0; i < count; i++) {
        to[starts[key_of(from[i], id_bits) >> shift & mask]++] = from[i];
    }
}

// Lowest digit first, back and forth between the list and the room after it.
static void radix_sort(ProxyPairs *pairs, int id_bits) {
    ARRAY_RESERVE(pairs, 2 * pairs->count);
    ProxyPair *halves[] = {pairs->items, pairs->items + pairs->count};
    int passes = (2 * id_bits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS;
    int digit_bits = (2 * id_bits + passes - 1) / passes;
    for (int pass = 0; pass < passes; pass++) {
        sort_by_digit(halves[pass % 2], halves[(pass + 1) % 2], pairs->count, id_bits,
                      pass * digit_bits, digit_bits);
    }
    COPY_ITEMS(pairs->items, halves[passes % 2], pairs->count);
}

// By a and then by b, where every id is below `id_count`.
static void sort_pairs(ProxyPairs *pairs, int id_count) {
    int id_bits = 1;
    while ((id_count - 1) >> id_bits > 0) {
        id_bits++;
    }
    if (pairs->count <= FEW_PAIRS) {
        insertion_sort(pairs->items, pairs->count, id_bits);
    } else {
        radix_sort(pairs, id_bits);
    }
}

static bool find_pairs(Broadphase *broadphase, int max_pairs, ProxyPairs *pairs) {
    const Proxies *proxies = &broadphase->proxies;
    pairs->count = 0;
    switch (broadphase->kind) {
    case BROADPHASE_BRUTE_FORCE:
        broadphase->pair_tests = brute_force_pairs(proxies, pairs);
        return true;
    case BROADPHASE_PLAIN_HASH:
        broadphase->pair_tests = plain_hash_pairs(&broadphase->plain, proxies, pairs);
        break;
    case BROADPHASE_HASH:
        broadphase->pair_tests =
            tuned_hash_pairs(&broadphase->tuned, proxies, broadphase->threads, max_pairs, pairs);
        break;
    }
    sort_pairs(pairs, proxies->count);
    return broadphase->pair_tests >= 0;
}

void broadphase_find_pairs(Broadphase *broadphase, ProxyPairs *pairs) {
    find_pairs(broadphase, INT32_MAX, pairs);
}

bool broadphase_try_find_pairs(Broadphase *broadphase, int max_pairs, ProxyPairs *pairs) {
    int64_t count = broadphase->proxies.count;
    return (broadphase->kind == BROADPHASE_HASH || count * (count - 1) / 2 <= max_pairs) &&
           find_pairs(broadphase, max_pairs, pairs);
}

// ---- Queries

// A ray's box grows by this fraction of its coordinates, so that rounding hides no box from it.
#define ROUNDING_ALLOWANCE 1e-6F

typedef struct RayQuery {
    const Proxies *proxies;
    const Ray *ray;
    Vec3 inverse; // Of its direction.
    Aabb start;   // The moving box, at the ray's origin.
    ProxyVisitor *visit;
    void *context;
} RayQuery;

static void run_query(const Broadphase *broadphase, const ProxyQuery *query) {
    if (broadphase->kind == BROADPHASE_HASH) {
        tuned_hash_query(&broadphase->tuned, query);
    } else {
        brute_force_query(query);
    }
}

void broadphase_visit_box(const Broadphase *broadphase, Aabb box, uint32_t mask,
                          ProxyVisitor *visit, void *context) {
    run_query(broadphase, &(ProxyQuery){&broadphase->proxies, box, mask, visit, context});
}

static void visit_if_crossed(void *context, int id) {
    const RayQuery *query = context;
    Aabb box = query->proxies->items[id].box;
    RaySpan span =
        span_in_box((RaySpan){0, query->ray->length}, vec3_sub(box.min, query->start.max),
                    vec3_sub(box.max, query->start.min), query->inverse);
    if (span.enter <= span.leave) {
        query->visit(query->context, id);
    }
}

void broadphase_visit_ray(const Broadphase *broadphase, const Ray *ray, Vec3 extent, uint32_t mask,
                          ProxyVisitor *visit, void *context) {
    float allowance = ROUNDING_ALLOWANCE * (vec3_length(ray->origin) + ray->length + 1);
    Aabb moving = aabb_grow(aabb_around(VEC3_ZERO, extent), allowance), path = ray_bounds(*ray);
    Aabb swept = {vec3_add(path.min, moving.min), vec3_add(path.max, moving.max)};
    RayQuery crossing = {&broadphase->proxies,
                         ray,
                         direction_inverse(ray->direction),
                         aabb_around(ray->origin, moving.max),
                         visit,
                         context};
    // The search has twice the allowance, so that it offers all that the last test would accept.
    run_query(broadphase,
              &(ProxyQuery){&broadphase->proxies, aabb_grow(swept, allowance), mask,
                            visit_if_crossed, &crossing, ray, aabb_grow(moving, allowance).max});
}

// ---- Measuring and drawing

// Coarser cells than this, such as the ground's, would only clutter the picture.
enum { COARSEST_DRAWN_LEVEL = 6 };

int64_t broadphase_pair_tests(const Broadphase *broadphase) {
    return broadphase->pair_tests;
}

size_t broadphase_bytes(const Broadphase *broadphase) {
    return sizeof *broadphase + (size_t)broadphase->proxies.capacity * sizeof(Proxy) +
           tuned_hash_bytes(&broadphase->tuned);
}

void broadphase_draw(const Broadphase *broadphase, DebugLines *lines) {
    const Colour moving = colour_from_hex(0xffb020), resting = colour_from_hex(0x3f6fb0);
    for (int id = 0; id < broadphase->proxies.count; id++) {
        const Proxy *proxy = &broadphase->proxies.items[id];
        HashCell cell = hash_home_of(proxy->box);
        if (proxy->layer != 0 && cell.level <= COARSEST_DRAWN_LEVEL) {
            float width = ldexpf(1, cell.level);
            Vec3 low = vec3_scale((Vec3){(float)cell.x, (float)cell.y, (float)cell.z}, width);
            Aabb box = {low, vec3_add(low, (Vec3){width, width, width})};
            debug_aabb(lines, box, proxy->resting ? resting : moving);
        }
    }
}
