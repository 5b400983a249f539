#include "collide/bvh.h"

#include "collide/geometry.h"

enum { LOW = 0, HIGH = 1 }; // The two sides of a box on an axis.

// Boxes grow by this fraction of their coordinates, so that rounding lets no ray slip past one.
#define ROUNDING_ALLOWANCE 1e-6F

// ---- Building, from the top down

typedef struct BvhItem {
    Aabb box;
    float key; // Its place along the axis that is being split.
    int index;
} BvhItem;

// Hoare's quickselect: afterwards no item before `rank` has a greater key than any from there on.
static void partition_at(BvhItem *items, int count, int rank) {
    for (int low = 0, high = count - 1; low < high;) {
        float pivot = items[rank].key;
        int left = low, right = high;
        while (left <= right) {
            if (items[left].key < pivot) {
                left++;
            } else if (items[right].key > pivot) {
                right--;
            } else {
                BvhItem held = items[left];
                items[left++] = items[right];
                items[right--] = held;
            }
        }
        low = right < rank ? left : low;
        high = rank < left ? right : high;
    }
}

// Splits the items across the axis along which they are most spread.
static void split(BvhItem *items, int count, int first_count) {
    if (first_count >= count) {
        return;
    }
    Aabb centres = AABB_EMPTY;
    for (int i = 0; i < count; i++) {
        centres = aabb_include(centres, aabb_centre(items[i].box));
    }
    Vec3 spread = aabb_size(centres);
    int axis = spread.y > spread.x ? 1 : 0;
    axis = spread.z > vec3_component(spread, axis) ? 2 : axis;
    for (int i = 0; i < count; i++) {
        items[i].key = vec3_component(aabb_centre(items[i].box), axis);
    }
    partition_at(items, count, first_count);
}

static Aabb bounds_of(const BvhItem *items, int count) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < count; i++) {
        bounds = aabb_union(bounds, items[i].box);
    }
    return bounds;
}

static void set_child(BvhNode *node, int slot, int child, Aabb box) {
    node->children[slot] = child;
    for (int axis = 0; axis < 3; axis++) {
        node->sides[LOW][axis][slot] = vec3_component(box.min, axis);
        node->sides[HIGH][axis][slot] = vec3_component(box.max, axis);
    }
}

// Each child but the last takes a power of four of the items, so that its nodes are full.
static int build_node(Bvh *tree, BvhItem *items, int count) {
    int subtree = 1;
    while (subtree * BVH_WIDTH < count) {
        subtree *= BVH_WIDTH;
    }
    split(items, count, 2 * subtree);
    split(items, min_int(count, 2 * subtree), subtree);
    split(items + min_int(count, 2 * subtree), count - 2 * subtree, subtree);

    int node = ARRAY_PUSH(&tree->nodes, (BvhNode){0});
    for (int slot = 0; slot < BVH_WIDTH; slot++) {
        BvhItem *own = items + min_int(count, slot * subtree);
        int own_count = clamp_int(count - slot * subtree, 0, subtree);
        int child = 0;
        if (own_count > 0) {
            child = own_count == 1 ? -1 - own->index : build_node(tree, own, own_count);
        }
        set_child(&tree->nodes.items[node], slot, child, bounds_of(own, own_count));
    }
    return node;
}

Bvh bvh_build(const Aabb *boxes, int count) {
    BvhItem *items = NEW(BvhItem, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (boxes[i].min.x <= boxes[i].max.x) {
            float magnitude = vec3_length(boxes[i].min) + vec3_length(boxes[i].max);
            items[kept++] =
                (BvhItem){.box = aabb_grow(boxes[i], ROUNDING_ALLOWANCE * magnitude), .index = i};
        }
    }
    Bvh tree = {.bounds = bounds_of(items, kept)};
    build_node(&tree, items, kept);
    free(items);
    return tree;
}

void bvh_free(Bvh *tree) {
    ARRAY_FREE(&tree->nodes);
}

// ---- Traversal, depth first

// The tree is balanced, so 4^16 items would leave only this many children on the stack.
enum { MAX_STACK = 16 * BVH_WIDTH };

// Which children are touched cannot be predicted, so each is written without a branch, and the next
// overwrites it if it was not. An empty slot names the root, and is never touched.
static inline int push_touched(int *stack, int count, const BvhNode *node, const int *touched) {
#pragma GCC unroll 4
    for (int slot = 0; slot < BVH_WIDTH; slot++) {
        stack[count] = node->children[slot];
        count += touched[slot];
    }
    return count;
}

static inline void touch_region(const BvhNode *node, Aabb region, int *touched) {
    const float(*low)[BVH_WIDTH] = node->sides[LOW];
    const float(*high)[BVH_WIDTH] = node->sides[HIGH];
#pragma omp simd
    for (int i = 0; i < BVH_WIDTH; i++) {
        touched[i] = (low[0][i] <= region.max.x) & (region.min.x <= high[0][i]) &
                     (low[1][i] <= region.max.y) & (region.min.y <= high[1][i]) &
                     (low[2][i] <= region.max.z) & (region.min.z <= high[2][i]) &
                     (node->children[i] != 0);
    }
}

