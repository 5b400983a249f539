#include "physics/world/validate.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "physics/body/body.h"

#define MOST_COEFFICIENT 1e6F
#define MOST_GRAVITY 1e6F     // m/s^2
#define LEAST_MASS 1e-9F      // kg
#define MOST_MASS 1e15F       // kg
#define LEAST_TIME_STEP 1e-5F // s
#define MOST_TIME_STEP 1.0F   // s
#define LEAST_DIRECTION 1e-6F // The length of a quaternion or an axis.

const char *physics_status_text(PhysicsStatus status) {
    static const char *const texts[] = {
        [PHYSICS_OK] = "no error",
        [PHYSICS_STALE_HANDLE] = "the body or joint does not exist",
        [PHYSICS_NOT_FINITE] = "a number is not finite, or is absurdly large",
        [PHYSICS_NO_COLLIDER] = "the body has no shape",
        [PHYSICS_BAD_MASS] = "the mass must be above zero (at least 1e-9 kg)",
        [PHYSICS_BAD_MATERIAL] = "no coefficient may be negative, nor restitution above 1",
        [PHYSICS_BAD_ROTATION] = "the rotation has no length",
        [PHYSICS_MESH_NOT_DYNAMIC] = "a triangle mesh cannot be dynamic",
        [PHYSICS_BAD_JOINT] = "a joint needs two bodies, an axis and no negative figure",
        [PHYSICS_BAD_SETTING] = "a setting is out of range",
    };
    return (unsigned)status < (unsigned)COUNT_OF(texts) ? texts[status] : "unknown status";
}

// Every comparison with NaN is false, so NaN is never within.
static bool within(float value, float most) {
    return fabsf(value) <= most;
}

PhysicsStatus validate_world(const PhysicsWorldDef *def) {
    if (!vector_within(def->gravity, MOST_GRAVITY) || !isfinite(def->time_step)) {
        return PHYSICS_NOT_FINITE;
    }
    bool step_fits = def->time_step >= LEAST_TIME_STEP && def->time_step <= MOST_TIME_STEP;
    bool threads_fit = def->threads >= 1 && def->threads <= MAX_POOL_THREADS;
    bool bounds_hold_a_point = aabb_contains(def->bounds, def->bounds.min);
    bool known = def->broadphase == PHYSICS_HASH || def->broadphase == PHYSICS_BRUTE_FORCE;
    return step_fits && threads_fit && bounds_hold_a_point && known ? PHYSICS_OK
                                                                    : PHYSICS_BAD_SETTING;
}

PhysicsStatus validate_pose(Transform pose) {
    float length = sqrtf(quat_dot(pose.rotation, pose.rotation));
    if (!vector_within(pose.position, MOST_COORDINATE) || !isfinite(length)) {
        return PHYSICS_NOT_FINITE;
    }
    return length < LEAST_DIRECTION ? PHYSICS_BAD_ROTATION : PHYSICS_OK;
}

static PhysicsStatus validate_coefficients(const PhysicsBodyDef *def) {
    const float coefficients[] = {
        def->material.friction,
        def->material.static_friction,
        def->material.restitution,
        def->material.rolling_resistance,
        def->drag,
        def->linear_damping,
        def->angular_damping,
    };
    for (int i = 0; i < COUNT_OF(coefficients); i++) {
        if (!within(coefficients[i], MOST_COEFFICIENT)) {
            return PHYSICS_NOT_FINITE;
        }
        if (coefficients[i] < 0) {
            return PHYSICS_BAD_MATERIAL;
        }
    }
    return def->material.restitution > 1 ? PHYSICS_BAD_MATERIAL : PHYSICS_OK;
}

static PhysicsStatus validate_substance(const PhysicsBodyDef *def) {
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
    if (!within(def->mass, MOST_MASS)) {
        return PHYSICS_NOT_FINITE;
    }
    return def->mass < LEAST_MASS ? PHYSICS_BAD_MASS : PHYSICS_OK;
}

PhysicsStatus validate_body(const PhysicsBodyDef *def) {
    if (!vector_within(def->velocity, MOST_SPEED) || !vector_within(def->spin, MOST_SPIN) ||
        !within(def->gravity_scale, MOST_COEFFICIENT)) {
        return PHYSICS_NOT_FINITE;
    }
    PhysicsStatus status = validate_substance(def);
    if (status == PHYSICS_OK) {
        status = validate_pose(def->pose);
    }
    return status == PHYSICS_OK ? validate_coefficients(def) : status;
}

PhysicsStatus validate_joint(const PhysicsJointDef *def) {
    if ((unsigned)def->type > PHYSICS_HINGE) {
        return PHYSICS_BAD_SETTING;
    }
    if (!vector_within(def->anchor_a, MOST_COORDINATE) ||
        !vector_within(def->anchor_b, MOST_COORDINATE) ||
        !vector_within(def->axis, MOST_COORDINATE) || !within(def->length, MOST_COORDINATE) ||
        !within(def->stiffness, MOST_PUSH) || !within(def->damping, MOST_PUSH)) {
        return PHYSICS_NOT_FINITE;
    }
    bool one_body = handle_equal(def->body_a, def->body_b);
    bool no_axis = def->type == PHYSICS_HINGE && vec3_length(def->axis) < LEAST_DIRECTION;
    bool negative = def->stiffness < 0 || def->damping < 0;
    return one_body || no_axis || negative ? PHYSICS_BAD_JOINT : PHYSICS_OK;
}
