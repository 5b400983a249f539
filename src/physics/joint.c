// Adding, changing, reading and removing joints. Each body keeps a linked list of its own;
// joint_solver.c solves them.
#include "base/hash.h"
#include "physics/step.h"

// ---- Geometry

static Transform frame_of(const PhysicsWorld *world, int body) {
    return body == NO_INDEX ? TRANSFORM_IDENTITY : world_body(world, body)->pose;
}

// Where a's `across` comes to, if its axis swings onto another by the shortest arc:
// x' = x - (z + z') (x . z') / (1 + z . z')
static Vec3 swung_across(JointAxes a, Vec3 axis) {
    float closeness = max_float(1 + vec3_dot(a.axis, axis), MIN_DIRECTION);
    return vec3_add_scaled(a.across, vec3_add(a.axis, axis), -vec3_dot(a.across, axis) / closeness);
}

float joint_twist(const PhysicsJointDef *def, JointAxes a, JointAxes b) {
    Vec3 untwisted = swung_across(a, b.axis);
    float angle = trig_atan2(vec3_dot(vec3_cross(untwisted, b.across), b.axis),
                             vec3_dot(untwisted, b.across));
    float middle = def->limited ? (def->lower + def->upper) / 2 : 0;
    return angle - 2 * PI * floorf((angle - middle) / (2 * PI) + 0.5F);
}

static JointAxes axes_of_a(const PhysicsJointDef *def) {
    Vec3 axis = vec3_unit_or(def->axis, VEC3_UP);
    return (JointAxes){axis, vec3_perpendicular(axis)};
}

// They are a's, swung and then twisted as far as the definition says that they already are.
static JointAxes axes_of_b(const PhysicsJointDef *def) {
    JointAxes a = axes_of_a(def);
    if (def->type != PHYSICS_HINGE && def->type != PHYSICS_CONE) {
        return a;
    }
    Vec3 axis = def->type == PHYSICS_CONE ? vec3_unit_or(def->axis_b, a.axis) : a.axis;
    Vec3 across = vec3_unit_or(vec3_on_plane(swung_across(a, axis), axis), a.across);
    return (JointAxes){axis, quat_rotate(quat_from_axis_angle(axis, def->position), across)};
}

static JointEnd end_at(const PhysicsWorld *world, PhysicsBody handle, Vec3 anchor, JointAxes axes) {
    int body = handle_is_none(handle) ? NO_INDEX : handle.index;
    Transform frame = frame_of(world, body);
    return (JointEnd){body, NO_INDEX, transform_to_local(frame, anchor),
                      joint_axes_rotated(quat_inverse(frame.rotation), axes)};
}

static float present_length(const PhysicsJointDef *def) {
    if (def->type == PHYSICS_PULLEY) {
        return vec3_distance(def->anchor_a, def->wheel_a) +
               def->ratio * vec3_distance(def->anchor_b, def->wheel_b);
    }
    return vec3_distance(def->anchor_a, def->anchor_b);
}

// Works out what a definition leaves unsaid.
static PhysicsJointDef completed(PhysicsJointDef def) {
    if (def.type == PHYSICS_SLIDER) {
        def.anchor_b = vec3_add_scaled(def.anchor_a, vec3_unit(def.axis), def.position);
    } else if (def.type != PHYSICS_DISTANCE && joint_is_pinned(&def)) {
        def.anchor_b = def.anchor_a;
    }
    if (def.type == PHYSICS_PULLEY && def.ratio == 0) {
        def.ratio = 1;
    }
    def.length = def.length < 0 ? present_length(&def) : def.length;
    return def;
}

static PhysicsJointDef describe(const PhysicsWorld *world, const Joint *joint) {
    Transform frame_a = frame_of(world, joint->a.body);
    Transform frame_b = frame_of(world, joint->b.body);
    JointAxes a = joint_axes_rotated(frame_a.rotation, joint->a.axes);
    JointAxes b = joint_axes_rotated(frame_b.rotation, joint->b.axes);
    PhysicsJointDef def = joint->def;
    def.anchor_a = transform_to_world(frame_a, joint->a.anchor);
    def.anchor_b = transform_to_world(frame_b, joint->b.anchor);
    def.axis = a.axis;
    def.axis_b = def.type == PHYSICS_CONE ? b.axis : def.axis_b;
    if (def.type == PHYSICS_SLIDER) {
        def.position = vec3_dot(vec3_sub(def.anchor_b, def.anchor_a), a.axis);
    } else if (joint_type_has_axis(def.type)) {
        def.position = joint_twist(&def, a, b);
    }
    return def;
}

// ---- Each body's list

