// Rigid bodies: adding, changing, reading and pushing them.
#include "physics/body.h"

#include "physics/forces.h"
#include "physics/step.h"

// ---- Mass and motion

// A float cannot hold a moment of inertia that is a smaller fraction than this of all three.
#define MIN_MOMENT_FRACTION 1e-6F

// Moments that differ by less than this fraction count as equal.
#define EVEN_MOMENTS_FRACTION 1e-6F

static Mat3 add_to_diagonal(Mat3 m, float amount) {
    m.x.x += amount;
    m.y.y += amount;
    m.z.z += amount;
    return m;
}

static bool differs_by_axis(const Mat3 *inertia) {
    Mat3 even = mat3_scale(inertia, 1 / mat3_trace(inertia));
    Mat3 excess = add_to_diagonal(even, -1.0F / 3);
    return vec3_length(excess.x) + vec3_length(excess.y) + vec3_length(excess.z) >
           EVEN_MOMENTS_FRACTION;
}

static void set_mass_properties(Body *body) {
    ColliderMass spread = collider_mass(body->def.collider);
    Mat3 each_kilogram = {spread.inertia[0], spread.inertia[1], spread.inertia[2]};
    each_kilogram =
        add_to_diagonal(each_kilogram, MIN_MOMENT_FRACTION * mat3_trace(&each_kilogram));
    body->inverse_mass = 1 / body->def.mass;
    body->inertia = mat3_scale(&each_kilogram, body->def.mass);
    body->inverse_inertia = mat3_invert_symmetric(&body->inertia);
    body->tumbles = differs_by_axis(&each_kilogram);
}

// A rotation that is unit already keeps its bits, so that describing and redefining changes none.
static Quat made_unit(Quat rotation) {
    const float tolerance = 1e-6F;
    return fabsf(quat_dot(rotation, rotation) - 1) < tolerance ? rotation : quat_unit(rotation);
}

// Makes the body what a valid definition says, and leaves its joints alone.
static void body_define(Body *body, const PhysicsBodyDef *def) {
    *body = (Body){
        .def = *def,
        .is_conveyor = vec3_length_squared(def->surface_velocity) > 0,
        .is_faceted = persistence_is_faceted(def->collider),
        .first_joint = body->first_joint,
        .island = NO_INDEX,
        .next_sleeper = NO_INDEX,
    };
    if (def->type != PHYSICS_STATIC) {
        body->velocity = (Motion){def->velocity, def->spin};
    }
    if (def->type == PHYSICS_DYNAMIC) {
        set_mass_properties(body);
    }
    body_place(body, def->pose);
}

void body_place(Body *body, Transform pose) {
    body->pose = (Transform){pose.position, made_unit(pose.rotation)};
    body->last_pose = body->pose;
    body->centre_offset = quat_rotate(body->pose.rotation, body->def.collider->centre);
    body->centre = vec3_add(pose.position, body->centre_offset);
    body->centre_remainder = VEC3_ZERO;
    body->bounds = collider_bounds(body->def.collider, body->pose);
}

// Two kilometres out, floats lie 0.24 mm apart, and a slow body would never leave its place.
// Kahan's compensated summation (1965) carries what each addition rounds away into the next.
void body_move(Body *body, Vec3 displacement, Quat rotation) {
    Vec3 wanted = vec3_add(displacement, body->centre_remainder);
    Vec3 centre = vec3_add(body->centre, wanted);
    body->centre_remainder = vec3_sub(wanted, vec3_sub(centre, body->centre));
    body->centre = centre;
    body->centre_offset = quat_rotate(rotation, body->def.collider->centre);
    body->pose = (Transform){vec3_sub(centre, body->centre_offset), rotation};
    body->bounds = collider_bounds(body->def.collider, body->pose);
}

