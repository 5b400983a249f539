#include "physics/body/body.h"

#include "physics/contact/pair.h"
#include "physics/laws/forces.h"

// A float cannot hold a moment of inertia that is a smaller share than this of all three.
#define LEAST_MOMENT_SHARE 1e-6F

// Moments that differ by less than this share count as equal.
#define EVEN_MOMENTS_SHARE 1e-6F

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
           EVEN_MOMENTS_SHARE;
}

static void give_mass(Body *body) {
    ColliderMass spread = collider_mass(body->def.collider);
    Mat3 each_kilogram = {spread.inertia[0], spread.inertia[1], spread.inertia[2]};
    each_kilogram = add_to_diagonal(each_kilogram, LEAST_MOMENT_SHARE * mat3_trace(&each_kilogram));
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

void body_define(Body *body, const PhysicsBodyDef *def) {
    *body = (Body){
        .def = *def,
        .first_joint = body->first_joint,
        .island = NO_INDEX,
        .next_sleeper = NO_INDEX,
    };
    if (def->type != PHYSICS_STATIC) {
        body->velocity = (Motion){def->velocity, def->spin};
    }
    if (def->type == PHYSICS_DYNAMIC) {
        give_mass(body);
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
// Kahan's summation carries what each addition rounds away into the next.
void body_move(Body *body, Vec3 displacement, Quat rotation) {
    Vec3 owed = vec3_add(displacement, body->centre_remainder);
    Vec3 centre = vec3_add(body->centre, owed);
    body->centre_remainder = vec3_sub(owed, vec3_sub(centre, body->centre));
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
    Quat rotation = rotation_advance(body->pose.rotation, body->forecast.angular, time);
    Vec3 centre = vec3_add_scaled(body->centre, body->forecast.linear, time);
    return (Transform){vec3_sub(centre, quat_rotate(rotation, body->def.collider->centre)),
                       rotation};
}

void body_forecast(Body *body, const PhysicsWorldDef *settings) {
    float dt = settings->time_step;
    Motion acceleration = body_acceleration(body, settings->gravity);
    body->forecast.linear = vec3_add_scaled(body->velocity.linear, acceleration.linear, dt / 2);
    body->forecast.angular = vec3_add_scaled(body->velocity.angular, acceleration.angular, dt / 2);
    motion_keep_within_limits(&body->forecast);
    body->last_pose = body->pose;

    const float widest_turn = 2; // rad: no point moves farther than across its circle
    float turn = min_float(vec3_length(body->forecast.angular) * dt, widest_turn);
    Vec3 travel = vec3_scale(body->forecast.linear, dt);
    Aabb ahead = {vec3_add(body->bounds.min, travel), vec3_add(body->bounds.max, travel)};
    body->reach = aabb_grow(aabb_union(body->bounds, ahead),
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