static Joint *joint_at(const PhysicsWorld *world, int index) {
    return &world->state.joints.items[index];
}

// The link that leads to a joint in a body's list, or to where it belongs there.
static int *link_to(PhysicsWorld *world, int joint, int body) {
    int *link = &world_body(world, body)->first_joint;
    while (*link > joint) {
        Joint *earlier = joint_at(world, *link);
        link = earlier->a.body == body ? &earlier->a.next_joint : &earlier->b.next_joint;
    }
    return link;
}

static void attach(PhysicsWorld *world, int joint, JointEnd *end) {
    if (end->body != NO_INDEX) {
        int *link = link_to(world, joint, end->body);
        end->next_joint = *link;
        *link = joint;
        sleep_wake(world, end->body);
    }
}

static void detach(PhysicsWorld *world, int joint, const JointEnd *end) {
    if (end->body != NO_INDEX) {
        *link_to(world, joint, end->body) = end->next_joint;
        sleep_wake(world, end->body);
    }
}

bool joints_keep_from_colliding(const PhysicsWorld *world, int a, int b) {
    for (int i = world_body(world, a)->first_joint; i != NO_INDEX;) {
        const Joint *joint = joint_at(world, i);
        if (joint_partner(joint, a) == b && !joint->def.bodies_collide) {
            return true;
        }
        i = joint_next_of(joint, a);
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
    for (int i = world_body(world, body)->first_joint; i != NO_INDEX;) {
        int partner = joint_partner(joint_at(world, i), body);
        if (partner != NO_INDEX && body_is_dynamic(world_body(world, partner))) {
            sleep_wake(world, partner);
        }
        i = joint_next_of(joint_at(world, i), body);
    }
}

// ---- Validation

static bool is_finite(const PhysicsJointDef *def) {
    const Vec3 places[] = {def->anchor_a,
                           def->anchor_b,
                           def->axis,
                           def->axis_b,
                           def->wheel_a,
                           def->wheel_b,
                           {def->length, def->ratio, def->cone_angle},
                           {def->position, def->lower, def->upper}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        if (!vector_within(places[i], MAX_COORDINATE)) {
            return false;
        }
    }
    return vector_within((Vec3){def->stiffness, def->damping, def->motor_limit}, MAX_PUSH) &&
           within(def->break_force, MAX_PUSH) && within(def->break_torque, MAX_PUSH) &&
           within(def->motor_speed, MAX_SPEED);
}

static bool limits_fit(const PhysicsJointDef *def) {
    const float turn = 2 * PI * (1 + MIN_DIRECTION); // Allows for rounding.
    bool angles_fit = def->lower >= -turn && def->upper <= turn && def->upper - def->lower <= turn;
    return def->lower <= def->upper && (def->type == PHYSICS_SLIDER || angles_fit);
}

PhysicsStatus validate_joint(const PhysicsJointDef *def) {
    if ((unsigned)def->type > PHYSICS_PULLEY) {
        return PHYSICS_BAD_SETTING;
    }
    if (!is_finite(def)) {
        return PHYSICS_NOT_FINITE;
    }
    bool one_body = handle_equal(def->body_a, def->body_b);
    bool no_axis = joint_type_has_axis(def->type) && vec3_length(def->axis) < MIN_DIRECTION;
    bool negative = def->stiffness < 0 || def->damping < 0 || def->motor_limit < 0 ||
                    def->ratio < 0 || def->break_force < 0 || def->break_torque < 0;
    bool no_cone = def->type == PHYSICS_CONE && (def->cone_angle <= 0 || def->cone_angle > PI);
    bool no_room = joint_has_limits(def) && !limits_fit(def);
    return one_body || no_axis || negative || no_cone || no_room ? PHYSICS_BAD_JOINT : PHYSICS_OK;
}

static bool can_hold_joint(const PhysicsWorld *world, PhysicsBody body) {
    return handle_equal(body, NO_HANDLE) || physics_body_exists(world, body);
}

static PhysicsStatus validate_in(const PhysicsWorld *world, const PhysicsJointDef *def) {
    bool has_bodies = can_hold_joint(world, def->body_a) && can_hold_joint(world, def->body_b);
    return has_bodies ? validate_joint(def) : PHYSICS_STALE_HANDLE;
}

// ---- The public calls

PhysicsJointDef physics_joint_defaults(void) {
    return (PhysicsJointDef){
        .type = PHYSICS_DISTANCE, .axis = {0, 0, 1}, .length = -1, .stiffness = 100};
}

static Joint make_joint(const PhysicsWorld *world, const PhysicsJointDef *given) {
    PhysicsJointDef def = completed(*given);
    return (Joint){.a = end_at(world, def.body_a, def.anchor_a, axes_of_a(&def)),
                   .b = end_at(world, def.body_b, def.anchor_b, axes_of_b(&def)),
                   .def = def};
}

static void install(PhysicsWorld *world, int index, Joint joint) {
    Joint *held = joint_at(world, index);
    *held = joint;
    attach(world, index, &held->a);
    attach(world, index, &held->b);
}

static void uninstall(PhysicsWorld *world, int index) {
    detach(world, index, &joint_at(world, index)->a);
    detach(world, index, &joint_at(world, index)->b);
}

PhysicsStatus physics_joint_create(PhysicsWorld *world, const PhysicsJointDef *def,
                                   PhysicsJoint *joint) {
    PhysicsStatus status = validate_in(world, def);
    if (status != PHYSICS_OK) {
        return status;
    }
    WorldState *state = &world->state;
    *joint = pool_take(&state->joint_pool);
    ARRAY_RESIZE(&state->joints, pool_slot_count(&state->joint_pool));
    install(world, joint->index, make_joint(world, def));
    return PHYSICS_OK;
}

static bool sits_alike(const PhysicsJointDef *one, const PhysicsJointDef *other) {
    float moved = vec3_distance(one->anchor_a, other->anchor_a) +
                  vec3_distance(one->anchor_b, other->anchor_b) +
                  vec3_distance(one->axis, other->axis) + vec3_distance(one->axis_b, other->axis_b);
    return one->type == other->type && handle_equal(one->body_a, other->body_a) &&
           handle_equal(one->body_b, other->body_b) && one->position == other->position &&
           moved == 0;
}

// A joint that is not moved keeps its anchors and its forces. Else a motor that is steered in
// every tick would take each tick's small error as its new shape, and creep apart.
PhysicsStatus physics_joint_redefine(PhysicsWorld *world, PhysicsJoint joint,
                                     const PhysicsJointDef *def) {
    bool exists = pool_holds(&world->state.joint_pool, joint);
    PhysicsStatus status = exists ? validate_in(world, def) : PHYSICS_STALE_HANDLE;
    if (status != PHYSICS_OK) {
        return status;
    }
    Joint changed = *joint_at(world, joint.index);
    PhysicsJointDef before = describe(world, &changed);
    if (sits_alike(def, &before)) {
        changed.def = completed(*def);
    } else {
        changed = make_joint(world, def);
    }
    uninstall(world, joint.index);
    install(world, joint.index, changed);
    return PHYSICS_OK;
}

PhysicsStatus physics_joint_destroy(PhysicsWorld *world, PhysicsJoint joint) {
    if (!pool_holds(&world->state.joint_pool, joint)) {
        return PHYSICS_STALE_HANDLE;
    }
    uninstall(world, joint.index);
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
    const Joint *held = joint_at(world, joint.index);
    JointLoad load = held->load;
    *state = (PhysicsJointState){describe(world, held), load.force, load.torque, load.reaction};
    return PHYSICS_OK;
}

uint64_t joint_hash(uint64_t hash, const Joint *joint) {
    const PhysicsJointDef *def = &joint->def;
    const float settings[] = {(float)def->type, def->length,     def->stiffness, def->damping,
                              def->limited,     def->lower,      def->upper,     def->motor_speed,
                              def->motor_limit, def->cone_angle, def->ratio,     def->break_force,
                              def->break_torque};
    hash = hash_int(hash_int(hash, joint->a.body), joint->b.body);
    hash = hash_vec3(hash_vec3(hash, joint->a.anchor), joint->b.anchor);
    return hash_words(hash, settings, sizeof settings);
}

// ---- Breaking

static int64_t user_of(const PhysicsWorld *world, int body) {
    return body == NO_INDEX ? 0 : world_body(world, body)->def.user;
}

void joints_remove_broken(PhysicsWorld *world) {
    for (PhysicsJoint handle = NO_HANDLE; physics_joint_next(world, &handle);) {
        const Joint *joint = joint_at(world, handle.index);
        if (joint->is_broken) {
            PhysicsEvent event = {
                .type = PHYSICS_JOINT_BROKE,
                .body_a = joint->def.body_a,
                .body_b = joint->def.body_b,
                .user_a = user_of(world, joint->a.body),
                .user_b = user_of(world, joint->b.body),
                .point = transform_to_world(frame_of(world, joint->b.body), joint->b.anchor),
                .joint = handle,
            };
            ARRAY_PUSH(&world->state.pending_events, event);
            physics_joint_destroy(world, handle);
        }
    }
}