Motion body_acceleration(const Body *body, Vec3 gravity) {
    if (!body_is_dynamic(body)) {
        return (Motion){0};
    }
    Vec3 own_gravity = vec3_scale(gravity, body->def.gravity_scale);
    Motion acceleration = {newton_acceleration(body->force, body->def.mass, own_gravity)};
    if (vec3_length_squared(body->torque) > 0) {
        Quat rotation = body->pose.rotation;
        Vec3 own_torque = quat_unrotate(rotation, body->torque);
        acceleration.angular =
            quat_rotate(rotation, mat3_apply(&body->inverse_inertia, own_torque));
    }
    return acceleration;
}

Transform body_pose_ahead(const Body *body, float time) {
    if (!body->awake) {
        return body->pose;
    }
    Quat rotation = rotation_advance(body->pose.rotation, body->predicted.angular, time);
    Vec3 centre = vec3_add_scaled(body->centre, body->predicted.linear, time);
    return (Transform){vec3_sub(centre, quat_rotate(rotation, body->def.collider->centre)),
                       rotation};
}

void body_predict(Body *body, const PhysicsWorldDef *settings) {
    float dt = settings->time_step;
    Motion acceleration = body_acceleration(body, settings->gravity);
    body->predicted.linear = vec3_add_scaled(body->velocity.linear, acceleration.linear, dt / 2);
    body->predicted.angular = vec3_add_scaled(body->velocity.angular, acceleration.angular, dt / 2);
    motion_keep_within_limits(&body->predicted);
    body->last_pose = body->pose;

    const float max_turn = 2; // rad: no point moves farther than across its circle
    float turn = min_float(vec3_length(body->predicted.angular) * dt, max_turn);
    Vec3 travel = vec3_scale(body->predicted.linear, dt);
    Aabb ahead = {vec3_add(body->bounds.min, travel), vec3_add(body->bounds.max, travel)};
    body->swept_aabb = aabb_grow(aabb_union(body->bounds, ahead),
                                 CONTACT_MARGIN / 2 + turn * body_swing_radius(body));
}

Aabb body_region_in_own_frame(const Body *body, Aabb region) {
    Mat3 back = mat3_from_quat(quat_inverse(body->pose.rotation));
    Mat3 spread = {vec3_abs(back.x), vec3_abs(back.y), vec3_abs(back.z)};
    Vec3 centre = mat3_apply(&back, vec3_sub(aabb_centre(region), body->pose.position));
    return aabb_around(centre, mat3_apply(&spread, vec3_scale(aabb_size(region), 0.5F)));
}

InverseMass body_inverse_mass(const Body *body, Quat rotation) {
    return (InverseMass){
        .linear = body->inverse_mass,
        .angular = body->tumbles ? tensor_in_world(&body->inverse_inertia, rotation)
                                 : body->inverse_inertia,
    };
}

bool body_layers_meet(const Body *a, const Body *b) {
    return (a->def.layer & b->def.mask) != 0 && (b->def.layer & a->def.mask) != 0;
}

// ---- Adding, changing and removing bodies

#define MAX_COEFFICIENT 1e6F
#define MIN_MASS 1e-9F // kg
#define MAX_MASS 1e15F // kg

static PhysicsStatus validate_each(const float *coefficients, int count) {
    for (int i = 0; i < count; i++) {
        if (!within(coefficients[i], MAX_COEFFICIENT)) {
            return PHYSICS_NOT_FINITE;
        }
        if (coefficients[i] < 0) {
            return PHYSICS_BAD_MATERIAL;
        }
    }
    return PHYSICS_OK;
}

PhysicsStatus validate_material(const PhysicsMaterial *material) {
    const float coefficients[] = {material->friction, material->static_friction,
                                  material->restitution, material->rolling_resistance};
    PhysicsStatus status = validate_each(coefficients, COUNT_OF(coefficients));
    return status == PHYSICS_OK && material->restitution > 1 ? PHYSICS_BAD_MATERIAL : status;
}

static PhysicsStatus validate_coefficients(const PhysicsBodyDef *def) {
    const float of_air[] = {def->drag, def->linear_damping, def->angular_damping};
    PhysicsStatus status = validate_material(&def->material);
    return status == PHYSICS_OK ? validate_each(of_air, COUNT_OF(of_air)) : status;
}

