#include "game/scene/world.h"

#include "game/scene/bodies.h"
#include "game/scene/forces.h"
#include "game/scene/walkers/navigation.h"
#include "game/scene/walkers/swarm.h"
#include "physics/crowding.h"

// A manifold takes up to about a kilobyte. A solid block of compounds needs room for 104 a body
// (13 pairs of 8), whereas bodies in one place need more each, the more of them there are.
enum { MANIFOLDS_PER_BODY = 128, MIN_MANIFOLD_LIMIT = 300000, MAX_MANIFOLD_LIMIT = 1000000 };

void scene_world_configure(SceneWorld *world, SceneSettings settings) {
    SceneState *state = &world->state;
    if (settings.rate != state->settings.rate) {
        state->rate_tick = state->tick;
        state->rate_time = state->time;
    }
    bool has_new_air = settings.drag != state->settings.drag;
    state->settings = settings;

    PhysicsWorldDef physics = physics_world_settings(world->engine->world);
    physics.gravity = settings.gravity;
    physics.time_step = 1 / settings.rate;
    physics.sleep = settings.sleep;
    physics.broadphase = settings.broadphase == SCENE_HASH ? PHYSICS_HASH : PHYSICS_BRUTE_FORCE;
    physics_world_configure(world->engine->world, &physics);
    for (int i = 0; has_new_air && i < world->bodies.count; i++) {
        scene_body_set_properties(world, i, world->bodies.items[i].properties);
    }
}

void scene_world_use_threads(SceneWorld *world, int threads) {
    const int most_threads = 64;
    PhysicsWorldDef physics = physics_world_settings(world->engine->world);
    physics.threads = clamp_int(threads, 1, most_threads);
    physics_world_configure(world->engine->world, &physics);
}

static bool add_joint(SceneWorld *world, const SceneJoint *joint, Error *error) {
    static const PhysicsJointType types[] = {[SCENE_SPRING] = PHYSICS_SPRING,
                                             [SCENE_ROD] = PHYSICS_DISTANCE,
                                             [SCENE_HINGE] = PHYSICS_HINGE};
    PhysicsJointDef definition = {.type = types[joint->type],
                                  .body_a = scene_world_handle(world, joint->a.index),
                                  .body_b = scene_world_handle(world, joint->b.index),
                                  .anchor_a = joint->anchor_a,
                                  .anchor_b = joint->anchor_b,
                                  .axis = vec3_unit(joint->axis),
                                  .length = joint->length,
                                  .stiffness = joint->stiffness,
                                  .damping = joint->damping,
                                  .bodies_collide = joint->bodies_collide};
    PhysicsJoint handle = NO_HANDLE;
    PhysicsStatus status = physics_joint_create(world->engine->world, &definition, &handle);
    ARRAY_PUSH(&world->joints, handle);
    return status == PHYSICS_OK ||
           error_at(error, world->scene.file, joint->label.line, "%s", physics_status_text(status));
}

static bool check_crowding(const SceneWorld *world, Error *error) {
    PhysicsBody worst = NO_HANDLE;
    int limit = min_int(max_int(MANIFOLDS_PER_BODY * world->bodies.count, MIN_MANIFOLD_LIMIT),
                        MAX_MANIFOLD_LIMIT);
    if (!physics_is_crowded(world->engine->world, limit, &worst)) {
        return true;
    }
    const SceneBody *body = &world->scene.bodies.items[scene_body_of_handle(world, worst)];
    return error_at(error, world->scene.file, body->label.line,
                    "the bodies start with more contacts than the limit of %d; is the spacing too "
                    "small, or the speed too high?",
                    limit);
}

static bool populate(SceneWorld *world, Error *error) {
    const Scene *scene = &world->scene;
    for (int i = 0; i < scene->bodies.count; i++) {
        if (!scene_body_prepare(world, i, error) || !scene_body_enter(world, i, error)) {
            return error_at(error, scene->file, scene->bodies.items[i].label.line, "%s",
                            error->message);
        }
    }
    for (int i = 0; i < scene->joints.count; i++) {
        if (!add_joint(world, &scene->joints.items[i], error)) {
            return false;
        }
    }
    return check_crowding(world, error);
}

static bool lay_floor(SceneWorld *world, Error *error) {
    world->navigation = navigation_create(world, error);
    if (world->navigation == NULL) {
        return false;
    }
    world->swarm = swarm_create();
    for (int i = 0; i < world->scene.crowds.count; i++) {
        swarm_send(world, i);
    }
    return true;
}

SceneWorld *scene_world_create(const Scene *scene, const Tuning *tuning, Error *error) {
    SceneWorld *world = NEW(SceneWorld, 1);
    world->scene = scene_copy(scene);
    world->engine = engine_create(tuning, 0);
    world->state.grab.body = NO_BODY;
    world->state.route = scene->route;
    scene_world_configure(world, scene->settings);
    if (!populate(world, error) || (scene->floor.exists && !lay_floor(world, error))) {
        scene_world_destroy(world);
        return NULL;
    }
    return world;
}

void scene_world_destroy(SceneWorld *world) {
    if (world == NULL) {
        return;
    }
    swarm_destroy(world->swarm);
    navigation_destroy(world->navigation);
    engine_destroy(world->engine);
    for (int i = 0; i < world->colliders.count; i++) {
        if (world->originals.items[i] == i) {
            collider_destroy(world->colliders.items[i]);
        }
    }
    ARRAY_FREE(&world->colliders);
    ARRAY_FREE(&world->originals);
    ARRAY_FREE(&world->geometry_users);
    ARRAY_FREE(&world->bodies);
    ARRAY_FREE(&world->joints);
    scene_free(&world->scene);
    free(world);
}

bool scene_world_has_reached(const SceneWorld *world, double seconds) {
    return world->state.time + 0.5 / (double)world->state.settings.rate > seconds;
}

static void begin_step(SceneWorld *world) {
    for (int i = 0; i < world->bodies.count; i++) {
        LiveBody *body = &world->bodies.items[i];
        if (body->is_present && body->ends_at > 0 &&
            scene_world_has_reached(world, body->ends_at)) {
            scene_body_remove(world, i);
        } else if (scene_world_moves(world, i)) {
            body->previous_pose = physics_body_pose(world->engine->world, body->handle);
            body->previous_velocity = physics_body_velocity(world->engine->world, body->handle);
        }
    }
}

static void count_departures(SceneWorld *world) {
    int count = 0;
    const PhysicsEvent *events = physics_events(world->engine->world, &count);
    for (int i = 0; i < count; i++) {
        world->state.departures += events[i].type == PHYSICS_LEFT_WORLD;
    }
}

void scene_world_step(SceneWorld *world) {
    SceneState *state = &world->state;
    begin_step(world);
    scene_forces_apply(world);
    engine_step(world->engine);
    count_departures(world);
    scene_particles_advance(world);
    if (world->navigation != NULL) {
        navigation_refresh(world);
        swarm_advance(world);
    }
    // Adding up the steps would also add up their rounding.
    state->tick++;
    state->time =
        state->rate_time + (state->tick - state->rate_tick) / (double)state->settings.rate;
}

uint64_t scene_world_hash(const SceneWorld *world) {
    uint64_t hash = engine_state_hash(world->engine);
    return world->swarm != NULL ? swarm_digest(hash, world->swarm) : hash;
}
