#include "physics/solver/impacts/blow.h"

#include "physics/laws/friction.h"
#include "physics/solver/constraints/joints.h"

// The impulses have settled when a round changes them by less than this share.
#define SETTLED_SHARE 1e-5F

enum { MOST_ROUNDS = 40 };

typedef struct BlowPoint {
    Vec3 arm_a, arm_b;
    Vec3 velocity_before; // m/s, of b's surface from a's
    float mass;           // kg
    float impulse;        // N s
} BlowPoint;

typedef struct Blow {
    const SolverContact *contact;
    Motion *a, *b;
    Ends before;
    InverseMass inverse_a, inverse_b;
    Vec3 normal;
    PhysicsMaterial material;
    Vec3 lag; // m/s to add to the solver's velocities to get the true ones, at this moment
    int point_count;
    BlowPoint points[MANIFOLD_MOST_POINTS];
    BlowPoint middle; // Friction acts here. Its `impulse` is the sum of the points'.
    Vec3 friction;    // N s
} Blow;

static Vec3 velocity_at(const Blow *blow, const BlowPoint *point) {
    Vec3 of_a = point_velocity(blow->a, point->arm_a);
    Vec3 of_b = point_velocity(blow->b, point->arm_b);
    return vec3_add(vec3_sub(of_b, of_a), blow->lag);
}

// Newton's third law: what b gets, a loses.
static void push_at(Blow *blow, const BlowPoint *point, Vec3 impulse) {
    if (blow->inverse_a.linear > 0) {
        *blow->a =
            motion_after_impulse(*blow->a, &blow->inverse_a, vec3_negate(impulse), point->arm_a);
    }
    if (blow->inverse_b.linear > 0) {
        *blow->b = motion_after_impulse(*blow->b, &blow->inverse_b, impulse, point->arm_b);
    }
}

static float mass_at(const Blow *blow, const BlowPoint *point, Vec3 direction) {
    return effective_mass(&blow->inverse_a, point->arm_a, &blow->inverse_b, point->arm_b,
                          direction);
}

static void add_point(Blow *blow, const PatchPoint *from) {
    BlowPoint *point = &blow->points[blow->point_count++];
    *point = (BlowPoint){from->arm_a, from->arm_b};
    point->velocity_before = velocity_at(blow, point);
    point->mass = mass_at(blow, point, blow->normal);
    float share = 1 / (float)blow->point_count;
    blow->middle.arm_a = vec3_lerp(blow->middle.arm_a, point->arm_a, share);
    blow->middle.arm_b = vec3_lerp(blow->middle.arm_b, point->arm_b, share);
}

static void prepare_friction(Blow *blow) {
    Vec3 first = vec3_perpendicular(blow->normal);
    float mass_first = mass_at(blow, &blow->middle, first);
    float mass_second = mass_at(blow, &blow->middle, vec3_cross(blow->normal, first));
    blow->middle.mass = min_float(mass_first, mass_second);
    blow->middle.velocity_before = velocity_at(blow, &blow->middle);
}

// Each point wants the impulse that would bounce it alone, less the help that it has had from the
// others. With one point and no friction, the first round gives the textbook's answer.
static float bounce_point(Blow *blow, BlowPoint *point) {
    float speed_before = vec3_dot(point->velocity_before, blow->normal);
    float speed_now = vec3_dot(velocity_at(blow, point), blow->normal);
    float alone = bounce_impulse(point->mass, speed_before, blow->material.restitution);
    float gained = point->mass * (speed_now - min_float(speed_before, 0));
    float change = max_float(alone - gained, -point->impulse);
    push_at(blow, point, vec3_scale(blow->normal, change));
    point->impulse += change;
    blow->middle.impulse += change;
    return fabsf(change);
}

static float rub(Blow *blow) {
    float slip_before = vec3_length(vec3_on_plane(blow->middle.velocity_before, blow->normal));
    float coefficient = friction_coefficient(&blow->material, slip_before);
    Vec3 slip = vec3_on_plane(velocity_at(blow, &blow->middle), blow->normal);
    Vec3 friction = friction_impulse(blow->friction, slip, blow->middle.mass, coefficient,
                                     max_float(blow->middle.impulse, 0));
    Vec3 change = vec3_sub(friction, blow->friction);
    push_at(blow, &blow->middle, change);
    blow->friction = friction;
    return vec3_length(change);
}

// The first guess is one impulse at the middle, shared equally. For a box that lands flat that is
// the answer, and the rounds have no lopsided start to undo.
static void guess_evenly(Blow *blow) {
    float speed = vec3_dot(velocity_at(blow, &blow->middle), blow->normal);
    float mass = mass_at(blow, &blow->middle, blow->normal);
    blow->middle.impulse = bounce_impulse(mass, speed, blow->material.restitution);
    push_at(blow, &blow->middle, vec3_scale(blow->normal, blow->middle.impulse));
    for (int i = 0; i < blow->point_count; i++) {
        blow->points[i].impulse = blow->middle.impulse / (float)blow->point_count;
    }
}