static PhysicsStatus validate_shape_and_mass(const PhysicsBodyDef *def) {
    if ((unsigned)def->type > PHYSICS_DYNAMIC) {
        return PHYSICS_BAD_SETTING;
    }
    if (def->collider == NULL) {
        return PHYSICS_NO_COLLIDER;
    }
    if (def->type != PHYSICS_DYNAMIC) {
        return PHYSICS_OK;
    }
    if (collider_kind(def->collider) == COLLIDER_MESH) {
        return PHYSICS_MESH_NOT_DYNAMIC;
    }
    if (!within(def->mass, MAX_MASS)) {
        return PHYSICS_NOT_FINITE;
    }
    return def->mass < MIN_MASS ? PHYSICS_BAD_MASS : PHYSICS_OK;
}

static PhysicsStatus validate_body(const PhysicsBodyDef *def) {
    if (!vector_within(def->velocity, MAX_SPEED) || !vector_within(def->spin, MAX_SPIN) ||
        !vector_within(def->surface_velocity, MAX_SPEED) ||
        !within(def->gravity_scale, MAX_COEFFICIENT)) {
        return PHYSICS_NOT_FINITE;
    }
    PhysicsStatus status = validate_shape_and_mass(def);
    if (status == PHYSICS_OK) {
        status = validate_pose(def->pose);
    }
    return status == PHYSICS_OK ? validate_coefficients(def) : status;
}

PhysicsBodyDef physics_body_defaults(void) {
    return (PhysicsBodyDef){
        .type = PHYSICS_DYNAMIC,
        .pose = TRANSFORM_IDENTITY,
        .mass = 1,
        .material = {.friction = 0.5F},
        .gravity_scale = 1,
        .layer = 1,
        .mask = UINT32_MAX,
    };
}

// Enters a body in the broadphase where it now stands.
static void enter_broadphase(PhysicsWorld *world, int index) {
    Body *body = world_body(world, index);
    body->swept_aabb = aabb_grow(body->bounds, CONTACT_MARGIN / 2);
    world_update_proxy(world, index);
    world->awake_stale = true;
    // A static body is in no pair with a sleeper, which would never notice it. Bodies that start
    // asleep are placed with their supports, before the first step.
    if (body->def.type == PHYSICS_STATIC && world->state.has_stepped) {
        sleep_wake_around(world, index);
    }
}

// Whatever leans on a body or hangs from it must wake before it goes.
static void wake_dependants(PhysicsWorld *world, int index) {
    const Body *body = world_body(world, index);
    if (!body->awake && world->state.has_stepped) {
        sleep_wake_around(world, index);
    }
    joints_wake_partners(world, index);
    sleep_wake(world, index);
}

static void define(PhysicsWorld *world, int index, const PhysicsBodyDef *def, bool asleep) {
    Body *body = world_body(world, index);
    body_define(body, def);
    body->def.start_asleep = false;
    body->awake = def->type != PHYSICS_STATIC && !asleep;
    body->island = body_is_dynamic(body) ? index : NO_INDEX;
    if (asleep) {
        body->velocity = (Motion){0};
    }
    enter_broadphase(world, index);
}

