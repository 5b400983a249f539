// A joint as the world keeps it.
#pragma once

#include "physics/body.h"

// The ways in which a joint pushes only one way, or only so hard.
typedef enum JointBound {
    BOUND_MOTOR,
    BOUND_LOWER,
    BOUND_UPPER,
    BOUND_SWING,
    BOUND_COUNT
} JointBound;

// Two unit vectors at right angles, which turn with a body.
typedef struct JointAxes {
    Vec3 axis, across;
} JointAxes;

typedef struct JointEnd {
    int body;       // NO_INDEX for the fixed world.
    int next_joint; // In the list of that body's joints, whose indices fall.
    Vec3 anchor;    // m, in the frame of the body's collider
    JointAxes axes; // In that frame too.
} JointEnd;

// What a joint gives to its bodies: forces, or impulses. The torque is about b's anchor.
typedef struct JointLoad {
    Vec3 force, torque; // On b.
    Vec3 reaction;      // On a.
} JointLoad;

typedef struct Joint {
    JointEnd a, b;
    // At the end of the last step, for warm starting:
    Vec3 held_force, held_torque; // N and N m on b, in the ways that it cannot move
    float bound_forces[BOUND_COUNT];
    JointLoad load;      // The mean over the last step. The solver adds to it as it goes.
    float upset_time;    // s for which its linkage still counts as upset
    float peak_tension;  // N, of the last few seconds
    float peak_stretch;  // m/s^2: its gap over the substep squared, in that time
    bool is_broken;      // Only within a step.
    PhysicsJointDef def; // As it was given, but with its length and ratio worked out.
} Joint;

static inline bool joint_type_has_axis(PhysicsJointType type) {
    return type == PHYSICS_HINGE || type == PHYSICS_CONE || type == PHYSICS_SLIDER;
}

// Whether it holds its two anchors at one point.
static inline bool joint_is_pinned(const PhysicsJointDef *def) {
    return def->type == PHYSICS_HINGE || def->type == PHYSICS_BALL || def->type == PHYSICS_CONE ||
           def->type == PHYSICS_WELD || (def->type == PHYSICS_DISTANCE && def->length == 0);
}

// About how many axes it stops its bodies from turning.
static inline int joint_held_turns(const PhysicsJointDef *def) {
    if (def->type == PHYSICS_WELD || def->type == PHYSICS_SLIDER) {
        return 3;
    }
    return def->type == PHYSICS_HINGE ? 2 : 0;
}

static inline bool joint_has_limits(const PhysicsJointDef *def) {
    return def->limited && joint_type_has_axis(def->type);
}

static inline bool joint_has_motor(const PhysicsJointDef *def) {
    return def->motor_limit > 0 && (def->type == PHYSICS_HINGE || def->type == PHYSICS_SLIDER);
}

static inline bool joint_can_break(const PhysicsJointDef *def) {
    return def->break_force > 0 || def->break_torque > 0;
}

static inline JointAxes joint_axes_rotated(Quat rotation, JointAxes axes) {
    return (JointAxes){quat_rotate(rotation, axes.axis), quat_rotate(rotation, axes.across)};
}

static inline int joint_partner(const Joint *joint, int body) {
    return joint->a.body == body ? joint->b.body : joint->a.body;
}

// The index of the next of a body's joints, or NO_INDEX.
static inline int joint_next_of(const Joint *joint, int body) {
    return joint->a.body == body ? joint->a.next_joint : joint->b.next_joint;
}

// The angle, in rad, by which b has turned about its axis. It is within half a turn of the middle
// of the joint's limits, or else of 0.
float joint_twist(const PhysicsJointDef *def, JointAxes a, JointAxes b);

// All but whether its bodies exist.
PhysicsStatus validate_joint(const PhysicsJointDef *def);

uint64_t joint_hash(uint64_t hash, const Joint *joint);

// Destroys the joints that broke in this step, and raises their events.
void joints_remove_broken(PhysicsWorld *world);

// Whether a joint between the two says that they do not collide.
bool joints_keep_from_colliding(const PhysicsWorld *world, int a, int b);

// Removes every joint of a body.
void joints_remove_from(PhysicsWorld *world, int body);

// Wakes every body that is joined to this one.
void joints_wake_partners(PhysicsWorld *world, int body);
