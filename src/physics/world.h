// A physics world: making it, checking what goes into it, and saving it. step.c tells how it moves.
#pragma once

#include "base/maths.h"
#include "base/parallel.h"
#include "collide/broadphase.h"
#include "collide/internal_edges.h"
#include "hover/physics.h"
#include "physics/body.h"
#include "physics/contact.h"
#include "physics/joint.h"

// ---- World
// What a world holds. step.c tells how it moves.

enum { STARTING_ROOM = 256 }; // Items in each of the arrays that a step fills.

// With fewer than these each, threads cost more than they save.
enum { MIN_BODIES_PER_THREAD = 200, MIN_PAIRS_PER_THREAD = 400 };

typedef struct Solver Solver;
typedef ARRAY(PhysicsEvent) PhysicsEvents;

// Everything on which the future depends, and so everything that a snapshot holds.
typedef struct WorldState {
    PhysicsWorldDef settings;
    Pool body_pool, joint_pool;
    ARRAY(Body) bodies;
    ARRAY(Joint) joints;
    PairList active;           // Pairs with an awake body.
    PairList dormant;          // Pairs with none. A step does not look at them.
    PhysicsEvents owed_events; // Raised by removals, for the next step to report.
    bool has_stepped;
} WorldState;

// Awake bodies that touch or are joined. They sleep together, and are solved equally finely.
typedef struct Island {
    int parent;         // Another body of the island, or itself for the one that names it.
    float mass;         // kg, of all its bodies
    float least_mass;   // kg, of the lightest
    float least_radius; // m, of the smallest
    float pace;         // rad/s, of its quickest spring or tumbling body
    int constraints;    // How many patches and joints it has.
    int level;          // How many times its sub-steps are halved.
    bool restless;      // Something keeps it from sleeping.
} Island;

// A patch between a moving body and a static one.
typedef struct Footing {
    Pair *pair;
    Patch *patch;
    int next; // The same body's next footing.
    bool is_ghost;
} Footing;

struct PhysicsWorld {
    WorldState state;

    // The rest follows from the state, or is room that a step works in.
    ThreadPool *threads;
    Broadphase *broadphase;
    Solver *solver;
    IntArray awake;        // The awake bodies, in rising order,
    IntArray kinematic;    // and those of them that are kinematic,
    bool awake_stale;      // unless this is set: then some body has come, gone, woken or slept.
    ARRAY(Island) islands; // By body; all but `parent` is kept only by the one that names it.
    ARRAY(bool) convex;    // By body.
    ARRAY(bool) flagged;   // By place among the awake: notes that threads leave for a later loop.
    ARRAY(Aabb) reaches;   // The same.
    ProxyPairs overlaps;
    PairList next, spare;
    ARRAY(Footing) footings;
    IntArray first_footings; // By body.
    ARRAY(GroundContact) seams;
    PhysicsEvents events;
    PhysicsCounts counts;
};

static inline Body *world_body(const PhysicsWorld *world, int index) {
    return &world->state.bodies.items[index];
}

// NULL for a stale handle.
static inline Body *world_find_body(const PhysicsWorld *world, PhysicsBody body) {
    return pool_holds(&world->state.body_pool, body) ? world_body(world, body.index) : NULL;
}

static inline PhysicsBody world_handle(const PhysicsWorld *world, int index) {
    return pool_handle_at(&world->state.body_pool, index);
}

// Runs a task over the places in world->awake, on the world's threads.
static inline void world_for_awake(PhysicsWorld *world, RangeTask *task) {
    parallel_for(world->threads, (Loop){task, world, 0, world->awake.count, MIN_BODIES_PER_THREAD});
}

// Tells the broadphase a body's reach, its layers and whether it is awake.
void world_update_proxy(PhysicsWorld *world, int index);

// Replaces the broadphase with one that suits the settings and holds every body.
void world_rebuild_broadphase(PhysicsWorld *world);

// ---- Validate
// The checks that keep bad numbers out of a world.

// The largest size that each kind of number may have. Products of them still fit in a float.
#define MAX_COORDINATE 1e7F // m
#define MAX_PUSH 1e15F      // N, N m, N s or N m s

// False if a component is NaN or larger than `most`.
static inline bool vector_within(Vec3 vector, float most) {
    return fabsf(vector.x) <= most && fabsf(vector.y) <= most && fabsf(vector.z) <= most;
}

PhysicsStatus validate_world(const PhysicsWorldDef *def);
PhysicsStatus validate_pose(Transform pose);
PhysicsStatus validate_body(const PhysicsBodyDef *def);

// All but whether its bodies exist.
PhysicsStatus validate_joint(const PhysicsJointDef *def);
