#include "physics/contact/tunnelling.h"

#include "collide/sweep.h"
#include "physics/body/islands.h"
#include "physics/contact/encounter.h"
#include "physics/contact/pairing.h"

// Of a body's inner radius. Sinking less than this is left to the solver, so a graze slides on.
#define TOLERATED_DEPTH_SHARE 0.25F

static Sweep last_sweep(const Body *body) {
    return (Sweep){body->def.collider, body->last_pose, body->pose};
}

static Vec3 last_displacement(const Body *body) {
    return vec3_sub(body->pose.position, body->last_pose.position);
}

// The distance between two unit quaternions is about half the angle between their rotations.
static float last_swing(const Body *body) {
    Quat turn = quat_mul(body->pose.rotation, quat_inverse(body->last_pose.rotation));
    return 2 * vec3_length((Vec3){turn.x, turn.y, turn.z}) * body_swing_radius(body);
}

static bool passed_fast(const Body *a, const Body *b) {
    float travel = vec3_distance(last_displacement(a), last_displacement(b));
    return travel + last_swing(a) + last_swing(b) > encounter_safe_travel(a, b);
}

bool bodies_crossed(const Body *a, const Body *b) {
    const Body *visitor = a->def.trigger ? b : a;
    Sweep of_visitor = last_sweep(visitor);
    Sweep of_trigger = last_sweep(visitor == a ? b : a);
    SweepHit hit;
    return passed_fast(a, b) && collide_sweep(&of_visitor, &of_trigger, 0, &hit);
}

typedef struct Search {
    const PhysicsWorld *world;
    int runner;
    bool among_awake; // Or else among those that stand still.
    int obstacle;
    float share; // Of the step, at which it met the obstacle.
} Search;

static void try_obstacle(void *context, int index) {
    Search *search = context;
    const Body *runner = world_body(search->world, search->runner);
    const Body *other = world_body(search->world, index);
    if (other == runner || other->awake != search->among_awake || !passed_fast(runner, other) ||
        !pairing_may_collide(search->world, search->runner, index)) {
        return;
    }
    Sweep of_runner = last_sweep(runner);
    Sweep of_other = last_sweep(other);
    float depth = TOLERATED_DEPTH_SHARE * runner->def.collider->inner_radius;
    SweepHit hit;
    // The lower index wins a tie, so that the order of the visits does not matter.
    if (collide_sweep(&of_runner, &of_other, depth, &hit) &&
        (hit.share < search->share || (hit.share == search->share && index < search->obstacle))) {
        search->obstacle = index;
        search->share = hit.share;
    }
}

// The reach must hold the body, for queries, and its way, for others' sweeps.
static void widen_reach(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    if (!aabb_contains(body->reach, body->bounds.min) ||
        !aabb_contains(body->reach, body->bounds.max)) {
        body->reach = aabb_union(body->reach, body->bounds);
        broadphase_move(world->broadphase, index, body->reach);
    }
}

// Puts the runner where it met the obstacle, and then carries it along for the rest of the step.
static void stop_at_obstacle(PhysicsWorld *world, int index, bool among_awake) {
    Body *runner = world_body(world, index);
    Search search = {world, index, among_awake, NO_INDEX, INFINITY};
    broadphase_visit_box(world->broadphase, runner->reach, runner->def.mask, try_obstacle, &search);
    if (search.obstacle == NO_INDEX) {
        return;
    }
    Sweep sweep = last_sweep(runner);
    Transform met = sweep_pose_at(&sweep, search.share);
    Vec3 carried = last_displacement(world_body(world, search.obstacle));
    Vec3 centre = transform_to_world(met, runner->def.collider->centre);
    centre = vec3_add_scaled(centre, carried, 1 - search.share);
    body_move(runner, vec3_sub(centre, runner->centre), met.rotation);
    widen_reach(world, index);
}

static bool needs_second_look(const PhysicsWorld *world, const Body *body) {
    if (!body_is_dynamic(body) || world->islands.items[body->island].constraints == 0) {
        return false;
    }
    float travel = vec3_length(last_displacement(body)) + last_swing(body);
    return travel > encounter_safe_travel(body, body);
}

void tunnelling_prevent(PhysicsWorld *world) {
    for (int i = 0; i < world->awake.count; i++) {
        widen_reach(world, world->awake.items[i]);
    }
    for (int i = 0; i < world->awake.count; i++) {
        int index = world->awake.items[i];
        if (needs_second_look(world, world_body(world, index))) {
            // Walls come last, so that nothing carries the body through one.
            stop_at_obstacle(world, index, true);
            stop_at_obstacle(world, index, false);
        }
    }
}
