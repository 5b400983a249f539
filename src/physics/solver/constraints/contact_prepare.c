// From a patch to a constraint, and back.
#include "physics/laws/friction.h"
#include "physics/solver/constraints/contact.h"

// The points of a patch are its corners, but the load is spread between them. Over a square, the
// mean distance from the centre is this share of the corners'.
#define TWIST_RADIUS_SHARE 0.541F

// m/s. A slower meeting with no bounce is left to the sub-steps.
#define LEAST_BLOW_SPEED 0.5F

// A grip has broken once its slip is past this speed, and has risen for this many steps in a row.
#define LEAST_SLIP 0.0005F // m/s
#define BREAKAWAY_STEPS 2

// Where friction acts: the middle of the points that touch, or that will touch first.
typedef struct Grip {
    Vec3 arm_a, arm_b;
    float radius; // m, at which it resists a twist
} Grip;

static Grip find_grip(const Patch *patch, float least_separation) {
    if (patch->point_count == 1) {
        return (Grip){patch->points[0].arm_a, patch->points[0].arm_b, 0};
    }
    float weights[MANIFOLD_MOST_POINTS];
    float total = 0;
    Vec3 centre = VEC3_ZERO;
    for (int i = 0; i < patch->point_count; i++) {
        float height = patch->points[i].separation - least_separation;
        weights[i] = clamp_float(2 - 2 * height / CONTACT_SLOP, 0, 1);
        total += weights[i];
        centre = vec3_add_scaled(centre, patch->points[i].arm_a, weights[i]);
    }
    centre = vec3_scale(centre, 1 / total);
    float spread = 0;
    for (int i = 0; i < patch->point_count; i++) {
        spread += weights[i] * vec3_distance(patch->points[i].arm_a, centre);
    }
    Vec3 arm_b = vec3_add(patch->points[0].arm_b, vec3_sub(centre, patch->points[0].arm_a));
    return (Grip){centre, arm_b, TWIST_RADIUS_SHARE * spread / total};
}

// One mass serves all three rows, the lightest that any direction feels. With a mass for each, the
// friction of a sliding body would lean toward the heaviest row instead of opposing the slip.
static float friction_mass(const ContactConstraint *constraint, int point_count) {
    float inverse_masses = constraint->inverse_mass_a + constraint->inverse_mass_b;
    const Row *tangents = constraint->tangents;
    float response = max_float(row_response(&tangents[0], &tangents[0], inverse_masses),
                               row_response(&tangents[1], &tangents[1], inverse_masses)) +
                     fabsf(row_response(&tangents[0], &tangents[1], inverse_masses));
    if (point_count > 1) {
        response = max_float(response, row_response(&constraint->twist, &constraint->twist, 0));
    }
    return 1 / response;
}

static void prepare_friction(const Solver *solver, const SolverContact *contact, Grip grip,
                             ContactConstraint *constraint) {
    const Patch *patch = contact->patch;
    const InverseMass *a = &solver->bodies.items[contact->a].inverse;
    const InverseMass *b = &solver->bodies.items[contact->b].inverse;
    Vec3 first = vec3_perpendicular(patch->normal);
    Vec3 second = vec3_cross(patch->normal, first);
    constraint->tangents[0] = row_along(first, a, grip.arm_a, b, grip.arm_b);
    constraint->tangents[1] = row_along(second, a, grip.arm_a, b, grip.arm_b);
    Vec3 force = {vec3_dot(patch->friction_force, first), vec3_dot(patch->friction_force, second)};
    if (patch->point_count > 1) {
        constraint->twist = row_about(vec3_scale(patch->normal, grip.radius), a, b);
        force.z = patch->twist_force;
    }
    constraint->impulses.friction = vec3_scale(force, solver->sub_step);
    constraint->friction_mass = friction_mass(constraint, patch->point_count);
}

