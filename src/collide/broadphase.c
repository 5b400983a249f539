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

// A ray's radius grows by this fraction of its coordinates, so that rounding hides no box from it.
#define ROUNDING_ALLOWANCE 1e-6F

typedef struct RayQuery {
    const Proxies *proxies;
    Ray ray;
    float margin; // m
    ProxyVisitor *visit;
    void *context;
} RayQuery;

void broadphase_visit_box(const Broadphase *broadphase, Aabb box, uint32_t mask,
                          ProxyVisitor *visit, void *context) {
    ProxyQuery query = {&broadphase->proxies, box, mask, visit, context};
    if (broadphase->kind == BROADPHASE_HASH) {
        tuned_hash_query(&broadphase->tuned, &query);
    } else {
        brute_force_query(&query);
    }
}

// The separating axis test. Given that their bounds overlap, a line and a box can be separated
// only along direction x axis.
static bool line_crosses(Ray ray, Aabb box) {
    Vec3 half = vec3_scale(aabb_size(box), 0.5F);
    Vec3 slope = vec3_abs(ray.direction);
    Vec3 miss = vec3_abs(vec3_cross(vec3_sub(aabb_centre(box), ray.origin), ray.direction));
    return miss.x <= half.y * slope.z + half.z * slope.y &&
           miss.y <= half.z * slope.x + half.x * slope.z &&
           miss.z <= half.x * slope.y + half.y * slope.x;
}

static void visit_if_crossed(void *context, int id) {
    const RayQuery *query = context;
    if (line_crosses(query->ray, aabb_grow(query->proxies->items[id].box, query->margin))) {
        query->visit(query->context, id);
    }
}

void broadphase_visit_ray(const Broadphase *broadphase, Ray ray, float radius, uint32_t mask,
                          ProxyVisitor *visit, void *context) {
    Vec3 end = vec3_add_scaled(ray.origin, ray.direction, ray.length);
    float margin = radius + ROUNDING_ALLOWANCE * (vec3_length(ray.origin) + ray.length);
    Aabb bounds = {vec3_min(ray.origin, end), vec3_max(ray.origin, end)};
    RayQuery query = {&broadphase->proxies, ray, margin, visit, context};
    broadphase_visit_box(broadphase, aabb_grow(bounds, margin), mask, visit_if_crossed, &query);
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
