// All the lists are in one order, so two of them are compared by walking along both at once.
#include "physics/contact/pairing.h"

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
