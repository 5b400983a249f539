// Continuous collision detection (CCD), which keeps fast bodies from tunnelling.
//
// Speculative contacts cover the way that a body was predicted to go, but an impact sends it
// another way. So after the solver each fast body is swept along the way that it really went, and
// moved back to its first time of impact. This is motion clamping; the next step finds the contact.
#include "collide/time_of_impact.h"
#include "physics/step.h"

// Of a body's inner radius. Sinking less than this is left to the solver, so a graze slides on.
#define TOLERATED_DEPTH_FRACTION 0.25F

// Two stops whose normals agree this well are at the same wall.
#define SAME_WALL_COSINE 0.9F

#define MAX_PREDICTED_TURN 0.25F // rad in a step, up to which a point moves nearly straight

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

typedef struct CcdSearch {
    const PhysicsWorld *world;
    int fast;
    bool among_awake; // Or else among those that stand still.
    int obstacle;
    SweepHit hit;
} CcdSearch;

static bool turned_little(const Body *body) {
    return body->last_swing <= MAX_PREDICTED_TURN * body_swing_radius(body);
}

// Two convex bodies that hardly turned cannot have met if one axis parts them before and after. Nor
// can two loose ones have passed through each other while the solver held their manifold.
static bool is_accounted_for(const PhysicsWorld *world, int a, int b) {
    const Body *first = world_body(world, min_int(a, b));
    const Body *second = world_body(world, max_int(a, b));
    if (!bodies_are_convex(first, second) || !turned_little(first) || !turned_little(second)) {
        return false;
    }
    const Pair *pair = pair_list_find(&world->state.active, min_int(a, b), max_int(a, b));
    if (pair == NULL) {
        return false;
    }
    if (pair->manifold_count > 0) {
        return pair->kind == PAIR_DYNAMIC && first->is_faceted && second->is_faceted;
    }
    return persistence_gap_along(first, second, pair->memory.clear_axis) > 0;
}

static void try_obstacle(void *context, int index) {
    CcdSearch *search = context;
    const Body *fast = world_body(search->world, search->fast);
    const Body *other = world_body(search->world, index);
    if (other == fast || other->awake != search->among_awake ||
        relative_travel(fast, other) <= ccd_motion_threshold(fast, other) ||
        !pair_kind_collides(pairing_kind(search->world, search->fast, index)) ||
        is_accounted_for(search->world, search->fast, index)) {
        return;
    }
    Sweep of_fast = last_sweep(fast);
    Sweep of_other = last_sweep(other);
    float depth = TOLERATED_DEPTH_FRACTION * fast->def.collider->inner_radius;
    SweepHit hit;
    // The lower index wins a tie, so that the order of the visits does not matter.
    if (collide_time_of_impact(&of_fast, &of_other, depth, &hit) &&
        (hit.fraction < search->hit.fraction ||
         (hit.fraction == search->hit.fraction && index < search->obstacle))) {
        search->obstacle = index;
        search->hit = hit;
    }
}

static bool is_in_swept_aabb(const Body *body) {
    return aabb_contains(body->swept_aabb, body->bounds.min) &&
           aabb_contains(body->swept_aabb, body->bounds.max);
}

// The swept AABB must hold the body, for queries, and its way, for others' sweeps.
static void grow_swept_aabb(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    if (!is_in_swept_aabb(body)) {
        body->swept_aabb = aabb_union(body->swept_aabb, body->bounds);
        broadphase_move(world->broadphase, index, body->swept_aabb);
    }
}

// Puts the fast body where it met the obstacle, and then carries it along for the rest of the step.
static void clamp_motion(Body *fast, const Body *obstacle, float t) {
    Sweep sweep = last_sweep(fast);
    Transform met = sweep_pose_at(&sweep, t);
    Vec3 centre = transform_to_world(met, fast->own_centre);
    centre = vec3_add_scaled(centre, last_displacement(obstacle), 1 - t);
    if (fast->tumbles) {
        // The spin turns back with it. Else a rod's spin about its length, which holds little
        // energy, could become one end over end.
        Vec3 own_spin = quat_unrotate(fast->pose.rotation, fast->velocity.angular);
        fast->velocity.angular = quat_rotate(met.rotation, own_spin);
    }
    body_move(fast, vec3_sub(centre, fast->centre), met.rotation);
}

