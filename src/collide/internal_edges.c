#include "collide/internal_edges.h"

// A step lower than this is no step: tiles are laid, and rounded, no more exactly.
#define LEVEL_TOLERANCE 2e-3F // m

// Normals that differ by less than this are one floor's.
#define SAME_FLOOR_ANGLE 5e-5F // rad

// Over a gentle fold a flat body rests on both sides, if they are about as near.
#define GENTLE_FOLD_ANGLE 0.05F // rad
#define ABOUT_AS_NEAR 5e-4F     // m

// The tolerance shrinks with the angle between two normals, or a tile that is this wide would seem
// to lie under the barely tilted contact with its neighbour's edge.
#define MIN_TILE_WIDTH 0.05F // m

// Leaning a normal upward by this many radians picks out the highest corner of the face it is on.
#define UPWARD_LEAN 0.01F

typedef struct CornerSearch {
    Vec3 direction; // In the ground's frame, as is the corner.
    Vec3 corner;
} CornerSearch;

static void find_corner(void *context, const Piece *piece) {
    CornerSearch *search = context;
    Vec3 direction = quat_unrotate(piece->pose.rotation, search->direction);
    search->corner = transform_to_world(piece->pose, collider_support(piece->collider, direction));
}

// The highest point of the face, edge or corner that makes the contact, from the ground's origin.
static Vec3 top_of_feature(const StaticContact *contact, Vec3 up) {
    Quat rotation = contact->ground.pose.rotation;
    Vec3 leaning = vec3_unit(vec3_add_scaled(contact->normal, up, UPWARD_LEAN));
    CornerSearch search = {quat_unrotate(rotation, leaning)};
    collider_visit_piece(contact->ground.collider, contact->part, find_corner, &search);
    return quat_rotate(rotation, search.corner);
}

static float height_over(const StaticContact *floor, const StaticContact *contact, Vec3 point) {
    Vec3 between = vec3_sub(contact->ground.pose.position, floor->ground.pose.position);
    return vec3_dot(floor->normal, vec3_add(vec3_sub(between, floor->point), point));
}

// Whether the ground meets the body there with a face that slopes away under the floor's plane,
// and not with a mere edge that lies in it.
static bool slopes_away(const StaticContact *floor, const StaticContact *contact, float tolerance) {
    Vec3 bottom = top_of_feature(contact, vec3_negate(floor->normal));
    return height_over(floor, contact, bottom) < -tolerance;
}

// The floor must be about as near as the contact, and the contact must lie in the floor's plane:
// one far below it is made by another part of the body, such as a table's other leg.
static bool buries(const StaticContact *floor, const StaticContact *contact) {
    float angle = vec3_distance(floor->normal, contact->normal);
    float lead = contact->separation - floor->separation;
    float tolerance = min_float(LEVEL_TOLERANCE, MIN_TILE_WIDTH * angle);
    if (floor->is_ghost || angle < SAME_FLOOR_ANGLE || lead < -tolerance) {
        return false;
    }
    bool lies_flat = contact->point_count > 1 && angle < GENTLE_FOLD_ANGLE && lead < ABOUT_AS_NEAR;
    if (lies_flat && slopes_away(floor, contact, tolerance)) {
        return false;
    }
    float lowest = -(LEVEL_TOLERANCE + fabsf(floor->separation) + fabsf(contact->separation));
    return height_over(floor, contact, contact->point) >= lowest &&
           height_over(floor, contact, top_of_feature(contact, floor->normal)) <= tolerance;
}

void mark_ghost_contacts(StaticContact *contacts, int count) {
    for (int i = 0; i < count; i++) {
        for (int floor = 0; floor < count && !contacts[i].is_ghost; floor++) {
            contacts[i].is_ghost = floor != i && buries(&contacts[floor], &contacts[i]);
        }
    }
}
