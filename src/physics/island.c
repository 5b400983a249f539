// Islands of bodies that touch or are joined. One that has stayed in place falls asleep, and costs
// nothing until it is disturbed.
#include "physics/step.h"

// ---- Islands
// Union-find: each body points toward a lower one of its island, and the lowest names it.

// Path halving: each body on the way is pointed at its grandparent, for the next search.
static int find_root(Island *islands, int index) {
    while (islands[index].parent != index) {
        islands[index].parent = islands[islands[index].parent].parent;
        index = islands[index].parent;
    }
    return index;
}

static void merge(Island *islands, int into, int from) {
    Island *whole = &islands[into];
    Island *part = &islands[from];
    part->parent = into;
    whole->mass += part->mass;
    whole->min_mass = min_float(whole->min_mass, part->min_mass);
    whole->min_radius = min_float(whole->min_radius, part->min_radius);
    whole->frequency = max_float(whole->frequency, part->frequency);
    whole->constraints += part->constraints;
    whole->restless |= part->restless;
}

static bool is_driven(const PhysicsWorld *world, int index) {
    return index != NO_INDEX && world_body(world, index)->awake;
}

// Static and kinematic bodies join nothing: else the ground would make one island of everything.
static Island *join(PhysicsWorld *world, int a, int b) {
    Island *islands = world->islands.items;
    if (is_in_island(world, a) && is_in_island(world, b)) {
        int root_a = find_root(islands, a);
        int root_b = find_root(islands, b);
        if (root_a != root_b) {
            merge(islands, min_int(root_a, root_b), max_int(root_a, root_b));
        }
        return &islands[min_int(root_a, root_b)];
    }
    int inside = is_in_island(world, a) ? a : b;
    if (!is_in_island(world, inside)) {
        return NULL;
    }
    Island *island = &islands[find_root(islands, inside)];
    island->restless |= is_driven(world, inside == a ? b : a);
    return island;
}

static void begin_islands(void *context, int begin, int end) {
    PhysicsWorld *world = context;
    for (int i = begin; i < end; i++) {
        int index = world->awake.items[i];
        const Body *body = world_body(world, index);
        world->islands.items[index] = (Island){
            .parent = body_is_dynamic(body) ? index : NO_INDEX,
            .mass = body->def.mass,
            .min_mass = body->def.mass,
            .min_radius = body->def.collider->outer_radius,
            .frequency = body->tumbles ? vec3_length(body->velocity.angular) : 0,
        };
    }
}

static float inverse_mass_at(const PhysicsWorld *world, int index) {
    return index == NO_INDEX ? 0 : world_body(world, index)->inverse_mass;
}

// w = sqrt(k / m), with the reduced mass.
static float frequency_of(const PhysicsWorld *world, const Joint *joint) {
    if (joint->def.type != PHYSICS_SPRING) {
        return 0;
    }
    float inverse = inverse_mass_at(world, joint->a.body) + inverse_mass_at(world, joint->b.body);
    return sqrtf(joint->def.stiffness * inverse);
}

static void join_by_joints(PhysicsWorld *world) {
    for (PhysicsJoint handle = NO_HANDLE; physics_joint_next(world, &handle);) {
        const Joint *joint = &world->state.joints.items[handle.index];
        Island *island = join(world, joint->a.body, joint->b.body);
        if (island != NULL) {
            island->constraints++;
            island->frequency = max_float(island->frequency, frequency_of(world, joint));
        }
    }
}

static void tell_bodies(void *context, int begin, int end) {
    PhysicsWorld *world = context;
    for (int i = begin; i < end; i++) {
        int index = world->awake.items[i];
        world_body(world, index)->island = world->islands.items[index].parent;
    }
}

void islands_find(PhysicsWorld *world) {
    world_for_awake(world, begin_islands);
    const PairList *active = &world->state.active;
    for (int i = 0; i < active->pairs.count; i++) {
        const Pair *pair = &active->pairs.items[i];
        if (pair->manifold_count > 0) {
            join(world, pair->a, pair->b)->constraints += pair->manifold_count;
        }
    }
    join_by_joints(world);
    world->counts.islands = 0;
    for (int i = 0; i < world->awake.count; i++) {
        int index = world->awake.items[i];
        if (is_in_island(world, index)) {
            int root = find_root(world->islands.items, index);
            world->islands.items[index].parent = root;
            world->counts.islands += root == index;
        }
    }
    world_for_awake(world, tell_bodies);
}

void islands_reset(PhysicsWorld *world) {
    ARRAY_RESIZE(&world->islands, world->state.bodies.count);
    for (int i = 0; i < world->islands.count; i++) {
        world->islands.items[i].parent = NO_INDEX;
    }
}

// ---- Sleep

