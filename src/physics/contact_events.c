// What users see of contacts: reports, and events for what began and ended in a step.
#include "physics/step.h"

// ---- Report

// The point goes with the slower body: a ball that has bounced leaves its mark on the wall.
Vec3 contact_position(const PhysicsWorld *world, const Pair *pair, PatchPoint point) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    bool a_is_slower =
        vec3_length_squared(a->velocity.linear) <= vec3_length_squared(b->velocity.linear);
    return a_is_slower ? vec3_add(a->centre, point.arm_a) : vec3_add(b->centre, point.arm_b);
}

static PhysicsContact describe(const PhysicsWorld *world, const Pair *pair, const Patch *patch) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    PatchPoint centre = patch_centre_of_pressure(patch);
    Vec3 relative = vec3_sub(point_velocity(&b->velocity, centre.arm_b),
                             point_velocity(&a->velocity, centre.arm_a));
    return (PhysicsContact){
        .body_a = world_handle(world, pair->a),
        .body_b = world_handle(world, pair->b),
        .user_a = a->def.user,
        .user_b = b->def.user,
        .point = contact_position(world, pair, centre),
        .normal = patch->normal,
        .separation = centre.separation,
        .normal_impulse = patch->normal_impulse,
        .friction_impulse = patch->friction_impulse,
        .slip_velocity = vec3_on_plane(relative, patch->normal),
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

static void list_pair(Listing *listing, const PairList *list, const Pair *pair) {
    for (int i = 0; i < pair->patch_count && listing->count < listing->capacity; i++) {
        const Patch *patch = &pair_patches(list, pair)[i];
        if (patch->normal_impulse > 0 || patch_deepest_point(patch)->separation <= CONTACT_SLOP) {
            PhysicsContact contact = describe(listing->world, pair, patch);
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
    list_pairs(&listing, &listing.world->state.dormant);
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

// The point and normal are those of the patch that was struck hardest.
static PhysicsEvent begin_event(const PhysicsWorld *world, const Pair *pair) {
    PhysicsEvent event = event_between(world, PHYSICS_CONTACT_BEGIN, pair->a, pair->b);
    const Patch *patches = pair_patches(&world->state.active, pair);
    const Patch *hardest = &patches[0];
    for (int i = 0; i < pair->patch_count; i++) {
        event.impulse += patches[i].normal_impulse;
        hardest = patches[i].normal_impulse > hardest->normal_impulse ? &patches[i] : hardest;
    }
    event.point = contact_position(world, pair, patch_centre_of_pressure(hardest));
    event.normal = hardest->normal;
    event.approach_speed = hardest->approach_speed;
    return event;
}

// It takes a wider gap to part than to meet, so that a trembling contact raises one event.
static bool is_in_contact(const PairList *list, const Pair *pair) {
    float widest = pair->touching ? CONTACT_SLOP : CLOSED_GAP;
    for (int i = 0; i < pair->patch_count; i++) {
        const Patch *patch = &pair_patches(list, pair)[i];
        if (patch->normal_impulse > 0 || patch_deepest_point(patch)->separation <= widest) {
            return true;
        }
    }
    return false;
}

static bool is_inside(const PhysicsWorld *world, const Pair *pair) {
    const Body *a = world_body(world, pair->a);
    const Body *b = world_body(world, pair->b);
    return aabb_overlap(a->bounds, b->bounds) && encounter_overlaps(&world->state.settings, a, b);
}

static void judge_pairs(void *context, int begin, int end) {
    const PhysicsWorld *world = context;
    const PairList *active = &world->state.active;
    for (int i = begin; i < end; i++) {
        const Pair *later = &active->pairs.items[min_int(i + PREFETCH_DISTANCE, end - 1)];
        if (later->patch_count > 0) {
            patch_prefetch(pair_patches(active, later));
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
    ARRAY_COPY(&world->events, &state->owed_events);
    state->owed_events.count = 0;
    int pair_count = state->active.pairs.count;
    parallel_for(world->threads, (Loop){judge_pairs, world, 0, pair_count, MIN_PAIRS_PER_THREAD});
    for (int i = 0; i < pair_count; i++) {
        watch_pair(world, &state->active.pairs.items[i]);
    }
    watch_bounds(world);
    sort_events(&world->events);
}

// A pair with no patches that is not touching is as good as none.
static void end_pairs_in(PhysicsWorld *world, PairList *list, int index) {
    for (int i = 0; i < list->pairs.count && list->pairs.items[i].a <= index; i++) {
        Pair *pair = &list->pairs.items[i];
        if (pair->a == index || pair->b == index) {
            if (pair->touching) {
                ARRAY_PUSH(&world->state.owed_events, end_event(world, pair));
            }
            pair->touching = false;
            pair->patch_count = 0;
        }
    }
}

void events_end_pairs_of(PhysicsWorld *world, int index) {
    end_pairs_in(world, &world->state.active, index);
    end_pairs_in(world, &world->state.dormant, index);
}

const PhysicsEvent *physics_events(const PhysicsWorld *world, int *count) {
    *count = world->events.count;
    return world->events.items;
}
