// A scene that runs in a GameEngine: stepping it, its own forces, and its snapshots.
#pragma once

#include "base/error.h"
#include "game/engine.h"
#include "level/scene.h"

// ---- World
// A scene brought to life in a GameEngine. Its course is a pure function of the scene and of the
// edits (see edit.h) that are made between its steps.

typedef struct Navigation Navigation;
typedef struct Swarm Swarm;

// What changes of one of the scene's bodies, besides what the physics holds.
typedef struct LiveBody {
    bool is_present;
    PhysicsBody handle;
    int craft;      // Its id in the engine, if it is a craft.
    double ends_at; // s; 0 is never.
    BodyProperties properties;
    Transform previous_pose; // Before the last step.
    Vec3 previous_velocity;  // m/s
    Vec3 frozen_velocity;    // m/s; what it had when it was last frozen, or was given since.
    Vec3 frozen_spin;        // rad/s
} LiveBody;

typedef ARRAY(LiveBody) LiveBodies;

// A hand that holds a point of a body and draws it toward a target.
typedef struct Grab {
    int body;    // NO_BODY while it holds nothing.
    Vec3 point;  // m, in the body's frame
    Vec3 target; // m
} Grab;

typedef struct SceneState {
    int tick;
    double time;      // s
    int rate_tick;    // When the tick rate last changed,
    double rate_time; // and the time then.
    SceneSettings settings;
    SceneRoute route;
    Grab grab;
    int departures; // How often a body has left the world's bounds.
} SceneState;

typedef struct SceneWorld {
    // Descriptions. More may be added, but none ever changes, so a snapshot leaves them out.
    Scene scene;
    ARRAY(Collider *) colliders; // By body.
    IntArray originals;          // By body: the earlier one whose collider it shares, or itself.
    IntArray geometry_users;     // By geometry: the last body to be made from it, or NO_BODY.

    GameEngine *engine;
    SceneState state;
    LiveBodies bodies;          // By their index in the scene.
    ARRAY(PhysicsJoint) joints; // Likewise; stale once either body has gone.
    Navigation *navigation;     // Both are NULL for a scene with no floor.
    Swarm *swarm;
} SceneWorld;

// Copies the scene. NULL, with the file and line, where a shape or a joint cannot be made.
SceneWorld *scene_world_create(const Scene *scene, const Tuning *tuning, Error *error);

// Accepts NULL.
void scene_world_destroy(SceneWorld *world);

void scene_world_step(SceneWorld *world);

// Never changes a result.
void scene_world_use_threads(SceneWorld *world, int threads);

// Between steps.
void scene_world_configure(SceneWorld *world, SceneSettings settings);

uint64_t scene_world_hash(const SceneWorld *world);

// Whether it has come to within half a tick of this time.
bool scene_world_has_reached(const SceneWorld *world, double seconds);

// False also for NO_BODY.
static inline bool scene_world_has(const SceneWorld *world, int body) {
    return body >= 0 && body < world->bodies.count && world->bodies.items[body].is_present;
}

// A stale handle for a body that is not present.
static inline PhysicsBody scene_world_handle(const SceneWorld *world, int body) {
    return scene_world_has(world, body) ? world->bodies.items[body].handle : NO_HANDLE;
}

static inline bool scene_world_moves(const SceneWorld *world, int body) {
    return scene_world_has(world, body) && !world->bodies.items[body].properties.is_static;
}

// ---- Forces
// What a scene adds to the physics: its own forces, the hand, and the particles' integrators.

// A force and where it acts.
typedef struct Push {
    Vec3 force;  // N
    Vec3 point;  // m
    Vec3 torque; // N m
} Push;

// As things stand now; each is zero while it does not act.
Push scene_force_push(const SceneWorld *world, const SceneForce *force);
Push scene_grab_push(const SceneWorld *world);

// Before the physics steps.
void scene_forces_apply(SceneWorld *world);

// After it.
void scene_particles_advance(SceneWorld *world);

// J/kg of a particle at this place, from its spring and its planet.
float scene_particle_potential(SceneParticle particle, Vec3 position);

// ---- Snapshot
// A copy of all that changes in a SceneWorld, from which it goes on bit for bit.

// Zeroed, it is empty and ready; saving into it again reuses its memory.
typedef struct SceneSnapshot {
    EngineSnapshot engine;
    SceneState state;
    LiveBodies bodies;
    Swarm *swarm;
} SceneSnapshot;

void scene_snapshot_save(SceneSnapshot *snapshot, const SceneWorld *world);

// Into the world that it was saved from.
void scene_snapshot_restore(const SceneSnapshot *snapshot, SceneWorld *world);

size_t scene_snapshot_bytes(const SceneSnapshot *snapshot);
void scene_snapshot_free(SceneSnapshot *snapshot);