// The last resort, for a body that turns so fast that its points of contact tell the solver
// nothing: the two bounce as if they were balls. A sleeper stands as firm as a wall.
static void bounce_centres(Body *fast, Body *obstacle, const SweepHit *hit) {
    Vec3 normal = hit->normal;
    float inverse_mass = obstacle->awake ? obstacle->inverse_mass : 0;
    Vec3 *own = &fast->velocity.linear;
    Vec3 *other = &obstacle->velocity.linear;
    float impulse = bounce_impulse(
        1 / (fast->inverse_mass + inverse_mass), vec3_dot(vec3_sub(*other, *own), normal),
        surfaces_material(fast, hit->part_a, obstacle, hit->part_b).restitution);
    *own = vec3_add_scaled(*own, normal, -impulse * fast->inverse_mass);
    *other = vec3_add_scaled(*other, normal, impulse * inverse_mass);
}

static void stop_at_obstacle(PhysicsWorld *world, int index, bool among_awake, Vec3 last_stop) {
    Body *fast = world_body(world, index);
    CcdSearch search = {world, index, among_awake, NO_INDEX, .hit.fraction = INFINITY};
    broadphase_visit_box(world->broadphase, fast->swept_aabb, fast->def.mask, try_obstacle,
                         &search);
    if (search.obstacle == NO_INDEX) {
        return;
    }
    Body *obstacle = world_body(world, search.obstacle);
    clamp_motion(fast, obstacle, search.hit.fraction);
    grow_swept_aabb(world, index);
    if (vec3_dot(last_stop, search.hit.normal) > SAME_WALL_COSINE) {
        bounce_centres(fast, obstacle, &search.hit);
    }
    fast->stopped_toward = search.hit.normal;
}

// A body that met nothing went as predicted, unless it turns too fast for a prediction to hold.
static bool needs_ccd(const PhysicsWorld *world, int index) {
    const Island *island = island_between(world, index, NO_INDEX);
    const Body *body = world_body(world, index);
    float turn = vec3_length(body->predicted.angular) * world->state.settings.time_step;
    if (island == NULL || (island->constraints == 0 && turn < MAX_PREDICTED_TURN)) {
        return false;
    }
    float travel = vec3_length(last_displacement(body)) + body->last_swing;
    return travel > ccd_motion_threshold(body, body);
}

static void flag_fast_bodies(void *context, int begin, int end) {
    PhysicsWorld *world = context;
    for (int i = begin; i < end; i++) {
        int index = world->awake.items[i];
        Body *body = world_body(world, index);
        bool is_fast = needs_ccd(world, index);
        world->flagged.items[i] = is_fast || !is_in_swept_aabb(body);
        if (!is_fast) {
            body->stopped_toward = VEC3_ZERO;
        }
    }
}

static void sweep_body(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    Vec3 last_stop = body->stopped_toward;
    body->stopped_toward = VEC3_ZERO;
    // Walls come last, so that nothing carries the body through one.
    stop_at_obstacle(world, index, true, last_stop);
    stop_at_obstacle(world, index, false, last_stop);
}

void ccd_run(PhysicsWorld *world) {
    const IntArray *awake = &world->awake;
    ARRAY_RESIZE(&world->flagged, awake->count);
    world_for_awake(world, flag_fast_bodies);
    for (int i = 0; i < awake->count; i++) {
        if (world->flagged.items[i]) {
            grow_swept_aabb(world, awake->items[i]);
        }
    }
    broadphase_update(world->broadphase);
    for (int i = 0; i < awake->count; i++) {
        if (world->flagged.items[i] && needs_ccd(world, awake->items[i])) {
            sweep_body(world, awake->items[i]);
        }
    }
}
