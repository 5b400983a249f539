// What users see of contacts: reports, and events for what began and ended in a step.
#include "physics/step.h"

// ---- Reports

// The point goes with the slower body: a ball that has bounced leaves its mark on the wall.
Vec3 contact_position(const PhysicsWorld *world, const Pair *pair, ContactPoint point) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    bool a_is_slower =
        vec3_length_squared(a->velocity.linear) <= vec3_length_squared(b->velocity.linear);
    return a_is_slower ? vec3_add(a->centre, point.arm_a) : vec3_add(b->centre, point.arm_b);
}

static PhysicsContact describe(const PhysicsWorld *world, const Pair *pair,
                               const ContactManifold *manifold) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    ContactPoint centre = manifold_centre_of_pressure(manifold);
    Vec3 relative = contact_relative_motion(&centre, &a->velocity, &b->velocity);
    return (PhysicsContact){
        .body_a = world_handle(world, pair->a),
        .body_b = world_handle(world, pair->b),
        .user_a = a->def.user,
        .user_b = b->def.user,
        .point = contact_position(world, pair, centre),
        .normal = manifold->normal,
        .separation = centre.separation,
        .normal_impulse = manifold->normal_impulse,
        .friction_impulse = manifold->friction_impulse,
        .slip_velocity =
            vec3_add(vec3_on_plane(relative, manifold->normal), manifold->belt_velocity),
    };
}

static PhysicsContact reversed(PhysicsContact contact) {
    PhysicsContact other_way = contact;
    other_way.body_a = contact.body_b;
    other_way.body_b = contact.body_a;
    other_way.user_a = contact.user_b;
    other_way.user_b = contact.user_a;
    other_way.normal = vec3_negate(contact.normal);
    other_way.friction_impulse = vec3_negate(contact.friction_impulse);
    other_way.slip_velocity = vec3_negate(contact.slip_velocity);
    return other_way;
}

typedef struct Listing {
    const PhysicsWorld *world;
    int body; // NO_INDEX for all.
    PhysicsContact *contacts;
    int count, capacity;
} Listing;

static bool is_within_gap(const ContactManifold *manifold, float max_gap) {
    return manifold->normal_impulse > 0 || manifold_deepest_point(manifold)->separation <= max_gap;
}

static void list_pair(Listing *listing, const PairList *list, const Pair *pair) {
    for (int i = 0; i < pair->manifold_count && listing->count < listing->capacity; i++) {
        const ContactManifold *manifold = &pair_manifolds(list, pair)[i];
        if (is_within_gap(manifold, CONTACT_SLOP)) {
            PhysicsContact contact = describe(listing->world, pair, manifold);
            listing->contacts[listing->count++] =
                pair->a == listing->body ? reversed(contact) : contact;
        }
    }
}

static void list_pairs(Listing *listing, const PairList *list) {
    for (int i = 0; i < list->pairs.count; i++) {
        const Pair *pair = &list->pairs.items[i];
        bool wanted =
            listing->body == NO_INDEX || pair->a == listing->body || pair->b == listing->body;
        if (wanted && pair->touching) {
            list_pair(listing, list, pair);
        }
    }
}

static int list_contacts(Listing listing) {
    list_pairs(&listing, &listing.world->state.active);
    list_pairs(&listing, &listing.world->state.sleeping);
    return listing.count;
}

int physics_contacts(const PhysicsWorld *world, PhysicsContact *contacts, int capacity) {
    return list_contacts((Listing){world, NO_INDEX, contacts, .capacity = capacity});
}

int physics_body_contacts(const PhysicsWorld *world, PhysicsBody body, PhysicsContact *contacts,
                          int capacity) {
    if (!physics_body_exists(world, body)) {
        return 0;
    }
    return list_contacts((Listing){world, body.index, contacts, .capacity = capacity});
}

// ---- Events

static PhysicsEvent event_between(const PhysicsWorld *world, PhysicsEventType type, int a, int b) {
    return (PhysicsEvent){
        .type = type,
        .body_a = world_handle(world, a),
        .body_b = world_handle(world, b),
        .user_a = world_body(world, a)->def.user,
        .user_b = world_body(world, b)->def.user,
    };
}

static PhysicsEvent trigger_event(const PhysicsWorld *world, PhysicsEventType type,
                                  const Pair *pair) {
    return world_body(world, pair->a)->def.trigger ? event_between(world, type, pair->a, pair->b)
                                                   : event_between(world, type, pair->b, pair->a);
}

static PhysicsEvent end_event(const PhysicsWorld *world, const Pair *pair) {
    return pair->was_trigger ? trigger_event(world, PHYSICS_TRIGGER_END, pair)
                             : event_between(world, PHYSICS_CONTACT_END, pair->a, pair->b);
}

// The point and normal are those of the manifold with the largest impulse.
static PhysicsEvent begin_event(const PhysicsWorld *world, const Pair *pair) {
    PhysicsEvent event = event_between(world, PHYSICS_CONTACT_BEGIN, pair->a, pair->b);
    const ContactManifold *manifolds = pair_manifolds(&world->state.active, pair);
    const ContactManifold *hardest = &manifolds[0];
    for (int i = 0; i < pair->manifold_count; i++) {
        event.impulse += manifolds[i].normal_impulse;
        hardest = manifolds[i].normal_impulse > hardest->normal_impulse ? &manifolds[i] : hardest;
    }
    event.point = contact_position(world, pair, manifold_centre_of_pressure(hardest));
    event.normal = hardest->normal;
    event.approach_speed = hardest->approach_speed;
    return event;
}