PhysicsStatus physics_body_create(PhysicsWorld *world, const PhysicsBodyDef *def,
                                  PhysicsBody *body) {
    PhysicsStatus status = validate_body(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    WorldState *state = &world->state;
    *body = pool_take(&state->body_pool);
    ARRAY_RESIZE(&state->bodies, pool_slot_count(&state->body_pool));
    world_body(world, body->index)->first_joint = NO_INDEX;
    define(world, body->index, def,
           def->start_asleep && state->settings.sleep && !def->never_sleep);
    return PHYSICS_OK;
}

PhysicsStatus physics_body_destroy(PhysicsWorld *world, PhysicsBody body) {
    if (!physics_body_exists(world, body)) {
        return PHYSICS_STALE_HANDLE;
    }
    if (!world_body(world, body.index)->awake) {
        sleep_wake_around(world, body.index);
    }
    sleep_wake(world, body.index);
    joints_remove_from(world, body.index);
    events_end_pairs_of(world, body.index);
    broadphase_remove(world->broadphase, body.index);
    world_body(world, body.index)->awake = false;
    pool_release(&world->state.body_pool, body);
    world->awake_stale = true;
    return PHYSICS_OK;
}

bool physics_body_exists(const PhysicsWorld *world, PhysicsBody body) {
    return pool_holds(&world->state.body_pool, body);
}

bool physics_body_next(const PhysicsWorld *world, PhysicsBody *body) {
    return pool_next(&world->state.body_pool, body);
}

PhysicsStatus physics_body_describe(const PhysicsWorld *world, PhysicsBody body,
                                    PhysicsBodyDef *def) {
    const Body *held = world_find_body(world, body);
    if (held == NULL) {
        return PHYSICS_STALE_HANDLE;
    }
    *def = held->def;
    def->pose = held->pose;
    def->velocity = held->velocity.linear;
    def->spin = held->velocity.angular;
    return PHYSICS_OK;
}

PhysicsStatus physics_body_redefine(PhysicsWorld *world, PhysicsBody body,
                                    const PhysicsBodyDef *def) {
    Body *held = world_find_body(world, body);
    PhysicsStatus status = held == NULL ? PHYSICS_STALE_HANDLE : validate_body(def);
    if (status != PHYSICS_OK) {
        return status;
    }
    wake_dependants(world, body.index);
    if (def->type != held->def.type || def->trigger != held->def.trigger) {
        events_end_pairs_of(world, body.index);
    }
    persistence_forget(world, body.index);
    Body old = *held;
    define(world, body.index, def, false);
    held->out_of_bounds = old.out_of_bounds;
    if (body_is_dynamic(held)) {
        held->force = old.force;
        held->torque = old.torque;
    }
    return PHYSICS_OK;
}

PhysicsStatus physics_body_set_pose(PhysicsWorld *world, PhysicsBody body, Transform pose) {
    Body *held = world_find_body(world, body);
    PhysicsStatus status = held == NULL ? PHYSICS_STALE_HANDLE : validate_pose(pose);
    if (status != PHYSICS_OK) {
        return status;
    }
    wake_dependants(world, body.index);
    body_place(held, pose);
    enter_broadphase(world, body.index);
    return PHYSICS_OK;
}

// ---- Reading and setting a body's state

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
                                     float limit) {
    if (!physics_body_exists(world, body)) {
        return PHYSICS_STALE_HANDLE;
    }
    return vector_within(vector, limit) ? PHYSICS_OK : PHYSICS_NOT_FINITE;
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
    PhysicsStatus status = validate_change(world, body, velocity, MAX_SPEED);
    if (status == PHYSICS_OK && wakes(world, body)) {
        world_body(world, body.index)->velocity.linear = velocity;
    }
    return status;
}

PhysicsStatus physics_body_set_spin(PhysicsWorld *world, PhysicsBody body, Vec3 spin) {
    PhysicsStatus status = validate_change(world, body, spin, MAX_SPIN);
    if (status == PHYSICS_OK && wakes(world, body)) {
        world_body(world, body.index)->velocity.angular = spin;
    }
    return status;
}

// ---- Forces and impulses

// Wakes the body and hands it over, or gives NULL if the push is refused or does nothing.
static Body *body_to_push(PhysicsWorld *world, PhysicsBody body, Vec3 amount,
                          PhysicsStatus *status) {
    *status = validate_change(world, body, amount, MAX_PUSH);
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
        vector_within(point, MAX_COORDINATE) ? body_to_push(world, body, force, &status) : NULL;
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
        vector_within(point, MAX_COORDINATE) ? body_to_push(world, body, impulse, &status) : NULL;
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
