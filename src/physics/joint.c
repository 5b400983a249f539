// Adding and removing joints. Each body keeps a linked list of its own; joint_solver.c solves them.
#include "physics/step.h"

PhysicsJointDef physics_joint_defaults(void) {
    return (PhysicsJointDef){
        .type = PHYSICS_DISTANCE, .axis = {0, 0, 1}, .length = -1, .stiffness = 100};
}

static Transform frame_of(const PhysicsWorld *world, int body) {
    return body == NO_INDEX ? TRANSFORM_IDENTITY : world_body(world, body)->pose;
}

static JointEnd *end_on(Joint *joint, int body) {
    return joint->a.body == body ? &joint->a : &joint->b;
}

static int partner_of(const Joint *joint, int body) {
    return joint->a.body == body ? joint->b.body : joint->a.body;
}

static int next_joint_of(const PhysicsWorld *world, int joint, int body) {
    return end_on(&world->state.joints.items[joint], body)->next_joint;
}

static JointEnd attach(PhysicsWorld *world, int joint, PhysicsBody handle, Vec3 anchor) {
    if (handle_is_none(handle)) {
        return (JointEnd){NO_INDEX, anchor, NO_INDEX};
    }
    Body *body = world_body(world, handle.index);
    JointEnd end = {handle.index, transform_to_local(body->pose, anchor), body->first_joint};
    body->first_joint = joint;
    sleep_wake(world, handle.index);
    return end;
}

static void detach(PhysicsWorld *world, int joint, const JointEnd *end) {
    if (end->body == NO_INDEX) {
        return;
    }
    int *link = &world_body(world, end->body)->first_joint;
    while (*link != joint) {
        link = &end_on(&world->state.joints.items[*link], end->body)->next_joint;
    }
    *link = end->next_joint;
    sleep_wake(world, end->body);
}

static void set_hinge_axis(const PhysicsWorld *world, Joint *joint) {
    Vec3 axis = vec3_unit(joint->def.axis);
    Vec3 across = vec3_perpendicular(axis);
    Quat rotation_b = frame_of(world, joint->b.body).rotation;
    joint->axis = quat_unrotate(frame_of(world, joint->a.body).rotation, axis);
    joint->across[0] = quat_unrotate(rotation_b, across);
    joint->across[1] = quat_unrotate(rotation_b, vec3_cross(axis, across));
}

static Joint make_joint(PhysicsWorld *world, int index, PhysicsJointDef def) {
    if (def.type == PHYSICS_HINGE) {
        def.anchor_b = def.anchor_a;
    }
    if (def.length < 0) {
        def.length = vec3_distance(def.anchor_a, def.anchor_b);
    }
    Joint joint = {.def = def};
    joint.a = attach(world, index, def.body_a, def.anchor_a);
    joint.b = attach(world, index, def.body_b, def.anchor_b);
    set_hinge_axis(world, &joint);
    return joint;
}

// All but whether its bodies exist.
static PhysicsStatus validate_joint(const PhysicsJointDef *def) {
    if ((unsigned)def->type > PHYSICS_HINGE) {
        return PHYSICS_BAD_SETTING;
    }
    if (!vector_within(def->anchor_a, MAX_COORDINATE) ||
        !vector_within(def->anchor_b, MAX_COORDINATE) ||
        !vector_within(def->axis, MAX_COORDINATE) || !within(def->length, MAX_COORDINATE) ||
        !within(def->stiffness, MAX_PUSH) || !within(def->damping, MAX_PUSH)) {
        return PHYSICS_NOT_FINITE;
    }
    bool one_body = handle_equal(def->body_a, def->body_b);
    bool no_axis = def->type == PHYSICS_HINGE && vec3_length(def->axis) < MIN_DIRECTION;
    bool negative = def->stiffness < 0 || def->damping < 0;
    return one_body || no_axis || negative ? PHYSICS_BAD_JOINT : PHYSICS_OK;
}

static bool can_hold_joint(const PhysicsWorld *world, PhysicsBody body) {
    return handle_equal(body, NO_HANDLE) || physics_body_exists(world, body);
}

PhysicsStatus physics_joint_create(PhysicsWorld *world, const PhysicsJointDef *def,
                                   PhysicsJoint *joint) {
    if (!can_hold_joint(world, def->body_a) || !can_hold_joint(world, def->body_b)) {
        return PHYSICS_STALE_HANDLE;
    }
    PhysicsStatus status = validate_joint(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    WorldState *state = &world->state;
    *joint = pool_take(&state->joint_pool);
    ARRAY_RESIZE(&state->joints, pool_slot_count(&state->joint_pool));
    state->joints.items[joint->index] = make_joint(world, joint->index, *def);
    return PHYSICS_OK;
}

PhysicsStatus physics_joint_destroy(PhysicsWorld *world, PhysicsJoint joint) {
    if (!pool_holds(&world->state.joint_pool, joint)) {
        return PHYSICS_STALE_HANDLE;
    }
    const Joint *held = &world->state.joints.items[joint.index];
    detach(world, joint.index, &held->a);
    detach(world, joint.index, &held->b);
    pool_release(&world->state.joint_pool, joint);
    return PHYSICS_OK;
}

bool physics_joint_next(const PhysicsWorld *world, PhysicsJoint *joint) {
    return pool_next(&world->state.joint_pool, joint);
}

PhysicsStatus physics_joint_state(const PhysicsWorld *world, PhysicsJoint joint,
                                  PhysicsJointState *state) {
    if (!pool_holds(&world->state.joint_pool, joint)) {
        return PHYSICS_STALE_HANDLE;
    }
    const Joint *held = &world->state.joints.items[joint.index];
    Transform frame_a = frame_of(world, held->a.body);
    *state = (PhysicsJointState){held->def, held->force};
    state->def.anchor_a = transform_to_world(frame_a, held->a.anchor);
    state->def.anchor_b = transform_to_world(frame_of(world, held->b.body), held->b.anchor);
    state->def.axis = quat_rotate(frame_a.rotation, held->axis);
    return PHYSICS_OK;
}

bool joints_keep_from_colliding(const PhysicsWorld *world, int a, int b) {
    for (int i = world_body(world, a)->first_joint; i != NO_INDEX; i = next_joint_of(world, i, a)) {
        const Joint *joint = &world->state.joints.items[i];
        if (partner_of(joint, a) == b && !joint->def.bodies_collide) {
            return true;
        }
    }
    return false;
}

void joints_remove_from(PhysicsWorld *world, int body) {
    const int *first = &world_body(world, body)->first_joint;
    while (*first != NO_INDEX) {
        physics_joint_destroy(world, pool_handle_at(&world->state.joint_pool, *first));
    }
}

void joints_wake_partners(PhysicsWorld *world, int body) {
    int first = world_body(world, body)->first_joint;
    for (int i = first; i != NO_INDEX; i = next_joint_of(world, i, body)) {
        int partner = partner_of(&world->state.joints.items[i], body);
        if (partner != NO_INDEX && body_is_dynamic(world_body(world, partner))) {
            sleep_wake(world, partner);
        }
    }
}
