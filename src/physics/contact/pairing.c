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

bool pairing_may_collide(const PhysicsWorld *world, int a, int b) {
    const Body *body_a = world_body(world, a);
    const Body *body_b = world_body(world, b);
    return (body_is_dynamic(body_a) || body_is_dynamic(body_b)) && !body_a->def.trigger &&
           !body_b->def.trigger && body_layers_meet(body_a, body_b) &&
           (body_b->first_joint == NO_INDEX || !joints_keep_from_colliding(world, a, b));
}

static bool senses(const Body *trigger, const Body *visitor) {
    return trigger->def.trigger && !visitor->def.trigger && visitor->def.type != PHYSICS_STATIC;
}

static void add_parted(PhysicsWorld *world, const Pair *old) {
    if (old->touching) {
        Pair pair = {old->a, old->b, .touching = true, .trigger = old->trigger, .parted = true};
        ARRAY_PUSH(&world->next.pairs, pair);
    }
}

static void add_overlap(PhysicsWorld *world, ProxyPair overlap, int before) {
    const Body *a = world_body(world, overlap.a);
    const Body *b = world_body(world, overlap.b);
    const Pair *old = before != NO_INDEX ? &world->state.active.pairs.items[before] : NULL;
    Pair pair = {overlap.a, overlap.b, .first_patch = world->next.patches.count, .before = before,
                 .touching = old != NULL && old->touching};
    if (pairing_may_collide(world, overlap.a, overlap.b)) {
        bool convex = collider_is_convex(a->def.collider) && collider_is_convex(b->def.collider);
        world->next.patches.count += convex ? 1 : PAIR_MOST_MANIFOLDS;
        ARRAY_PUSH(&world->next.pairs, pair);
    } else if (senses(a, b) || senses(b, a)) {
        pair.trigger = true;
        ARRAY_PUSH(&world->next.pairs, pair);
    } else if (old != NULL) {
        add_parted(world, old);
    }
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