// Returns how much the impulses changed.
static float improve(Solver *solver, Blow *blow) {
    float change = 0;
    for (int i = 0; i < blow->point_count; i++) {
        change += bounce_point(blow, &blow->points[i]);
    }
    change += rub(blow);
    joints_absorb_blow(solver, blow->contact->a, blow->contact->b);
    return change;
}

static void settle(Solver *solver, Blow *blows, int count) {
    if (count == 1 && blows[0].point_count > 1) {
        guess_evenly(&blows[0]);
        joints_absorb_blow(solver, blows[0].contact->a, blows[0].contact->b);
    }
    bool settled = false;
    for (int round = 0; round < MOST_ROUNDS && !settled; round++) {
        float change = 0;
        float total = 0;
        for (int i = 0; i < count; i++) {
            change += improve(solver, &blows[i]);
            total += blows[i].middle.impulse;
        }
        settled = change <= SETTLED_SHARE * total;
    }
}

// With friction, Newton's law of restitution can make energy (Kane's paradox). A share s of the
// impulses adds s J . v + s^2 J . (v' - v) / 2, and this finds the largest that adds none.
static float share_that_adds_no_energy(const Blow *blows, int count) {
    float work_before = 0;
    float work_after = 0;
    for (const Blow *blow = blows; blow < blows + count; blow++) {
        work_before += vec3_dot(blow->friction, blow->middle.velocity_before);
        work_after += vec3_dot(blow->friction, velocity_at(blow, &blow->middle));
        for (int i = 0; i < blow->point_count; i++) {
            const BlowPoint *point = &blow->points[i];
            work_before += point->impulse * vec3_dot(blow->normal, point->velocity_before);
            work_after += point->impulse * vec3_dot(blow->normal, velocity_at(blow, point));
        }
    }
    bool adds_energy = work_before < 0 && work_before + work_after > 0;
    return adds_energy ? 2 * work_before / (work_before - work_after) : 1;
}

static Motion part_way(const Motion *before, const Motion *after, float share) {
    return (Motion){vec3_lerp(before->linear, after->linear, share),
                    vec3_lerp(before->angular, after->angular, share)};
}

// Blows share bodies, so every velocity is worked out before any is stored.
static void keep_share(Solver *solver, const Blow *blows, int count, float share) {
    Ends kept[VOLLEY_MOST_STRIKES];
    for (int i = 0; i < count; i++) {
        kept[i] = blows[i].before;
        kept[i].a = part_way(&blows[i].before.a, blows[i].a, share);
        kept[i].b = part_way(&blows[i].before.b, blows[i].b, share);
    }
    for (int i = 0; i < count; i++) {
        solver_store_ends(solver, blows[i].contact->a, blows[i].contact->b, &kept[i]);
    }
}

// Semi-implicit Euler holds the velocity that is true at the middle of the sub-step. Bouncing that
// one instead of the true one would gain or lose height at random.
static Vec3 lag_at(const Solver *solver, const SolverContact *contact, float time) {
    Vec3 falling = vec3_sub(solver->bodies.items[contact->b].acceleration.linear,
                            solver->bodies.items[contact->a].acceleration.linear);
    return vec3_scale(falling, time - solver->sub_step / 2);
}

static void prepare(Solver *solver, const Strike *strike, float time, Blow *blow) {
    const SolverContact *contact = strike->contact;
    const Patch *patch = contact->patch;
    *blow = (Blow){
        .contact = contact,
        .a = &solver->velocities.items[contact->a],
        .b = &solver->velocities.items[contact->b],
        .before = solver_load_ends(solver, contact->a, contact->b),
        .inverse_a = solver_present_inverse(solver, contact->a),
        .inverse_b = solver_present_inverse(solver, contact->b),
        .normal = patch->normal,
        .material = patch->material,
        .lag = lag_at(solver, contact, time),
    };
    for (int i = 0; i < patch->point_count; i++) {
        if (strike->touches[i]) {
            add_point(blow, &patch->points[i]);
        }
    }
    prepare_friction(blow);
}

static void record(const Blow *blow, float share) {
    Patch *patch = blow->contact->patch;
    patch->normal_impulse += share * blow->middle.impulse;
    patch->friction_impulse = vec3_add_scaled(patch->friction_impulse, blow->friction, share);
    float approach_speed = -vec3_dot(blow->middle.velocity_before, blow->normal);
    patch->approach_speed = max_float(patch->approach_speed, approach_speed);
}

void blows_deal(Solver *solver, const Volley *volley) {
    Blow blows[VOLLEY_MOST_STRIKES];
    int count = volley->count;
    for (int i = 0; i < count; i++) {
        prepare(solver, &volley->strikes[i], volley->time, &blows[i]);
    }
    settle(solver, blows, count);
    float share = share_that_adds_no_energy(blows, count);
    if (share < 1) {
        keep_share(solver, blows, count, share);
    }
    for (int i = 0; i < count; i++) {
        record(&blows[i], share);
    }
}