// Hysteresis: it takes a wider gap to part than to meet, so a jittering contact raises one event.
static bool is_in_contact(const PairList *list, const Pair *pair) {
    float max_gap = pair->touching ? CONTACT_SLOP : CLOSED_GAP;
    for (int i = 0; i < pair->manifold_count; i++) {
        if (is_within_gap(&pair_manifolds(list, pair)[i], max_gap)) {
            return true;
        }
    }
    return false;
}

static bool is_inside(const PhysicsWorld *world, const Pair *pair) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    return aabb_overlap(a->bounds, b->bounds) && bodies_overlap(&world->state.settings, a, b);
}

static void test_touching(void *context, int begin, int end) {
    const PhysicsWorld *world = context;
    const PairList *active = &world->state.active;
    for (int i = begin; i < end; i++) {
        const Pair *later = &active->pairs.items[min_int(i + PREFETCH_DISTANCE, end - 1)];
        if (later->manifold_count > 0) {
            manifold_prefetch(pair_manifolds(active, later));
        }
        Pair *pair = &active->pairs.items[i];
        pair->touches_now =
            pair->kind == PAIR_TRIGGER ? is_inside(world, pair) : is_in_contact(active, pair);
    }
}

static bool passed_right_through(const PhysicsWorld *world, const Pair *pair) {
    return pair->kind == PAIR_TRIGGER &&
           bodies_crossed(world_body(world, pair->a), world_body(world, pair->b));
}

static void watch_pair(PhysicsWorld *world, Pair *pair) {
    if (!pair->touching && (pair->touches_now || passed_right_through(world, pair))) {
        pair->touching = true;
        pair->was_trigger = pair->kind == PAIR_TRIGGER;
        ARRAY_PUSH(&world->events, pair->was_trigger
                                       ? trigger_event(world, PHYSICS_TRIGGER_BEGIN, pair)
                                       : begin_event(world, pair));
    }
    if (pair->touching && !pair->touches_now) {
        pair->touching = false;
        ARRAY_PUSH(&world->events, end_event(world, pair));
    }
}

static void flag_leavers(void *context, int begin, int end) {
    PhysicsWorld *world = context;
    for (int i = begin; i < end; i++) {
        Body *body = world_body(world, world->awake.items[i]);
        bool outside = !aabb_contains(world->state.settings.bounds, body->centre);
        world->flagged.items[i] = outside && !body->out_of_bounds;
        body->out_of_bounds = outside;
    }
}

static void watch_bounds(PhysicsWorld *world) {
    ARRAY_RESIZE(&world->flagged, world->awake.count);
    world_for_awake(world, flag_leavers);
    for (int i = 0; i < world->awake.count; i++) {
        if (world->flagged.items[i]) {
            int index = world->awake.items[i];
            PhysicsEvent event = {PHYSICS_LEFT_WORLD, .body_a = world_handle(world, index),
                                  .user_a = world_body(world, index)->def.user};
            ARRAY_PUSH(&world->events, event);
        }
    }
}

static int64_t event_key(const PhysicsEvent *event) {
    int a = event->body_a.index;
    int b = event->type == PHYSICS_LEFT_WORLD ? a : event->body_b.index;
    return pair_key(min_int(a, b), max_int(a, b));
}

// By insertion: nearly all are in order already, and those of one pair must stay as they are.
static void sort_events(PhysicsEvents *events) {
    for (int i = 1; i < events->count; i++) {
        PhysicsEvent event = events->items[i];
        int place = i;
        for (; place > 0 && event_key(&events->items[place - 1]) > event_key(&event); place--) {
            events->items[place] = events->items[place - 1];
        }
        events->items[place] = event;
    }
}

void events_collect(PhysicsWorld *world) {
    WorldState *state = &world->state;
    ARRAY_COPY(&world->events, &state->pending_events);
    state->pending_events.count = 0;
    int pair_count = state->active.pairs.count;
    parallel_for(world->threads, (Loop){test_touching, world, 0, pair_count, MIN_PAIRS_PER_THREAD});
    for (int i = 0; i < pair_count; i++) {
        watch_pair(world, &state->active.pairs.items[i]);
    }
    watch_bounds(world);
    sort_events(&world->events);
}

// A pair with no manifolds that is not touching is as good as none.
static void end_pairs_in(PhysicsWorld *world, PairList *list, int index) {
    for (int i = 0; i < list->pairs.count && list->pairs.items[i].a <= index; i++) {
        Pair *pair = &list->pairs.items[i];
        if (pair->a == index || pair->b == index) {
            if (pair->touching) {
                ARRAY_PUSH(&world->state.pending_events, end_event(world, pair));
            }
            pair->touching = false;
            pair->manifold_count = 0;
            pair->memory = (PairMemory){0};
        }
    }
}

void events_end_pairs_of(PhysicsWorld *world, int index) {
    end_pairs_in(world, &world->state.active, index);
    end_pairs_in(world, &world->state.sleeping, index);
}

const PhysicsEvent *physics_events(const PhysicsWorld *world, int *count) {
    *count = world->events.count;
    return world->events.items;
}
