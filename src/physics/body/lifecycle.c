// Adding, changing and removing bodies.
#include "physics/body/sleep.h"
#include "physics/events/events.h"
#include "physics/world/validate.h"
#include "physics/world/world.h"

PhysicsBodyDef physics_body_defaults(void) {
    return (PhysicsBodyDef){
        .type = PHYSICS_DYNAMIC,
        .pose = TRANSFORM_IDENTITY,
        .mass = 1,
        .material = {.friction = 0.5F},
        .gravity_scale = 1,
        .layer = 1,
        .mask = UINT32_MAX,
    };
}

// Enters a body in the broadphase where it now stands.
static void arrive(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    body->reach = aabb_grow(body->bounds, CONTACT_MARGIN / 2);
    world_update_proxy(world, index);
    world->awake_stale = true;
    // A static body is in no pair with a sleeper, which would never notice it. Bodies that start
    // asleep are placed with their supports, before the first step.
    if (body->def.type == PHYSICS_STATIC && world->state.has_stepped) {
        sleep_wake_around(world, index);
    }
}

// Whatever leans on a body or hangs from it must wake before it goes.
static void depart(PhysicsWorld *world, int index) {
    const Body *body = world_body(world, index);
    if (!body->awake && world->state.has_stepped) {
        sleep_wake_around(world, index);
    }
    joints_wake_partners(world, index);
    sleep_wake(world, index);
}

static void define(PhysicsWorld *world, int index, const PhysicsBodyDef *def, bool asleep) {
    Body *body = world_body(world, index);
    body_define(body, def);
    body->def.start_asleep = false;
    body->awake = def->type != PHYSICS_STATIC && !asleep;
    body->island = body_is_dynamic(body) ? index : NO_INDEX;
    if (asleep) {
        body->velocity = (Motion){0};
    }
    arrive(world, index);
}

PhysicsStatus physics_body_create(PhysicsWorld *world, const PhysicsBodyDef *def,
                                  PhysicsBody *body) {
    PhysicsStatus status = validate_body(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    WorldState *state = &world->state;
    *body = pool_take(&state->body_pool);
    ARRAY_RESIZE(&state->bodies, pool_slot_count(&state->body_pool));
    world_body(world, body->index)->first_joint = NO_INDEX;
    define(world, body->index, def,
           def->start_asleep && state->settings.sleep && !def->never_sleep);
    return PHYSICS_OK;
}

PhysicsStatus physics_body_destroy(PhysicsWorld *world, PhysicsBody body) {
    if (!physics_body_exists(world, body)) {
        return PHYSICS_STALE_HANDLE;
    }
    if (!world_body(world, body.index)->awake) {
        sleep_wake_around(world, body.index);
    }
    sleep_wake(world, body.index);
    joints_remove_from(world, body.index);
    events_end_pairs_of(world, body.index);
    broadphase_remove(world->broadphase, body.index);
    world_body(world, body.index)->awake = false;
    pool_release(&world->state.body_pool, body);
    world->awake_stale = true;
    return PHYSICS_OK;
}

bool physics_body_exists(const PhysicsWorld *world, PhysicsBody body) {
    return pool_holds(&world->state.body_pool, body);
}

bool physics_body_next(const PhysicsWorld *world, PhysicsBody *body) {
    return next_in_pool(&world->state.body_pool, body);
}

PhysicsStatus physics_body_describe(const PhysicsWorld *world, PhysicsBody body,
                                    PhysicsBodyDef *def) {
    const Body *held = world_find_body(world, body);
    if (held == NULL) {
        return PHYSICS_STALE_HANDLE;
    }
    *def = held->def;
    def->pose = held->pose;
    def->velocity = held->velocity.linear;
    def->spin = held->velocity.angular;
    return PHYSICS_OK;
}

PhysicsStatus physics_body_redefine(PhysicsWorld *world, PhysicsBody body,
                                    const PhysicsBodyDef *def) {
    Body *held = world_find_body(world, body);
    PhysicsStatus status = held == NULL ? PHYSICS_STALE_HANDLE : validate_body(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    depart(world, body.index);
    if (def->type != held->def.type || def->trigger != held->def.trigger) {
        events_end_pairs_of(world, body.index);
    }
    Body old = *held;
    define(world, body.index, def, false);
    held->out_of_bounds = old.out_of_bounds;
    if (body_is_dynamic(held)) {
        held->force = old.force;
        held->torque = old.torque;
    }
    return PHYSICS_OK;
}

PhysicsStatus physics_body_set_pose(PhysicsWorld *world, PhysicsBody body, Transform pose) {
    Body *held = world_find_body(world, body);
    PhysicsStatus status = held == NULL ? PHYSICS_STALE_HANDLE : validate_pose(pose);
    if (status != PHYSICS_OK) {
        return status;
    }
    depart(world, body.index);
    body_place(held, pose);
    arrive(world, body.index);
    return PHYSICS_OK;
}
