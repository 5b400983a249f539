#include "physics/crowding.h"

#include "physics/step.h"

typedef struct NeighbourCount {
    const PhysicsWorld *world;
    int body;
    int manifolds;
} NeighbourCount;

static Aabb next_swept_aabb(const PhysicsWorld *world, int index) {
    Body body = *world_body(world, index);
    if (body.awake) {
        body_predict(&body, &world->state.settings);
    }
    return body.swept_aabb;
}

// The broadphase as the next step will have it, less the bodies that meet nothing.
static Broadphase *next_broadphase(const PhysicsWorld *world) {
    Broadphase *broadphase = broadphase_create(BROADPHASE_HASH);
    for (PhysicsBody handle = NO_HANDLE; physics_body_next(world, &handle);) {
        const Body *body = world_body(world, handle.index);
        if (body->def.mask != 0) {
            Proxy proxy = {next_swept_aabb(world, handle.index), body->def.layer, body->def.mask};
            broadphase_set(broadphase, handle.index, proxy);
        }
    }
    broadphase_update(broadphase);
    return broadphase;
}

// Of two awake bodies, the one with the lower index counts the pair.
static void count_neighbour(void *context, int index) {
    NeighbourCount *count = context;
    const Body *neighbour = world_body(count->world, index);
    if ((index > count->body || !neighbour->awake) &&
        body_layers_meet(world_body(count->world, count->body), neighbour)) {
        count->manifolds += pairing_max_manifolds(count->world, count->body, index);
    }
}

bool physics_is_crowded(const PhysicsWorld *world, int max_manifolds, PhysicsBody *worst) {
    Broadphase *broadphase = next_broadphase(world);
    int total = 0, largest = 0;
    PhysicsBody handle = NO_HANDLE;
    while (total <= max_manifolds && physics_body_next(world, &handle)) {
        const Body *body = world_body(world, handle.index);
        NeighbourCount count = {world, handle.index};
        if (body->awake) {
            broadphase_visit_box(broadphase, next_swept_aabb(world, handle.index), body->def.mask,
                                 count_neighbour, &count);
        }
        total += count.manifolds;
        if (count.manifolds > largest) {
            largest = count.manifolds;
            *worst = handle;
        }
    }
    broadphase_destroy(broadphase);
    return total > max_manifolds;
}

void physics_limit_manifolds(PhysicsWorld *world, int max_manifolds) {
    world->max_manifolds = max_manifolds;
}

bool physics_step_was_refused(const PhysicsWorld *world) {
    return world->step_was_refused;
}

// The broadphase may give up over bodies whose layers never meet, such as particles, so only the
// slower, exact count refuses a step. An ordinary step never comes to that count.
bool crowding_find_overlaps(PhysicsWorld *world) {
    int limit = world->max_manifolds;
    if (limit > 0) {
        PhysicsBody worst;
        if (broadphase_try_find_pairs(world->broadphase, limit, &world->overlaps)) {
            return true;
        }
        if (physics_is_crowded(world, limit, &worst)) {
            return false;
        }
    }
    broadphase_find_pairs(world->broadphase, &world->overlaps);
    return true;
}
