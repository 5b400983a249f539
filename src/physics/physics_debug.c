#include "physics/physics_debug.h"

#include "physics/step.h"

#define NORMAL_LENGTH 0.3F // m
#define ANCHOR_SIZE 0.05F  // m

enum {
    STATIC_COLOUR = 0x8090a0,
    KINEMATIC_COLOUR = 0xc080ff,
    TRIGGER_COLOUR = 0xffd040,
    ASLEEP_COLOUR = 0x4080ff,
    AWAKE_COLOUR = 0x40ff80,
    CONTACT_COLOUR = 0xff4040,
    JOINT_COLOUR = 0xffa030,
};

static unsigned colour_of(const Body *body) {
    if (body->def.trigger) {
        return TRIGGER_COLOUR;
    }
    if (body_is_dynamic(body)) {
        return body->awake ? AWAKE_COLOUR : ASLEEP_COLOUR;
    }
    return body->def.type == PHYSICS_STATIC ? STATIC_COLOUR : KINEMATIC_COLOUR;
}

// Drops the lines, from `first` on, that lie wholly outside the region.
static void keep_within(Aabb region, DebugLines *lines, int first) {
    int kept = first;
    for (int i = first; i < lines->count; i++) {
        DebugLine line = lines->items[i];
        if (aabb_overlap(region, aabb_include((Aabb){line.from, line.from}, line.to))) {
            lines->items[kept++] = line;
        }
    }
    lines->count = kept;
}

typedef struct Sketch {
    const Body *body;
    DebugLines *lines;
} Sketch;

static void draw_piece(void *context, const Piece *piece) {
    const Sketch *sketch = context;
    collider_draw(piece->collider, transform_compose(sketch->body->pose, piece->pose),
                  colour_from_hex(colour_of(sketch->body)), sketch->lines);
}

// Only the pieces near the region are drawn: a road has far more triangles than are in view.
void physics_draw_colliders(const PhysicsWorld *world, Aabb region, DebugLines *lines) {
    int first = lines->count;
    for (PhysicsBody handle = NO_HANDLE; physics_body_next(world, &handle);) {
        const Body *body = world_body(world, handle.index);
        if (aabb_overlap(region, body->bounds)) {
            Aabb shared = {vec3_max(region.min, body->bounds.min),
                           vec3_min(region.max, body->bounds.max)};
            Aabb local = body_region_in_own_frame(body, shared);
            collider_visit_pieces(body->def.collider, local, draw_piece, &(Sketch){body, lines});
        }
    }
    keep_within(region, lines, first);
}

static void draw_manifolds(const PhysicsWorld *world, const PairList *list, DebugLines *lines) {
    for (int i = 0; i < list->pairs.count; i++) {
        const Pair *pair = &list->pairs.items[i];
        for (int k = 0; k < pair->manifold_count && pair->touching; k++) {
            const ContactManifold *manifold = &pair_manifolds(list, pair)[k];
            for (int p = 0; p < manifold->point_count; p++) {
                Vec3 at = contact_position(world, pair, manifold->points[p]);
                debug_arrow(lines, at, vec3_add_scaled(at, manifold->normal, NORMAL_LENGTH),
                            colour_from_hex(CONTACT_COLOUR));
            }
        }
    }
}

void physics_draw_contacts(const PhysicsWorld *world, Aabb region, DebugLines *lines) {
    int first = lines->count;
    draw_manifolds(world, &world->state.active, lines);
    draw_manifolds(world, &world->state.sleeping, lines);
    keep_within(region, lines, first);
}

void physics_draw_hash_cells(const PhysicsWorld *world, Aabb region, DebugLines *lines) {
    int first = lines->count;
    broadphase_draw(world->broadphase, lines);
    keep_within(region, lines, first);
}

static void draw_joint(const PhysicsJointDef *joint, DebugLines *lines) {
    Colour colour = colour_from_hex(JOINT_COLOUR);
    if (joint->type == PHYSICS_PULLEY) {
        debug_line(lines, joint->anchor_a, joint->wheel_a, colour);
        debug_line(lines, joint->wheel_a, joint->wheel_b, colour);
        debug_line(lines, joint->wheel_b, joint->anchor_b, colour);
    } else {
        debug_line(lines, joint->anchor_a, joint->anchor_b, colour);
    }
    debug_sphere(lines, (Transform){joint->anchor_a, QUAT_IDENTITY}, ANCHOR_SIZE, colour);
    debug_sphere(lines, (Transform){joint->anchor_b, QUAT_IDENTITY}, ANCHOR_SIZE, colour);
    if (joint_type_has_axis(joint->type)) {
        debug_line(lines, vec3_add_scaled(joint->anchor_a, joint->axis, -NORMAL_LENGTH),
                   vec3_add_scaled(joint->anchor_a, joint->axis, NORMAL_LENGTH), colour);
    }
}

void physics_draw_joints(const PhysicsWorld *world, Aabb region, DebugLines *lines) {
    int first = lines->count;
    for (PhysicsJoint joint = NO_HANDLE; physics_joint_next(world, &joint);) {
        PhysicsJointState state;
        physics_joint_state(world, joint, &state);
        draw_joint(&state.def, lines);
    }
    keep_within(region, lines, first);
}