// Stillness is judged by distance, not by speed: a body that jitters in a pile may sleep, while
// one that creeps down a slope at 5 mm/s may not.
#define STILL_DISTANCE 0.001F // m
#define STILL_TIME 0.5F       // s

static void set_awake(PhysicsWorld *world, int index, bool awake) {
    Body *body = world_body(world, index);
    body->awake = awake;
    body->velocity = (Motion){0};
    body->predicted = (Motion){0};
    body->last_pose = body->pose;
    body->last_swing = 0;
    body->swept_aabb = aabb_grow(body->bounds, CONTACT_MARGIN / 2);
    world_update_proxy(world, index);
    world->awake_stale = true;
}

static void restart_wait(Body *body) {
    body->still_time = 0;
    body->still_drift = (Motion){0};
}

void sleep_wake(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    restart_wait(body);
    while (!body->awake && body->def.type != PHYSICS_STATIC) {
        set_awake(world, index, true);
        restart_wait(body);
        index = body->next_sleeper != NO_INDEX ? body->next_sleeper : index;
        body->next_sleeper = NO_INDEX;
        body = world_body(world, index);
    }
}

typedef struct Neighbours {
    PhysicsWorld *world;
    const Body *of;
} Neighbours;

static void list_sleeper(void *context, int index) {
    const Neighbours *neighbours = context;
    const Body *body = world_body(neighbours->world, index);
    if (!body->awake && body->def.type != PHYSICS_STATIC &&
        body_layers_meet(body, neighbours->of)) {
        ARRAY_PUSH(&neighbours->world->awake, index);
    }
}

// Waking changes the broadphase, so it waits until the visit is over. Meanwhile the sleepers are
// listed at the end of the awake ones.
void sleep_wake_around(PhysicsWorld *world, int index) {
    Neighbours neighbours = {world, world_body(world, index)};
    int first = world->awake.count;
    broadphase_visit_box(world->broadphase, neighbours.of->swept_aabb, neighbours.of->def.mask,
                         list_sleeper, &neighbours);
    for (int i = first; i < world->awake.count; i++) {
        sleep_wake(world, world->awake.items[i]);
    }
}

void sleep_note_travel(Body *body, const Motion *travel, float dt) {
    Motion *drift = &body->still_drift;
    drift->linear = vec3_add(drift->linear, travel->linear);
    drift->angular = vec3_add(drift->angular, travel->angular);
    float farthest =
        vec3_length(drift->linear) + vec3_length(drift->angular) * body->def.collider->outer_radius;
    body->still_time += dt;
    if (farthest > STILL_DISTANCE) {
        restart_wait(body);
    }
}

static void fall_asleep(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    Body *first = world_body(world, body->island);
    // The first has the lowest index, so it has begun the ring already, unless this is it.
    body->next_sleeper = body == first ? index : first->next_sleeper;
    first->next_sleeper = index;
    set_awake(world, index, false);
}

static bool is_stationary(const Body *body) {
    return vec3_length_squared(body->velocity.linear) == 0 &&
           vec3_length_squared(body->velocity.angular) == 0;
}

// Newton's first law holds at any speed: nothing will stop a body that touches nothing, not even
// air.
static bool coasts_freely(const PhysicsWorld *world, const Body *body) {
    return world->islands.items[body->island].constraints == 0 && !body_meets_air(body) &&
           !is_stationary(body);
}

static void settle_islands(PhysicsWorld *world) {
    for (int i = 0; i < world->awake.count; i++) {
        const Body *body = world_body(world, world->awake.items[i]);
        if (body_is_dynamic(body) && (body->def.never_sleep || body->still_time < STILL_TIME ||
                                      coasts_freely(world, body))) {
            world->islands.items[body->island].restless = true;
        }
    }
    for (int i = 0; i < world->awake.count; i++) {
        const Island *island = island_between(world, world->awake.items[i], NO_INDEX);
        if (island != NULL && !island->restless) {
            fall_asleep(world, world->awake.items[i]);
        }
    }
}

void sleep_settle(PhysicsWorld *world) {
    if (world->state.settings.sleep) {
        settle_islands(world);
    }
    for (int i = 0; i < world->kinematic.count; i++) {
        const Body *body = world_body(world, world->kinematic.items[i]);
        if (is_stationary(body) && !body->def.never_sleep) {
            set_awake(world, world->kinematic.items[i], false);
        }
    }
}

void sleep_list_awake(PhysicsWorld *world) {
    ARRAY_RESERVE(&world->awake, world->state.bodies.count);
    world->awake.count = 0;
    world->kinematic.count = 0;
    for (int i = 0; i < world->state.bodies.count; i++) {
        const Body *body = world_body(world, i);
        if (body->awake) {
            ARRAY_PUSH(&world->awake, i);
        }
        if (body->awake && !body_is_dynamic(body)) {
            ARRAY_PUSH(&world->kinematic, i);
        }
    }
    world->awake_stale = false;
}
