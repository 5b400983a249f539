#include "game/scene/scene_world.h"

#include "game/scene/scene_bodies.h"
#include "game/scene/scene_navmesh.h"
#include "game/scene/walkers.h"
#include "physics/crowding.h"
#include "physics/integrators.h"

// ---- World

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
    engine_step(world->engine, NULL);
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
    return world->swarm != NULL ? swarm_hash(hash, world->swarm) : hash;
}

// ---- Forces

#define GRAB_RATE 14.0F        // rad/s: the natural frequency of the hand's spring
#define GRAB_STRENGTH 400.0F   // m/s^2 at most
#define GRAB_SPIN_DAMPING 4.0F // 1/s
#define MAX_TURN_PER_TICK 0.3F // rad of the spring's cycle; any stiffer, and it would be unstable.
#define NEAREST_APPROACH 1e-3F // m to a planet's centre

Push scene_force_push(const SceneWorld *world, const SceneForce *force) {
    PhysicsBodyState body;
    if (!scene_world_has_reached(world, force->from) ||
        scene_world_has_reached(world, force->until) ||
        physics_body_state(world->engine->world, scene_world_handle(world, force->body.index),
                           &body) != PHYSICS_OK) {
        return (Push){0};
    }
    Quat axes = force->axes == SCENE_BODY_AXES ? body.pose.rotation : QUAT_IDENTITY;
    return (Push){quat_rotate(axes, force->force),
                  vec3_add(body.centre_of_mass, quat_rotate(body.pose.rotation, force->offset)),
                  quat_rotate(axes, force->torque)};
}

// A critically damped spring that also carries the weight: F = m (w^2 x - 2 w v - g).
Push scene_grab_push(const SceneWorld *world) {
    const PhysicsWorld *physics = world->engine->world;
    Grab grab = world->state.grab;
    PhysicsBody handle = scene_world_handle(world, grab.body);
    PhysicsBodyState body;
    if (physics_body_state(physics, handle, &body) != PHYSICS_OK) {
        return (Push){0};
    }
    float tick_rate = world->state.settings.rate;
    float rate = min_float(GRAB_RATE, MAX_TURN_PER_TICK * tick_rate);
    Vec3 point = transform_to_world(body.pose, grab.point);
    Vec3 pull = vec3_scale(vec3_sub(grab.target, point), square(rate));
    pull = vec3_limit(vec3_add_scaled(pull, body.velocity, -2 * rate), GRAB_STRENGTH);
    // It acts at the centre of mass, so that a body can be set down just as it was picked up.
    return (Push){vec3_scale(vec3_sub(pull, world->state.settings.gravity), body.mass),
                  body.centre_of_mass,
                  vec3_scale(body.angular_momentum, -min_float(GRAB_SPIN_DAMPING, tick_rate))};
}

static void apply(SceneWorld *world, int body, Push push) {
    PhysicsBody handle = scene_world_handle(world, body);
    physics_apply_force_at(world->engine->world, handle, push.force, push.point);
    physics_apply_torque(world->engine->world, handle, push.torque);
}

void scene_forces_apply(SceneWorld *world) {
    for (int i = 0; i < world->scene.forces.count; i++) {
        const SceneForce *force = &world->scene.forces.items[i];
        apply(world, force->body.index, scene_force_push(world, force));
    }
    apply(world, world->state.grab.body, scene_grab_push(world));
}

typedef struct CentralField {
    SceneParticle particle;
    Vec3 gravity; // m/s^2
} CentralField;

// a = g - k r - G M r / |r|^3
static Vec3 central_acceleration(Particle particle, const void *context) {
    const CentralField *field = context;
    Vec3 outward = vec3_sub(particle.position, field->particle.centre);
    float distance = max_float(vec3_length(outward), NEAREST_APPROACH);
    float planet = field->particle.attraction / (distance * distance * distance);
    return vec3_add_scaled(field->gravity, outward, -(field->particle.stiffness + planet));
}

// U / m = k r^2 / 2 - G M / r
float scene_particle_potential(SceneParticle particle, Vec3 position) {
    float distance = max_float(vec3_distance(position, particle.centre), NEAREST_APPROACH);
    return particle.stiffness * square(distance) / 2 - particle.attraction / distance;
}

// The physics has only carried each particle along in a straight line; this takes the step again.
void scene_particles_advance(SceneWorld *world) {
    static Integrator *const integrators[] = {
        [SCENE_EXPLICIT_EULER] = integrate_explicit_euler,
        [SCENE_SEMI_IMPLICIT_EULER] = integrate_semi_implicit_euler,
        [SCENE_VERLET] = integrate_verlet,
        [SCENE_RUNGE_KUTTA] = integrate_runge_kutta,
    };
    for (int i = 0; i < world->bodies.count; i++) {
        const SceneBody *body = &world->scene.bodies.items[i];
        if (body->role != SCENE_PARTICLE || !scene_world_moves(world, i)) {
            continue;
        }
        const LiveBody *live = &world->bodies.items[i];
        CentralField field = {body->particle, world->state.settings.gravity};
        Particle next = integrators[body->particle.integrator](
            (Particle){live->previous_pose.position, live->previous_velocity},
            (AccelerationField){central_acceleration, &field}, world->engine->time_step);
        physics_body_set_pose(world->engine->world, live->handle,
                              (Transform){next.position, QUAT_IDENTITY});
        physics_body_set_velocity(world->engine->world, live->handle, next.velocity);
    }
}

// ---- Snapshot

void scene_snapshot_save(SceneSnapshot *snapshot, const SceneWorld *world) {
    engine_save(world->engine, &snapshot->engine);
    snapshot->state = world->state;
    ARRAY_COPY(&snapshot->bodies, &world->bodies);
    if (world->swarm != NULL) {
        snapshot->swarm = snapshot->swarm != NULL ? snapshot->swarm : swarm_create();
        swarm_copy(snapshot->swarm, world->swarm);
    }
}

void scene_snapshot_restore(const SceneSnapshot *snapshot, SceneWorld *world) {
    engine_restore(world->engine, &snapshot->engine);
    world->state = snapshot->state;
    for (int i = 0; i < world->bodies.count; i++) {
        bool was_described = i < snapshot->bodies.count;
        world->bodies.items[i] = was_described ? snapshot->bodies.items[i] : (LiveBody){0};
    }
    scene_world_configure(world, world->state.settings); // The broadphase is not in the physics'.
    if (world->navigation != NULL) {
        navigation_refresh(world);
        swarm_copy(world->swarm, snapshot->swarm);
    }
}

size_t scene_snapshot_bytes(const SceneSnapshot *snapshot) {
    const EngineSnapshot *engine = &snapshot->engine;
    return sizeof *snapshot + physics_snapshot_bytes(engine->physics) +
           (size_t)engine->objects.capacity * sizeof(GameObject) +
           (size_t)engine->craft.capacity * sizeof(Craft) +
           (size_t)snapshot->bodies.capacity * sizeof(LiveBody) +
           (snapshot->swarm != NULL ? swarm_bytes(snapshot->swarm) : 0);
}

void scene_snapshot_free(SceneSnapshot *snapshot) {
    engine_snapshot_free(&snapshot->engine);
    ARRAY_FREE(&snapshot->bodies);
    swarm_destroy(snapshot->swarm);
    *snapshot = (SceneSnapshot){0};
}
