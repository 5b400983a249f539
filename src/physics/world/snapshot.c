// The state is plain data that holds indices and no pointers into itself, so saving is copying.
#include "physics/world/world.h"

struct PhysicsSnapshot {
    WorldState state;
};

#define ARRAY_BYTES(array) ((size_t)(array).capacity * sizeof *(array).items)

static void copy_state(WorldState *to, const WorldState *from) {
    to->settings = from->settings;
    pool_copy(&to->body_pool, &from->body_pool);
    pool_copy(&to->joint_pool, &from->joint_pool);
    ARRAY_COPY(&to->bodies, &from->bodies);
    ARRAY_COPY(&to->joints, &from->joints);
    pair_list_copy(&to->active, &from->active);
    pair_list_copy(&to->dormant, &from->dormant);
    ARRAY_COPY(&to->owed_events, &from->owed_events);
    to->has_stepped = from->has_stepped;
}

PhysicsSnapshot *physics_snapshot_create(void) {
    PhysicsSnapshot *snapshot = NEW(PhysicsSnapshot, 1);
    snapshot->state.settings = physics_world_defaults();
    return snapshot;
}

void physics_snapshot_destroy(PhysicsSnapshot *snapshot) {
    if (snapshot != NULL) {
        world_state_free(&snapshot->state);
        free(snapshot);
    }
}

static size_t pool_bytes(const Pool *pool) {
    return ARRAY_BYTES(pool->generations) + ARRAY_BYTES(pool->vacant);
}

static size_t pair_list_bytes(const PairList *list) {
    return ARRAY_BYTES(list->pairs) + ARRAY_BYTES(list->patches);
}

size_t physics_snapshot_bytes(const PhysicsSnapshot *snapshot) {
    const WorldState *state = &snapshot->state;
    return sizeof *snapshot + pool_bytes(&state->body_pool) + pool_bytes(&state->joint_pool) +
           ARRAY_BYTES(state->bodies) + ARRAY_BYTES(state->joints) +
           pair_list_bytes(&state->active) + pair_list_bytes(&state->dormant) +
           ARRAY_BYTES(state->owed_events);
}

void physics_save(const PhysicsWorld *world, PhysicsSnapshot *snapshot) {
    copy_state(&snapshot->state, &world->state);
}

void physics_restore(PhysicsWorld *world, const PhysicsSnapshot *snapshot) {
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        broadphase_remove(world->broadphase, body.index);
    }
    PhysicsWorldDef own = world->state.settings;
    copy_state(&world->state, &snapshot->state);
    world->state.settings.broadphase = own.broadphase;
    world->state.settings.tuned = own.tuned;
    world->state.settings.threads = own.threads;
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        world_update_proxy(world, body.index);
    }
    world->awake_stale = true;
    world->events.count = 0;
    world->counts = (PhysicsCounts){0};
}