static void prepare_normals(const Solver *solver, const SolverContact *contact,
                            ContactConstraint *constraint) {
    const InverseMass *a = &solver->bodies.items[contact->a].inverse;
    const InverseMass *b = &solver->bodies.items[contact->b].inverse;
    Patch *patch = contact->patch;
    for (int i = 0; i < patch->point_count; i++) {
        const PatchPoint *point = &patch->points[i];
        Row row = row_along(patch->normal, a, point->arm_a, b, point->arm_b);
        constraint->normals[i] = row;
        constraint->masses[i] = 1 / row_response(&row, &row, a->linear + b->linear);
        constraint->separations[i] = point->separation;
        constraint->impulses.normal[i] = point->force * solver->sub_step;
        float parting = row_measure(&row, &solver->velocities.items[contact->a],
                                    &solver->velocities.items[contact->b]);
        patch->approach_speed = max_float(patch->approach_speed, -parting);
    }
}

static void note_slip(const Solver *solver, const SolverContact *contact,
                      const ContactConstraint *constraint) {
    const Motion *a = &solver->velocities.items[contact->a];
    const Motion *b = &solver->velocities.items[contact->b];
    Slip *slip = &contact->patch->slip;
    float speed = vec3_length(contact_slip(constraint, contact->patch->point_count, a, b));
    bool rises = speed > max_float(slip->speed, LEAST_SLIP);
    *slip = (Slip){speed, rises ? min_int(slip->rising_steps + 1, BREAKAWAY_STEPS) : 0};
}

// Steps are too far apart to catch the very moment of rest. So a body that turns round on a slope
// may stick at up to the speed that one step's pull gives it; and one that static friction fails
// to hold is let go, however slowly it is moving.
static float coefficient_of(const Solver *solver, const SolverContact *contact) {
    const Patch *patch = contact->patch;
    if (patch->slip.rising_steps >= BREAKAWAY_STEPS) {
        return patch->material.friction;
    }
    Vec3 pull = vec3_sub(solver->bodies.items[contact->b].acceleration.linear,
                         solver->bodies.items[contact->a].acceleration.linear);
    float regained = vec3_length(vec3_on_plane(pull, patch->normal)) * solver->settings->time_step;
    return friction_coefficient(&patch->material, patch->slip.speed - regained);
}

void contact_prepare(const Solver *solver, SolverContact *contact, ContactConstraint *constraint) {
    const Patch *patch = contact->patch;
    constraint->impulses = (ContactImpulses){0};
    constraint->inverse_mass_a = solver->bodies.items[contact->a].inverse.linear;
    constraint->inverse_mass_b = solver->bodies.items[contact->b].inverse.linear;
    bool on_ground = constraint->inverse_mass_a == 0 || constraint->inverse_mass_b == 0;
    constraint->softness = on_ground ? solver->sturdy : solver->soft;
    float least_separation = patch_deepest_point(patch)->separation;
    prepare_normals(solver, contact, constraint);
    prepare_friction(solver, contact, find_grip(patch, least_separation), constraint);

    PhysicsMaterial material = contact->patch->material;
    constraint->friction = material.friction;
    if (material.static_friction > material.friction) {
        note_slip(solver, contact, constraint);
        constraint->friction = coefficient_of(solver, contact);
    }
    contact->resists_roll = material.rolling_resistance > 0;
    contact->may_strike = material.restitution > 0 || patch->approach_speed > LEAST_BLOW_SPEED;
}

void contact_record(const Solver *solver, const ContactImpulses *impulses, Patch *patch) {
    Vec3 first = vec3_perpendicular(patch->normal);
    Vec3 second = vec3_cross(patch->normal, first);
    for (int i = 0; i < patch->point_count; i++) {
        patch->points[i].force = solver_force_of(solver, impulses->normal[i]);
    }
    patch->friction_force =
        vec3_add_scaled(vec3_scale(first, solver_force_of(solver, impulses->friction.x)), second,
                        solver_force_of(solver, impulses->friction.y));
    patch->twist_force = solver_force_of(solver, impulses->friction.z);
    // Impacts have added theirs already.
    patch->normal_impulse += impulses->normal_sum;
    Vec3 friction = vec3_add_scaled(vec3_scale(first, impulses->tangent_sums[0]), second,
                                    impulses->tangent_sums[1]);
    patch->friction_impulse = vec3_add(patch->friction_impulse, friction);
}
