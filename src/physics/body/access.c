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

// Either of them: a part through a point, and a couple that only turns.
typedef struct Push {
    Vec3 amount;
    Vec3 arm; // m, from the centre of mass to the point
    Vec3 couple;
} Push;

static void add_force(Body *body, const Push *push) {
    Vec3 torque = vec3_add(torque_of_force(push->amount, push->arm), push->couple);
    body->force = vec3_add(body->force, push->amount);
    body->torque = vec3_add(body->torque, torque);
}

static void add_impulse(Body *body, const Push *push) {
    InverseMass inverse = body_inverse_mass(body, body->pose.rotation);
    body->velocity = motion_after_impulse(body->velocity, &inverse, push->amount, push->arm);
    Vec3 spin_change = mat3_apply(&inverse.angular, push->couple);
    body->velocity.angular = vec3_add(body->velocity.angular, spin_change);
    motion_keep_within_limits(&body->velocity);
}

static PhysicsStatus apply(PhysicsWorld *world, PhysicsBody body, Push push,
                           void (*add)(Body *, const Push *)) {
    Body *held = world_find_body(world, body);
    if (held == NULL) {
        return PHYSICS_STALE_HANDLE;
    }
    if (!vector_within(push.amount, MOST_PUSH) || !vector_within(push.couple, MOST_PUSH) ||
        !vector_within(push.arm, MOST_COORDINATE)) {
        return PHYSICS_NOT_FINITE;
    }
    bool is_zero = vec3_length_squared(push.amount) + vec3_length_squared(push.couple) == 0;
    if (body_is_dynamic(held) && !is_zero) {
        sleep_wake(world, body.index);
        add(held, &push);
    }
    return PHYSICS_OK;
}

static Push push_at(const PhysicsWorld *world, PhysicsBody body, Vec3 amount, Vec3 point) {
    return (Push){amount, vec3_sub(point, physics_body_centre_of_mass(world, body))};
}

PhysicsStatus physics_apply_force(PhysicsWorld *world, PhysicsBody body, Vec3 force) {
    return apply(world, body, (Push){.amount = force}, add_force);
}

PhysicsStatus physics_apply_force_at(PhysicsWorld *world, PhysicsBody body, Vec3 force,
                                     Vec3 point) {
    return apply(world, body, push_at(world, body, force, point), add_force);
}

PhysicsStatus physics_apply_torque(PhysicsWorld *world, PhysicsBody body, Vec3 torque) {
    return apply(world, body, (Push){.couple = torque}, add_force);
}

PhysicsStatus physics_apply_impulse(PhysicsWorld *world, PhysicsBody body, Vec3 impulse) {
    return apply(world, body, (Push){.amount = impulse}, add_impulse);
}

PhysicsStatus physics_apply_impulse_at(PhysicsWorld *world, PhysicsBody body, Vec3 impulse,
                                       Vec3 point) {
    return apply(world, body, push_at(world, body, impulse, point), add_impulse);
}

PhysicsStatus physics_apply_angular_impulse(PhysicsWorld *world, PhysicsBody body, Vec3 impulse) {
    return apply(world, body, (Push){.couple = impulse}, add_impulse);
}
