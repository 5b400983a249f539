// Reading a body's state, and pushing it.
#include "physics/body/sleep.h"
#include "physics/world/validate.h"
#include "physics/world/world.h"

static const Body *body_or_nobody(const PhysicsWorld *world, PhysicsBody body) {
    static const Body nobody = {.pose.rotation.w = 1};
    const Body *held = world_find_body(world, body);
    return held != NULL ? held : &nobody;
}

Transform physics_body_pose(const PhysicsWorld *world, PhysicsBody body) {
    return body_or_nobody(world, body)->pose;
}

Vec3 physics_body_centre_of_mass(const PhysicsWorld *world, PhysicsBody body) {
    return body_or_nobody(world, body)->centre;
}

Vec3 physics_body_velocity(const PhysicsWorld *world, PhysicsBody body) {
    return body_or_nobody(world, body)->velocity.linear;
}

Vec3 physics_body_spin(const PhysicsWorld *world, PhysicsBody body) {
    return body_or_nobody(world, body)->velocity.angular;
}

Vec3 physics_body_velocity_at(const PhysicsWorld *world, PhysicsBody body, Vec3 point) {
    const Body *held = body_or_nobody(world, body);
    return point_velocity(&held->velocity, vec3_sub(point, held->centre));
}

PhysicsStatus physics_body_state(const PhysicsWorld *world, PhysicsBody body,
                                 PhysicsBodyState *state) {
    const Body *held = world_find_body(world, body);
    if (held == NULL) {
        return PHYSICS_STALE_HANDLE;
    }
    float mass = body_is_dynamic(held) ? held->def.mass : 0;
    Vec3 own_spin = quat_unrotate(held->pose.rotation, held->velocity.angular);
    *state = (PhysicsBodyState){
        .pose = held->pose,
        .centre_of_mass = held->centre,
        .velocity = held->velocity.linear,
        .spin = held->velocity.angular,
        .angular_momentum = quat_rotate(held->pose.rotation, mat3_apply(&held->inertia, own_spin)),
        .mass = mass,
        .inertia = {held->inertia.x, held->inertia.y, held->inertia.z},
        .kinetic_energy = kinetic_energy(mass, held->velocity.linear, &held->inertia, own_spin),
        .awake = held->awake,
        .island = held->island,
    };
    return PHYSICS_OK;
}

static PhysicsStatus validate_change(const PhysicsWorld *world, PhysicsBody body, Vec3 vector,
                                     float most) {
    if (!physics_body_exists(world, body)) {
        return PHYSICS_STALE_HANDLE;
    }
    return vector_within(vector, most) ? PHYSICS_OK : PHYSICS_NOT_FINITE;
}

PhysicsStatus physics_body_wake(PhysicsWorld *world, PhysicsBody body) {
    if (!physics_body_exists(world, body)) {
        return PHYSICS_STALE_HANDLE;
    }
    sleep_wake(world, body.index);
    return PHYSICS_OK;
}

// Wakes a body for a change of its velocity; false for a static one, which has none.
static bool wakes(PhysicsWorld *world, PhysicsBody body) {
    sleep_wake(world, body.index);
    return world_body(world, body.index)->awake;
}

PhysicsStatus physics_body_set_velocity(PhysicsWorld *world, PhysicsBody body, Vec3 velocity) {
    PhysicsStatus status = validate_change(world, body, velocity, MOST_SPEED);
    if (status == PHYSICS_OK && wakes(world, body)) {
        world_body(world, body.index)->velocity.linear = velocity;
    }
    return status;
}

PhysicsStatus physics_body_set_spin(PhysicsWorld *world, PhysicsBody body, Vec3 spin) {
    PhysicsStatus status = validate_change(world, body, spin, MOST_SPIN);
    if (status == PHYSICS_OK && wakes(world, body)) {
        world_body(world, body.index)->velocity.angular = spin;
    }
    return status;
}

// ---- Forces and impulses

// Wakes the body and hands it over, or gives NULL if the push is refused or does nothing.
static Body *body_to_push(PhysicsWorld *world, PhysicsBody body, Vec3 amount,
                          PhysicsStatus *status) {
    *status = validate_change(world, body, amount, MOST_PUSH);
    if (*status != PHYSICS_OK || !body_is_dynamic(world_body(world, body.index)) ||
        vec3_length_squared(amount) == 0) {
        return NULL;
    }
    sleep_wake(world, body.index);
    return world_body(world, body.index);
}

PhysicsStatus physics_apply_force(PhysicsWorld *world, PhysicsBody body, Vec3 force) {
    PhysicsStatus status;
    Body *pushed = body_to_push(world, body, force, &status);
    if (pushed != NULL) {
        pushed->force = vec3_add(pushed->force, force);
    }
    return status;
}

PhysicsStatus physics_apply_torque(PhysicsWorld *world, PhysicsBody body, Vec3 torque) {
    PhysicsStatus status;
    Body *pushed = body_to_push(world, body, torque, &status);
    if (pushed != NULL) {
        pushed->torque = vec3_add(pushed->torque, torque);
    }
    return status;
}

PhysicsStatus physics_apply_force_at(PhysicsWorld *world, PhysicsBody body, Vec3 force,
                                     Vec3 point) {
    PhysicsStatus status = PHYSICS_NOT_FINITE;
    Body *pushed =
        vector_within(point, MOST_COORDINATE) ? body_to_push(world, body, force, &status) : NULL;
    if (pushed != NULL) {
        Vec3 arm = vec3_sub(point, pushed->centre);
        pushed->force = vec3_add(pushed->force, force);
        pushed->torque = vec3_add(pushed->torque, torque_of_force(force, arm));
    }
    return status;
}

PhysicsStatus physics_apply_impulse(PhysicsWorld *world, PhysicsBody body, Vec3 impulse) {
    return physics_apply_impulse_at(world, body, impulse, physics_body_centre_of_mass(world, body));
}

PhysicsStatus physics_apply_impulse_at(PhysicsWorld *world, PhysicsBody body, Vec3 impulse,
                                       Vec3 point) {
    PhysicsStatus status = PHYSICS_NOT_FINITE;
    Body *pushed =
        vector_within(point, MOST_COORDINATE) ? body_to_push(world, body, impulse, &status) : NULL;
    if (pushed != NULL) {
        InverseMass inverse = body_inverse_mass(pushed, pushed->pose.rotation);
        Vec3 arm = vec3_sub(point, pushed->centre);
        pushed->velocity = motion_after_impulse(pushed->velocity, &inverse, impulse, arm);
        motion_keep_within_limits(&pushed->velocity);
    }
    return status;
}

PhysicsStatus physics_apply_angular_impulse(PhysicsWorld *world, PhysicsBody body, Vec3 impulse) {
    PhysicsStatus status;
    Body *pushed = body_to_push(world, body, impulse, &status);
    if (pushed != NULL) {
        InverseMass inverse = body_inverse_mass(pushed, pushed->pose.rotation);
        Vec3 change = mat3_apply(&inverse.angular, impulse);
        pushed->velocity.angular = vec3_add(pushed->velocity.angular, change);
        motion_keep_within_limits(&pushed->velocity);
    }
    return status;
}
