#include "physics/contact/narrowphase.h"

#include "physics/contact/encounter/encounter.h"
#include "physics/contact/pairing.h"
#include "physics/laws/friction.h"

// Patches whose normals agree this well, as a cosine, are the same patch a step later.
#define SAME_PATCH_COSINE 0.95F

// m. A point whose feature has changed is still the same point if it is this near.
#define SAME_POINT_DISTANCE 0.01F

static const Patch *most_alike(const Patch *patch, const Patch *olds, int old_count) {
    const Patch *best = NULL;
    float best_cosine = SAME_PATCH_COSINE;
    for (int i = 0; i < old_count; i++) {
        float cosine = vec3_dot(patch->normal, olds[i].normal);
        if (cosine > best_cosine) {
            best = &olds[i];
            best_cosine = cosine;
        }
    }
    return best;
}

static int find_same_point(const PatchPoint *point, const Patch *old) {
    for (int i = 0; i < old->point_count; i++) {
        if (old->points[i].feature == point->feature) {
            return i;
        }
    }
    for (int i = 0; i < old->point_count; i++) {
        float moved_on_a = vec3_length_squared(vec3_sub(point->arm_a, old->points[i].arm_a));
        float moved_on_b = vec3_length_squared(vec3_sub(point->arm_b, old->points[i].arm_b));
        if (min_float(moved_on_a, moved_on_b) < square(SAME_POINT_DISTANCE)) {
            return i;
        }
    }
    return NO_INDEX;
}

// Warm starting: forces change little from step to step, so the last ones are a good first guess.
// The load of points that have gone is shared among the new ones, so none of it is lost.
static void inherit_forces(Patch *patch, const Patch *old) {
    patch->slip = old->slip;
    patch->friction_force = old->friction_force;
    patch->twist_force = old->twist_force;
    patch->rolling_torque = old->rolling_torque;
    float unclaimed[MANIFOLD_MOST_POINTS] = {0};
    for (int i = 0; i < old->point_count; i++) {
        unclaimed[i] = old->points[i].force;
    }
    PatchPoint *heirs[MANIFOLD_MOST_POINTS];
    int heir_count = 0;
    for (int i = 0; i < patch->point_count; i++) {
        PatchPoint *point = &patch->points[i];
        int same = find_same_point(point, old);
        if (same != NO_INDEX) {
            point->force = unclaimed[same];
            unclaimed[same] = 0;
        } else if (point->separation <= CLOSED_GAP) {
            heirs[heir_count++] = point;
        }
    }
    for (int i = 0; i < heir_count; i++) {
        float left = unclaimed[0] + unclaimed[1] + unclaimed[2] + unclaimed[3];
        heirs[i]->force = left / (float)heir_count;
    }
}

static void inherit_from_last_step(const PhysicsWorld *world, const Pair *pair, Patch *patches) {
    const PairList *olds = &world->state.active;
    const Pair *before = &olds->pairs.items[pair->before];
    for (int i = 0; i < pair->patch_count; i++) {
        const Patch *old = most_alike(&patches[i], pair_patches(olds, before), before->patch_count);
        // Where one patch has become two, only the one that is more like it inherits.
        if (old != NULL && (pair->patch_count == 1 ||
                            most_alike(old, patches, pair->patch_count) == &patches[i])) {
            inherit_forces(&patches[i], old);
        }
    }
}

static void find_patches(const PhysicsWorld *world, Pair *pair, const Body *a, const Body *b) {
    Patch *patches = pair_patches(&world->next, pair);
    pair->patch_count = encounter_find_patches(&world->state.settings, a, b, patches);
    if (pair->patch_count == 0) {
        return;
    }
    pair->first_point_count = (uint8_t)patches[0].point_count;
    for (int i = 0; i < pair->patch_count; i++) {
        patches[i].material = material_of_pair(&a->def.material, &b->def.material);
    }
    if (pair->before != NO_INDEX) {
        inherit_from_last_step(world, pair, patches);
    }
}

static void note_piece(void *context, const Piece *piece) {
    (void)piece;
    *(bool *)context = true;
}

// A road's bounds hold the whole race, so most pairs with a mesh have no triangle within reach.
static bool is_clear_of_mesh(const Body *body, const Body *mesh) {
    if (mesh->def.collider->kind != COLLIDER_MESH || mesh->awake) {
        return false;
    }
    bool any_near = false;
    Aabb region = body_region_in_own_frame(mesh, aabb_grow(body->reach, CONTACT_MARGIN / 2));
    collider_visit_pieces(mesh->def.collider, region, note_piece, &any_near);
    return !any_near;
}

static void update_pair(const PhysicsWorld *world, Pair *pair) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    pair->has_sleeper = body_is_asleep(a) || body_is_asleep(b);
    if (pair->kind != PAIR_UNCONCERNED) {
        pair->kind = pairing_kind(world, pair->a, pair->b);
    }
    if (pair_kind_collides(pair->kind) && !is_clear_of_mesh(a, b) && !is_clear_of_mesh(b, a)) {
        find_patches(world, pair, a, b);
    }
}

static void prefetch_patches(const PhysicsWorld *world, const Pair *pair) {
    const PairList *olds = &world->state.active;
    if (pair->before != NO_INDEX && olds->pairs.items[pair->before].patch_count > 0) {
        patch_prefetch(pair_patches(olds, &olds->pairs.items[pair->before]));
        patch_prefetch(pair_patches(&world->next, pair));
    }
}

static void update_pairs(void *context, int begin, int end) {
    const PhysicsWorld *world = context;
    Pair *pairs = world->next.pairs.items;
    for (int i = begin; i < end; i++) {
        prefetch_patches(world, &pairs[min_int(i + PREFETCH_DISTANCE, end - 1)]);
        update_pair(world, &pairs[i]);
    }
}

void narrowphase_run(PhysicsWorld *world) {
    parallel_for(world->threads,
                 (Loop){update_pairs, world, 0, world->next.pairs.count, MIN_PAIRS_PER_THREAD});
}
