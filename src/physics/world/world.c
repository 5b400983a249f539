#include "physics/world/world.h"

#include "base/digest.h"
#include "physics/body/sleep.h"
#include "physics/solver/solver.h"
#include "physics/world/validate.h"

PhysicsWorldDef physics_world_defaults(void) {
    const float far = 1e5F; // m
    return (PhysicsWorldDef){
        .gravity = {0, -STANDARD_GRAVITY, 0},
        .time_step = 1.0F / 120,
        .bounds = aabb_around(VEC3_ZERO, (Vec3){far, far, far}),
        .sleep = true,
        .broadphase = PHYSICS_HASH,
        .tuned = true,
        .threads = 1,
    };
}

// Room for a busy moment in a small world, so that its first crash allocates nothing.
static void make_room(PhysicsWorld *world) {
    PairList *lists[] = {&world->state.active, &world->state.dormant, &world->next, &world->spare};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        ARRAY_RESERVE(&lists[i]->pairs, STARTING_ROOM);
        ARRAY_RESERVE(&lists[i]->patches, STARTING_ROOM * PAIR_MOST_MANIFOLDS);
    }
    ARRAY_RESERVE(&world->state.owed_events, STARTING_ROOM);
    ARRAY_RESERVE(&world->events, STARTING_ROOM);
    ARRAY_RESERVE(&world->overlaps, STARTING_ROOM);
    ARRAY_RESERVE(&world->footings, STARTING_ROOM);
    ARRAY_RESERVE(&world->seams, STARTING_ROOM);
    ARRAY_RESERVE(&world->flagged, STARTING_ROOM);
    ARRAY_RESERVE(&world->reaches, STARTING_ROOM);
}

static void update_threads(PhysicsWorld *world) {
    int threads = world->state.settings.tuned ? world->state.settings.threads : 1;
    if (threads != thread_pool_size(world->threads)) {
        thread_pool_destroy(world->threads);
        world->threads = thread_pool_create(threads);
        broadphase_set_threads(world->broadphase, world->threads);
    }
}

PhysicsStatus physics_world_create(const PhysicsWorldDef *def, PhysicsWorld **world) {
    PhysicsStatus status = validate_world(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    *world = NEW(PhysicsWorld, 1);
    (*world)->state.settings = *def;
    (*world)->solver = solver_create();
    make_room(*world);
    world_rebuild_broadphase(*world);
    update_threads(*world);
    return PHYSICS_OK;
}

void world_state_free(WorldState *state) {
    pool_free(&state->body_pool);
    pool_free(&state->joint_pool);
    ARRAY_FREE(&state->bodies);
    ARRAY_FREE(&state->joints);
    pair_list_free(&state->active);
    pair_list_free(&state->dormant);
    ARRAY_FREE(&state->owed_events);
}

void physics_world_destroy(PhysicsWorld *world) {
    if (world == NULL) {
        return;
    }
    world_state_free(&world->state);
    broadphase_destroy(world->broadphase);
    thread_pool_destroy(world->threads);
    solver_destroy(world->solver);
    pair_list_free(&world->next);
    pair_list_free(&world->spare);
    ARRAY_FREE(&world->awake);
    ARRAY_FREE(&world->kinematic);
    ARRAY_FREE(&world->islands);
    ARRAY_FREE(&world->convex);
    ARRAY_FREE(&world->flagged);
    ARRAY_FREE(&world->reaches);
    ARRAY_FREE(&world->overlaps);
    ARRAY_FREE(&world->footings);
    ARRAY_FREE(&world->first_footings);
    ARRAY_FREE(&world->seams);
    ARRAY_FREE(&world->events);
    free(world);
}

void world_update_proxy(PhysicsWorld *world, int index) {
    const Body *body = world_body(world, index);
    Proxy proxy = {body->reach, body->def.layer, body->def.mask, .resting = !body->awake};
    broadphase_set(world->broadphase, index, proxy);
    ARRAY_RESIZE(&world->convex, world->state.bodies.count);
    world->convex.items[index] = collider_is_convex(body->def.collider);
}

static BroadphaseKind broadphase_kind(const PhysicsWorldDef *settings) {
    if (settings->broadphase == PHYSICS_BRUTE_FORCE) {
        return BROADPHASE_BRUTE_FORCE;
    }
    return settings->tuned ? BROADPHASE_HASH : BROADPHASE_PLAIN_HASH;
}

void world_rebuild_broadphase(PhysicsWorld *world) {
    if (world->broadphase != NULL) {
        broadphase_destroy(world->broadphase);
    }
    world->broadphase = broadphase_create(broadphase_kind(&world->state.settings));
    broadphase_set_threads(world->broadphase, world->threads);
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        world_update_proxy(world, body.index);
    }
}

PhysicsWorldDef physics_world_settings(const PhysicsWorld *world) {
    return world->state.settings;
}

PhysicsStatus physics_world_configure(PhysicsWorld *world, const PhysicsWorldDef *def) {
    PhysicsStatus status = validate_world(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    PhysicsWorldDef old = world->state.settings;
    world->state.settings = *def;
    if (broadphase_kind(def) != broadphase_kind(&old)) {
        world_rebuild_broadphase(world);
    }
    update_threads(world);
    if (vec3_distance(def->gravity, old.gravity) > 0 || (old.sleep && !def->sleep)) {
        for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
            sleep_wake(world, body.index);
        }
    }
    return PHYSICS_OK;
}

bool next_in_pool(const Pool *pool, Handle *handle) {
    int last = handle_is_none(*handle) ? -1 : clamp_int(handle->index, -1, pool_slot_count(pool));
    for (int i = last + 1; i < pool_slot_count(pool); i++) {
        if (pool_slot_in_use(pool, i)) {
            *handle = pool_handle_at(pool, i);
            return true;
        }
    }
    return false;
}

static int count_in_use(const Pool *pool) {
    return pool_slot_count(pool) - pool->vacant.count;
}

PhysicsCounts physics_counts(const PhysicsWorld *world) {
    PhysicsCounts counts = world->counts;
    counts.bodies = count_in_use(&world->state.body_pool);
    counts.joints = count_in_use(&world->state.joint_pool);
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        counts.awake_bodies += world_body(world, body.index)->awake;
    }
    return counts;
}

uint64_t physics_state_hash(const PhysicsWorld *world) {
    uint64_t digest = DIGEST_START;
    for (PhysicsBody handle = NO_HANDLE; physics_body_next(world, &handle);) {
        const Body *body = world_body(world, handle.index);
        digest = digest_transform(digest, body->pose);
        if (body->awake) { // The others have no velocity.
            digest = digest_vec3(digest, body->velocity.linear);
            digest = digest_vec3(digest, body->velocity.angular);
        }
    }
    return digest;
}
