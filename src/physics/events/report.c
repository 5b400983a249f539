#include "physics/events/report.h"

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
