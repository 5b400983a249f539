// Union-find: each body points toward a lower one of its island, and the lowest names it.
#include "physics/body/islands.h"

// Each body on the way is pointed at its grandparent, which halves the way for the next search.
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
    whole->least_mass = min_float(whole->least_mass, part->least_mass);
    whole->least_radius = min_float(whole->least_radius, part->least_radius);
    whole->pace = max_float(whole->pace, part->pace);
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
            .least_mass = body->def.mass,
            .least_radius = body->def.collider->outer_radius,
            .pace = body->tumbles ? vec3_length(body->velocity.angular) : 0,
        };
    }
}

static float inverse_mass_at(const PhysicsWorld *world, int index) {
    return index == NO_INDEX ? 0 : world_body(world, index)->inverse_mass;
}

// w = sqrt(k / m), with the reduced mass.
static float pace_of(const PhysicsWorld *world, const Joint *joint) {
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
            island->pace = max_float(island->pace, pace_of(world, joint));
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
        if (pair->patch_count > 0) {
            join(world, pair->a, pair->b)->constraints += pair->patch_count;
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
