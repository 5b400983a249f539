#include "collide/broadphase.h"

#include "collide/spatial_hash.h"
#include "collide/tuned_hash.h"

// A ray's reach grows by this share of its coordinates, so that rounding hides no box from it.
static const float ROUNDING_ALLOWANCE = 1e-6F;

// Coarser cells than this, such as the ground's, would only clutter the picture.
enum { COARSEST_DRAWN_LEVEL = 6 };

struct Broadphase {
    BroadphaseKind kind;
    ThreadPool *threads;
    Proxies proxies;
    int64_t pair_tests;
    PlainHash plain;
    TunedHash tuned;
};

typedef struct RayQuery {
    const Proxies *proxies;
    Ray ray;
    float reach; // m
    ProxyVisitor *visit;
    void *context;
} RayQuery;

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

void broadphase_copy(Broadphase *to, const Broadphase *from) {
    ARRAY_COPY(&to->proxies, &from->proxies);
    tuned_hash_forget(&to->tuned);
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

void broadphase_find_pairs(Broadphase *broadphase, ProxyPairs *pairs) {
    const Proxies *proxies = &broadphase->proxies;
    pairs->count = 0;
    switch (broadphase->kind) {
    case BROADPHASE_BRUTE_FORCE:
        broadphase->pair_tests = brute_force_pairs(proxies, pairs);
        return;
    case BROADPHASE_PLAIN_HASH:
        broadphase->pair_tests = plain_hash_pairs(&broadphase->plain, proxies, pairs);
        break;
    case BROADPHASE_HASH:
        broadphase->pair_tests =
            tuned_hash_pairs(&broadphase->tuned, proxies, broadphase->threads, pairs);
        break;
    }
    sort_pairs(pairs, proxies->count);
}

void broadphase_visit_box(const Broadphase *broadphase, Aabb box, uint32_t mask,
                          ProxyVisitor *visit, void *context) {
    ProxyQuery query = {&broadphase->proxies, box, mask, visit, context};
    if (broadphase->kind == BROADPHASE_HASH) {
        tuned_hash_query(&broadphase->tuned, &query);
    } else {
        brute_force_query(&query);
    }
}

// Given that their bounds overlap, a line and a box can be parted only along direction x axis.
static bool line_crosses(Ray ray, Aabb box) {
    Vec3 half = vec3_scale(aabb_size(box), 0.5F);
    Vec3 lean = vec3_abs(ray.direction);
    Vec3 miss = vec3_abs(vec3_cross(vec3_sub(aabb_centre(box), ray.origin), ray.direction));
    return miss.x <= half.y * lean.z + half.z * lean.y &&
           miss.y <= half.z * lean.x + half.x * lean.z &&
           miss.z <= half.x * lean.y + half.y * lean.x;
}

static void visit_if_crossed(void *context, int id) {
    const RayQuery *query = context;
    if (line_crosses(query->ray, aabb_grow(query->proxies->items[id].box, query->reach))) {
        query->visit(query->context, id);
    }
}

void broadphase_visit_ray(const Broadphase *broadphase, Ray ray, float radius, uint32_t mask,
                          ProxyVisitor *visit, void *context) {
    Vec3 end = vec3_add_scaled(ray.origin, ray.direction, ray.length);
    float reach = radius + ROUNDING_ALLOWANCE * (vec3_length(ray.origin) + ray.length);
    Aabb bounds = {vec3_min(ray.origin, end), vec3_max(ray.origin, end)};
    RayQuery query = {&broadphase->proxies, ray, reach, visit, context};
    broadphase_visit_box(broadphase, aabb_grow(bounds, reach), mask, visit_if_crossed, &query);
}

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