// It is given either a visitor or a test.
static inline __attribute__((always_inline)) bool
search_region(const Bvh *tree, Aabb region, BvhVisitor *visit, BvhTest *test, void *context) {
    int stack[MAX_STACK];
    stack[0] = 0;
    for (int count = 1; count > 0;) {
        int next = stack[--count];
        if (next >= 0) {
            int touched[BVH_WIDTH];
            touch_region(&tree->nodes.items[next], region, touched);
            count = push_touched(stack, count, &tree->nodes.items[next], touched);
        } else if (test == NULL) {
            visit(context, -1 - next);
        } else if (test(context, -1 - next)) {
            return true;
        }
    }
    return false;
}

bool bvh_find_in_region(const Bvh *tree, Aabb region, BvhTest *test, void *context) {
    return search_region(tree, region, NULL, test, context);
}

void bvh_visit_region(const Bvh *tree, Aabb region, BvhVisitor *visit, void *context) {
    search_region(tree, region, visit, NULL, context);
}

// A moving box made ready for the slab test.
typedef struct SlabRay {
    Vec3 front, back; // m, its corners that first reach a slab and last leave it
    Vec3 inverse;     // Of the direction, on each axis.
    int entry[3];     // The side, LOW or HIGH, by which it enters a box on each axis.
} SlabRay;

static SlabRay slab_ray_make(const ColliderRay *ray, Vec3 extent) {
    Vec3 inverse = direction_inverse(ray->direction);
    Vec3 lead = {copysignf(extent.x, inverse.x), copysignf(extent.y, inverse.y),
                 copysignf(extent.z, inverse.z)};
    return (SlabRay){vec3_add(ray->origin, lead),
                     vec3_sub(ray->origin, lead),
                     inverse,
                     {inverse.x < 0, inverse.y < 0, inverse.z < 0}};
}

// The slab test (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986): a ray is inside a box from
// the last slab that it enters until the first that it leaves.
static inline void touch_ray(const BvhNode *node, const SlabRay *ray, float length, int *touched,
                             float *distances) {
    Vec3 front = ray->front, back = ray->back, inverse = ray->inverse;
    const int *entry = ray->entry;
#pragma omp simd
    for (int i = 0; i < BVH_WIDTH; i++) {
        float enter = max_float((node->sides[entry[0]][0][i] - front.x) * inverse.x, 0);
        enter = max_float((node->sides[entry[1]][1][i] - front.y) * inverse.y, enter);
        enter = max_float((node->sides[entry[2]][2][i] - front.z) * inverse.z, enter);
        float leave = min_float((node->sides[!entry[0]][0][i] - back.x) * inverse.x, length);
        leave = min_float((node->sides[!entry[1]][1][i] - back.y) * inverse.y, leave);
        leave = min_float((node->sides[!entry[2]][2][i] - back.z) * inverse.z, leave);
        distances[i] = enter * (1 - ROUNDING_ALLOWANCE);
        touched[i] = (distances[i] <= leave) & (node->children[i] != 0);
    }
}

typedef struct WaitingChild {
    int child;
    float distance; // m along the ray to its box
} WaitingChild;

// Pushes the children that the ray touches, with the nearest on top.
static inline int push_in_order(WaitingChild *stack, int count, const BvhNode *node,
                                const SlabRay *ray, float length) {
    int touched[BVH_WIDTH];
    float distances[BVH_WIDTH];
    touch_ray(node, ray, length, touched, distances);
    int first = count;
#pragma GCC unroll 4
    for (int slot = 0; slot < BVH_WIDTH; slot++) {
        stack[count] = (WaitingChild){node->children[slot], distances[slot]};
        count += touched[slot];
    }
    for (int i = first + 1; i < count; i++) {
        WaitingChild held = stack[i];
        int place = i;
        for (; place > first && stack[place - 1].distance < held.distance; place--) {
            stack[place] = stack[place - 1];
        }
        stack[place] = held;
    }
    return count;
}

void bvh_visit_ray(const Bvh *tree, const ColliderRay *ray, Vec3 extent, BvhVisitor *visit,
                   void *context) {
    SlabRay slab_ray = slab_ray_make(ray, extent);
    WaitingChild stack[MAX_STACK];
    stack[0] = (WaitingChild){0};
    for (int count = 1; count > 0;) {
        WaitingChild next = stack[--count];
        if (next.distance > ray->length) {
            continue;
        }
        if (next.child < 0) {
            visit(context, -1 - next.child);
        } else {
            count =
                push_in_order(stack, count, &tree->nodes.items[next.child], &slab_ray, ray->length);
        }
    }
}
