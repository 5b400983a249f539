#include "physics/contact.h"

#include "physics/forces.h"
#include "physics/step.h"

// ---- Pair

static void pair_list_clear(PairList *list) {
    ARRAY_RESIZE(&list->pairs, 0);
    ARRAY_RESIZE(&list->patches, 0);
}

void pair_list_free(PairList *list) {
    ARRAY_FREE(&list->pairs);
    ARRAY_FREE(&list->patches);
}

void pair_list_swap(PairList *a, PairList *b) {
    PairList held = *a;
    *a = *b;
    *b = held;
}

// Adds to `to` a pair of the list `from`, with its patches.
static void pair_list_add(PairList *to, const PairList *from, const Pair *pair) {
    Pair copy = *pair;
    copy.first_patch = to->patches.count;
    ARRAY_PUSH(&to->pairs, copy);
    for (int i = 0; i < pair->patch_count; i++) {
        ARRAY_PUSH(&to->patches, pair_patches(from, pair)[i]);
    }
}

void pair_list_copy(PairList *to, const PairList *from) {
    pair_list_clear(to);
    for (int i = 0; i < from->pairs.count; i++) {
        pair_list_add(to, from, &from->pairs.items[i]);
    }
}

PatchPoint patch_centre_of_pressure(const Patch *patch) {
    PatchPoint centre = *patch_deepest_point(patch);
    centre.force = 0;
    for (int i = 0; i < patch->point_count; i++) {
        const PatchPoint *point = &patch->points[i];
        if (point->force > 0) {
            centre.force += point->force;
            centre.arm_a = vec3_lerp(centre.arm_a, point->arm_a, point->force / centre.force);
            centre.arm_b = vec3_lerp(centre.arm_b, point->arm_b, point->force / centre.force);
        }
    }
    return centre;
}

// ---- Pairing
// All the lists are in one order, so two of them are compared by walking along both at once.

static int64_t key_at(const PairList *list, int place) {
    if (place == list->pairs.count) {
        return INT64_MAX;
    }
    return pair_key(list->pairs.items[place].a, list->pairs.items[place].b);
}

static void regroup_pair(PhysicsWorld *world, const PairList *from, const Pair *pair) {
    if (pair->touching || pair->patch_count > 0) {
        bool active = world_body(world, pair->a)->awake || world_body(world, pair->b)->awake;
        pair_list_add(active ? &world->next : &world->spare, from, pair);
    }
}

void pairing_regroup(PhysicsWorld *world) {
    PairList *active = &world->state.active;
    PairList *dormant = &world->state.dormant;
    pair_list_clear(&world->next);
    pair_list_clear(&world->spare);
    int in_active = 0;
    int in_dormant = 0;
    while (in_active < active->pairs.count || in_dormant < dormant->pairs.count) {
        if (key_at(active, in_active) < key_at(dormant, in_dormant)) {
            regroup_pair(world, active, &active->pairs.items[in_active++]);
        } else {
            regroup_pair(world, dormant, &dormant->pairs.items[in_dormant++]);
        }
    }
    pair_list_swap(active, &world->next);
    pair_list_swap(dormant, &world->spare);
}

static bool senses(const Body *trigger, const Body *visitor) {
    return trigger->def.trigger && !visitor->def.trigger && visitor->def.type != PHYSICS_STATIC;
}

PairKind pairing_kind(const PhysicsWorld *world, int a, int b) {
    const Body *body_a = world_body(world, a);
    const Body *body_b = world_body(world, b);
    if (!body_layers_meet(body_a, body_b)) {
        return PAIR_UNCONCERNED;
    }
    if (body_a->def.trigger || body_b->def.trigger) {
        return senses(body_a, body_b) || senses(body_b, body_a) ? PAIR_TRIGGER : PAIR_UNCONCERNED;
    }
    if (body_b->first_joint != NO_INDEX && joints_keep_from_colliding(world, a, b)) {
        return PAIR_UNCONCERNED;
    }
    if (body_is_dynamic(body_a)) {
        return body_is_dynamic(body_b) ? PAIR_MOVING : PAIR_GROUND_B;
    }
    return body_is_dynamic(body_b) ? PAIR_GROUND_A : PAIR_UNCONCERNED;
}

static void add_parted(PhysicsWorld *world, const Pair *old) {
    if (old->touching) {
        Pair pair = {old->a,
                     old->b,
                     .before = NO_INDEX,
                     .kind = PAIR_UNCONCERNED,
                     .touching = true,
                     .was_trigger = old->was_trigger};
        ARRAY_PUSH(&world->next.pairs, pair);
    }
}

// The narrowphase will find its true kind.
static void add_overlap(PhysicsWorld *world, ProxyPair overlap, int before) {
    PairList *next = &world->next;
    ARRAY_PUSH(&next->pairs, (Pair){overlap.a, overlap.b, next->patches.count, .before = before});
    if (before != NO_INDEX) {
        const Pair *old = &world->state.active.pairs.items[before];
        ARRAY_LAST(&next->pairs).touching = old->touching;
        ARRAY_LAST(&next->pairs).was_trigger = old->was_trigger;
    }
    next->patches.count += pairing_max_manifolds(world, overlap.a, overlap.b);
}

void pairing_list_next(PhysicsWorld *world) {
    const PairList *old = &world->state.active;
    pair_list_clear(&world->next);
    broadphase_find_pairs(world->broadphase, &world->overlaps);
    int in_old = 0;
    for (int i = 0; i < world->overlaps.count; i++) {
        ProxyPair overlap = world->overlaps.items[i];
        int64_t key = pair_key(overlap.a, overlap.b);
        while (key_at(old, in_old) < key) {
            add_parted(world, &old->pairs.items[in_old++]);
        }
        add_overlap(world, overlap, key_at(old, in_old) == key ? in_old++ : NO_INDEX);
    }
    while (in_old < old->pairs.count) {
        add_parted(world, &old->pairs.items[in_old++]);
    }
    ARRAY_RESERVE(&world->next.patches, world->next.patches.count);
    world->counts.pairs = world->overlaps.count;
    world->counts.pair_tests = broadphase_pair_tests(world->broadphase);
}

// ---- Ghosts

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

static GroundContact describe(const PhysicsWorld *world, const Footing *footing) {
    bool ground_is_a = footing->pair->kind == PAIR_GROUND_A;
    const Body *ground = world_body(world, ground_is_a ? footing->pair->a : footing->pair->b);
    const PatchPoint *deepest = patch_deepest_point(footing->patch);
    Vec3 normal = ground_is_a ? footing->patch->normal : vec3_negate(footing->patch->normal);
    Vec3 midway = vec3_add(ground->centre_offset, ground_is_a ? deepest->arm_a : deepest->arm_b);
    return (GroundContact){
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
    mark_ghost_contacts(world->seams.items, world->seams.count);
    const GroundContact *seam = world->seams.items;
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

// ---- Narrowphase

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
    float unclaimed[MANIFOLD_MAX_POINTS] = {0};
    for (int i = 0; i < old->point_count; i++) {
        unclaimed[i] = old->points[i].force;
    }
    PatchPoint *heirs[MANIFOLD_MAX_POINTS];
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
