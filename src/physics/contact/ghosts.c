#include "physics/contact/ghosts.h"

// Threads each body's patches against the ground into a list.
static void list_footings(PhysicsWorld *world) {
    ARRAY_RESIZE(&world->first_footings, world->state.bodies.count);
    for (int i = 0; i < world->awake.count; i++) {
        world->first_footings.items[world->awake.items[i]] = NO_INDEX;
    }
    world->footings.count = 0;
    const PairList *active = &world->state.active;
    for (int i = 0; i < active->pairs.count; i++) {
        Pair *pair = &active->pairs.items[i];
        if (pair->patch_count == 0 || pair->kind == PAIR_MOVING) {
            continue;
        }
        int *first = &world->first_footings.items[pair->kind == PAIR_GROUND_A ? pair->b : pair->a];
        for (int k = 0; k < pair->patch_count; k++) {
            ARRAY_PUSH(&world->footings, (Footing){pair, &pair_patches(active, pair)[k], *first});
            *first = world->footings.count - 1;
        }
    }
}

static SeamContact describe(const PhysicsWorld *world, const Footing *footing) {
    bool ground_is_a = footing->pair->kind == PAIR_GROUND_A;
    const Body *ground = world_body(world, ground_is_a ? footing->pair->a : footing->pair->b);
    const PatchPoint *deepest = patch_deepest_point(footing->patch);
    Vec3 normal = ground_is_a ? footing->patch->normal : vec3_negate(footing->patch->normal);
    Vec3 midway = vec3_add(ground->centre_offset, ground_is_a ? deepest->arm_a : deepest->arm_b);
    return (SeamContact){
        .ground = {ground->def.collider, ground->pose},
        .part = ground_is_a ? footing->patch->part_a : footing->patch->part_b,
        .point_count = footing->patch->point_count,
        .normal = normal,
        .point = vec3_add_scaled(midway, normal, -footing->patch->seen_separation / 2),
        .separation = deepest->separation,
    };
}

static void mark_ghosts_of(PhysicsWorld *world, int first) {
    Footing *footings = world->footings.items;
    world->seams.count = 0;
    for (int i = first; i != NO_INDEX; i = footings[i].next) {
        ARRAY_PUSH(&world->seams, describe(world, &footings[i]));
    }
    seams_mark_ghosts(world->seams.items, world->seams.count);
    const SeamContact *seam = world->seams.items;
    for (int i = first; i != NO_INDEX; i = footings[i].next, seam++) {
        footings[i].is_ghost = seam->is_ghost;
    }
}

void ghosts_remove(PhysicsWorld *world) {
    list_footings(world);
    for (int i = 0; i < world->awake.count; i++) {
        int first = world->first_footings.items[world->awake.items[i]];
        if (first != NO_INDEX && world->footings.items[first].next != NO_INDEX) {
            mark_ghosts_of(world, first);
        }
    }
    // From the back, so that the patch that fills a hole is known to be real.
    for (int i = world->footings.count - 1; i >= 0; i--) {
        const Footing *footing = &world->footings.items[i];
        if (footing->is_ghost) {
            Pair *pair = footing->pair;
            const Patch *patches = pair_patches(&world->state.active, pair);
            *footing->patch = patches[--pair->patch_count];
            pair->first_point_count = (uint8_t)patches[0].point_count;
        }
    }
}
