#include "collide/time_of_impact.h"
#include "physics/forces.h"
#include "physics/island.h"
#include "physics/step.h"

// Of a body's inner radius. Sinking less than this is left to the solver, so a graze slides on.
#define TOLERATED_DEPTH_SHARE 0.25F

// Two stops whose normals agree this well are at the same wall.
#define SAME_WALL_COSINE 0.9F

#define MAX_FORECAST_TURN 0.25F // rad in a step

static Sweep last_sweep(const Body *body) {
    return (Sweep){body->def.collider, body->last_pose, body->pose};
}

static Vec3 last_displacement(const Body *body) {
    return vec3_sub(body->pose.position, body->last_pose.position);
}

// m that any point of one moved past the other, at most.
static float relative_travel(const Body *a, const Body *b) {
    return vec3_distance(last_displacement(a), last_displacement(b)) + a->last_swing +
           b->last_swing;
}

// A body that moved less than its own thickness left no gap between where it was and where it is.
bool bodies_crossed(const Body *a, const Body *b) {
    const Body *visitor = a->def.trigger ? b : a;
    if (relative_travel(a, b) <= 2 * visitor->def.collider->inner_radius) {
        return false;
    }
    Sweep of_visitor = last_sweep(visitor);
    Sweep of_trigger = last_sweep(visitor == a ? b : a);
    SweepHit hit;
    return collide_time_of_impact(&of_visitor, &of_trigger, 0, &hit);
}

typedef struct Search {
    const PhysicsWorld *world;
    int runner;
    bool among_awake; // Or else among those that stand still.
    int obstacle;
    SweepHit hit;
} Search;

static void try_obstacle(void *context, int index) {
    Search *search = context;
    const Body *runner = world_body(search->world, search->runner);
    const Body *other = world_body(search->world, index);
    if (other == runner || other->awake != search->among_awake ||
        relative_travel(runner, other) <= encounter_safe_travel(runner, other) ||
        !pair_kind_collides(pairing_kind(search->world, search->runner, index))) {
        return;
    }
    Sweep of_runner = last_sweep(runner);
    Sweep of_other = last_sweep(other);
    float depth = TOLERATED_DEPTH_SHARE * runner->def.collider->inner_radius;
    SweepHit hit;
    // The lower index wins a tie, so that the order of the visits does not matter.
    if (collide_time_of_impact(&of_runner, &of_other, depth, &hit) &&
        (hit.fraction < search->hit.fraction ||
         (hit.fraction == search->hit.fraction && index < search->obstacle))) {
        search->obstacle = index;
        search->hit = hit;
    }
}

static bool is_within_reach(const Body *body) {
    return aabb_contains(body->reach, body->bounds.min) &&
           aabb_contains(body->reach, body->bounds.max);
}

// The reach must hold the body, for queries, and its way, for others' sweeps.
static void widen_reach(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    if (!is_within_reach(body)) {
        body->reach = aabb_union(body->reach, body->bounds);
        broadphase_move(world->broadphase, index, body->reach);
    }
}

// Puts the runner where it met the obstacle, and then carries it along for the rest of the step.
static void draw_back(Body *runner, const Body *obstacle, float share) {
    Sweep sweep = last_sweep(runner);
    Transform met = sweep_pose_at(&sweep, share);
    Vec3 centre = transform_to_world(met, runner->def.collider->centre);
    centre = vec3_add_scaled(centre, last_displacement(obstacle), 1 - share);
    if (runner->tumbles) {
        // The spin turns back with it. Else a rod's spin about its length, which holds little
        // energy, could become one end over end.
        Vec3 own_spin = quat_unrotate(runner->pose.rotation, runner->velocity.angular);
        runner->velocity.angular = quat_rotate(met.rotation, own_spin);
    }
    body_move(runner, vec3_sub(centre, runner->centre), met.rotation);
}

// The last resort, for a body that turns so fast that its points of contact tell the solver
// nothing: the two bounce as if they were balls. A sleeper stands as firm as a wall.
static void bounce_centres(Body *runner, Body *obstacle, Vec3 normal) {
    float inverse_mass = obstacle->awake ? obstacle->inverse_mass : 0;
    Vec3 *own = &runner->velocity.linear;
    Vec3 *other = &obstacle->velocity.linear;
    float impulse = bounce_impulse(
        1 / (runner->inverse_mass + inverse_mass), vec3_dot(vec3_sub(*other, *own), normal),
        material_of_pair(&runner->def.material, &obstacle->def.material).restitution);
    *own = vec3_add_scaled(*own, normal, -impulse * runner->inverse_mass);
    *other = vec3_add_scaled(*other, normal, impulse * inverse_mass);
}

static void stop_at_obstacle(PhysicsWorld *world, int index, bool among_awake, Vec3 last_stop) {
    Body *runner = world_body(world, index);
    Search search = {world, index, among_awake, NO_INDEX, .hit.fraction = INFINITY};
    broadphase_visit_box(world->broadphase, runner->reach, runner->def.mask, try_obstacle, &search);
    if (search.obstacle == NO_INDEX) {
        return;
    }
    Body *obstacle = world_body(world, search.obstacle);
    draw_back(runner, obstacle, search.hit.fraction);
    widen_reach(world, index);
    if (vec3_dot(last_stop, search.hit.normal) > SAME_WALL_COSINE) {
        bounce_centres(runner, obstacle, search.hit.normal);
    }
    runner->stopped_toward = search.hit.normal;
}

// A body that met nothing went as forecast, unless it turns too fast for a forecast to be trusted.
static bool needs_second_look(const PhysicsWorld *world, int index) {
    const Island *island = island_between(world, index, NO_INDEX);
    const Body *body = world_body(world, index);
    float turn = vec3_length(body->forecast.angular) * world->state.settings.time_step;
    if (island == NULL || (island->constraints == 0 && turn < MAX_FORECAST_TURN)) {
        return false;
    }
    float travel = vec3_length(last_displacement(body)) + body->last_swing;
    return travel > encounter_safe_travel(body, body);
}

static void flag_suspects(void *context, int begin, int end) {
    PhysicsWorld *world = context;
    for (int i = begin; i < end; i++) {
        int index = world->awake.items[i];
        Body *body = world_body(world, index);
        bool runs = needs_second_look(world, index);
        world->flagged.items[i] = runs || !is_within_reach(body);
        if (!runs) {
            body->stopped_toward = VEC3_ZERO;
        }
    }
}

static void look_again(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    Vec3 last_stop = body->stopped_toward;
    body->stopped_toward = VEC3_ZERO;
    // Walls come last, so that nothing carries the body through one.
    stop_at_obstacle(world, index, true, last_stop);
    stop_at_obstacle(world, index, false, last_stop);
}

void tunnelling_prevent(PhysicsWorld *world) {
    const IntArray *awake = &world->awake;
    ARRAY_RESIZE(&world->flagged, awake->count);
    world_for_awake(world, flag_suspects);
    for (int i = 0; i < awake->count; i++) {
        if (world->flagged.items[i]) {
            widen_reach(world, awake->items[i]);
        }
    }
    broadphase_update(world->broadphase);
    for (int i = 0; i < awake->count; i++) {
        if (world->flagged.items[i] && needs_second_look(world, awake->items[i])) {
            look_again(world, awake->items[i]);
        }
    }
}
