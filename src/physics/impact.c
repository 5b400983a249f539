// Impacts: restitution and friction, applied at the time of impact to bodies that are closing then.
// That is what makes a ball come back to e^2 h, and one ball leave a Newton's cradle.
#include "physics/contact_solver.h"
#include "physics/forces.h"

enum { MAX_SIMULTANEOUS_IMPACTS = 8 };

typedef struct ImpactContact {
    SolverContact *contact;
    bool touches[MANIFOLD_MAX_POINTS]; // Which of the manifold's points take part.
} ImpactContact;

// Simultaneous impacts that have bodies in common, as when a plank lands on two trestles. Resolved
// in turn, they would send it spinning away from whichever came first.
typedef struct ImpactGroup {
    float time; // s into the substep
    int count;
    ImpactContact members[MAX_SIMULTANEOUS_IMPACTS];
} ImpactGroup;

// ---- Resolving one group of impacts

// The impulses have converged when an iteration changes them by less than this fraction.
#define CONVERGED_FRACTION 1e-5F

enum { MAX_IMPACT_ITERATIONS = 40 };

typedef struct ImpactPoint {
    Vec3 arm_a, arm_b;
    Vec3 velocity_before; // m/s, of b's surface from a's
    float mass;           // kg
    float impulse;        // N s
} ImpactPoint;

typedef struct ImpactConstraint {
    const SolverContact *contact;
    Motion *a, *b;
    VelocityPair before;
    InverseMass inverse_a, inverse_b;
    Vec3 normal;
    PhysicsMaterial material;
    Vec3 lag; // m/s to add to the solver's velocities to get the surfaces' true ones, now
    int point_count;
    ImpactPoint points[MANIFOLD_MAX_POINTS];
    ImpactPoint middle; // Friction acts here. Its `impulse` is the sum of the points'.
    Vec3 friction;      // N s
} ImpactConstraint;

static Vec3 velocity_at(const ImpactConstraint *impact, const ImpactPoint *point) {
    Vec3 of_a = point_velocity(impact->a, point->arm_a);
    Vec3 of_b = point_velocity(impact->b, point->arm_b);
    return vec3_add(vec3_sub(of_b, of_a), impact->lag);
}

// Newton's third law: what b gets, a loses.
static void push_at(ImpactConstraint *impact, const ImpactPoint *point, Vec3 impulse) {
    if (impact->inverse_a.linear > 0) {
        *impact->a = motion_after_impulse(*impact->a, &impact->inverse_a, vec3_negate(impulse),
                                          point->arm_a);
    }
    if (impact->inverse_b.linear > 0) {
        *impact->b = motion_after_impulse(*impact->b, &impact->inverse_b, impulse, point->arm_b);
    }
}

static float mass_at(const ImpactConstraint *impact, const ImpactPoint *point, Vec3 direction) {
    return effective_mass(&impact->inverse_a, point->arm_a, &impact->inverse_b, point->arm_b,
                          direction);
}

static void add_point(ImpactConstraint *impact, const ContactPoint *from) {
    ImpactPoint *point = &impact->points[impact->point_count++];
    *point = (ImpactPoint){from->arm_a, from->arm_b};
    point->velocity_before = velocity_at(impact, point);
    point->mass = mass_at(impact, point, impact->normal);
    float fraction = 1 / (float)impact->point_count;
    impact->middle.arm_a = vec3_lerp(impact->middle.arm_a, point->arm_a, fraction);
    impact->middle.arm_b = vec3_lerp(impact->middle.arm_b, point->arm_b, fraction);
}

static void prepare_friction(ImpactConstraint *impact) {
    Vec3 first = vec3_perpendicular(impact->normal);
    float mass_first = mass_at(impact, &impact->middle, first);
    float mass_second = mass_at(impact, &impact->middle, vec3_cross(impact->normal, first));
    impact->middle.mass = min_float(mass_first, mass_second);
    impact->middle.velocity_before = velocity_at(impact, &impact->middle);
}

// Each point wants the impulse that would bounce it alone, less the help that it has had from the
// others. With one point and no friction, one iteration gives the textbook's answer.
static float bounce_point(ImpactConstraint *impact, ImpactPoint *point) {
    float speed_before = vec3_dot(point->velocity_before, impact->normal);
    float speed_now = vec3_dot(velocity_at(impact, point), impact->normal);
    float alone = bounce_impulse(point->mass, speed_before, impact->material.restitution);
    float gained = point->mass * (speed_now - min_float(speed_before, 0));
    float change = max_float(alone - gained, -point->impulse);
    push_at(impact, point, vec3_scale(impact->normal, change));
    point->impulse += change;
    impact->middle.impulse += change;
    return fabsf(change);
}

static float apply_friction(ImpactConstraint *impact) {
    float slip_before = vec3_length(vec3_on_plane(impact->middle.velocity_before, impact->normal));
    float coefficient = friction_coefficient(&impact->material, slip_before);
    Vec3 slip = vec3_on_plane(velocity_at(impact, &impact->middle), impact->normal);
    Vec3 friction = friction_impulse(impact->friction, slip, impact->middle.mass, coefficient,
                                     max_float(impact->middle.impulse, 0));
    Vec3 change = vec3_sub(friction, impact->friction);
    push_at(impact, &impact->middle, change);
    impact->friction = friction;
    return vec3_length(change);
}

// The first guess is one impulse at the middle, divided equally. For a box that lands flat that is
// the answer, and the iterations have no lopsided start to undo.
static void guess_evenly(ImpactConstraint *impact) {
    float speed = vec3_dot(velocity_at(impact, &impact->middle), impact->normal);
    float mass = mass_at(impact, &impact->middle, impact->normal);
    impact->middle.impulse = bounce_impulse(mass, speed, impact->material.restitution);
    push_at(impact, &impact->middle, vec3_scale(impact->normal, impact->middle.impulse));
    for (int i = 0; i < impact->point_count; i++) {
        impact->points[i].impulse = impact->middle.impulse / (float)impact->point_count;
    }
}

// Returns how much the impulses changed.
static float iterate(Solver *solver, ImpactConstraint *impact) {
    float change = 0;
    for (int i = 0; i < impact->point_count; i++) {
        change += bounce_point(impact, &impact->points[i]);
    }
    change += apply_friction(impact);
    joints_absorb_impact(solver, impact->contact->a, impact->contact->b);
    return change;
}

static void converge(Solver *solver, ImpactConstraint *impacts, int count) {
    if (count == 1 && impacts[0].point_count > 1) {
        guess_evenly(&impacts[0]);
        joints_absorb_impact(solver, impacts[0].contact->a, impacts[0].contact->b);
    }
    bool converged = false;
    for (int iteration = 0; iteration < MAX_IMPACT_ITERATIONS && !converged; iteration++) {
        float change = 0;
        float total = 0;
        for (int i = 0; i < count; i++) {
            change += iterate(solver, &impacts[i]);
            total += impacts[i].middle.impulse;
        }
        converged = change <= CONVERGED_FRACTION * total;
    }
}

// With friction, Newton's law of restitution can make energy (Kane's paradox). A fraction s of the
// impulses adds s J . v + s^2 J . (v' - v) / 2, and this finds the largest that adds none.
static float fraction_that_adds_no_energy(const ImpactConstraint *impacts, int count) {
    float work_before = 0;
    float work_after = 0;
    for (const ImpactConstraint *impact = impacts; impact < impacts + count; impact++) {
        work_before += vec3_dot(impact->friction, impact->middle.velocity_before);
        work_after += vec3_dot(impact->friction, velocity_at(impact, &impact->middle));
        for (int i = 0; i < impact->point_count; i++) {
            const ImpactPoint *point = &impact->points[i];
            work_before += point->impulse * vec3_dot(impact->normal, point->velocity_before);
            work_after += point->impulse * vec3_dot(impact->normal, velocity_at(impact, point));
        }
    }
    bool adds_energy = work_before < 0 && work_before + work_after > 0;
    return adds_energy ? 2 * work_before / (work_before - work_after) : 1;
}

static Motion part_way(const Motion *before, const Motion *after, float fraction) {
    return (Motion){vec3_lerp(before->linear, after->linear, fraction),
                    vec3_lerp(before->angular, after->angular, fraction)};
}

// Impacts have bodies in common, so every velocity is worked out before any is stored.
static void scale_back(Solver *solver, const ImpactConstraint *impacts, int count, float fraction) {
    VelocityPair kept[MAX_SIMULTANEOUS_IMPACTS];
    for (int i = 0; i < count; i++) {
        kept[i] = impacts[i].before;
        kept[i].a = part_way(&impacts[i].before.a, impacts[i].a, fraction);
        kept[i].b = part_way(&impacts[i].before.b, impacts[i].b, fraction);
    }
    for (int i = 0; i < count; i++) {
        solver_store_velocities(solver, impacts[i].contact->a, impacts[i].contact->b, &kept[i]);
    }
}

// Semi-implicit Euler holds the velocity that is true at the middle of the substep. Bouncing that
// one instead of the true one would gain or lose height at random.
static Vec3 lag_at(const Solver *solver, const SolverContact *contact, float time) {
    Vec3 falling = vec3_sub(solver->bodies.items[contact->b].acceleration.linear,
                            solver->bodies.items[contact->a].acceleration.linear);
    return vec3_scale(falling, time - solver->substep / 2);
}

static void prepare(Solver *solver, const ImpactContact *member, float time,
                    ImpactConstraint *impact) {
    const SolverContact *contact = member->contact;
    const ContactManifold *manifold = contact->manifold;
    *impact = (ImpactConstraint){
        .contact = contact,
        .a = &solver->velocities.items[contact->a],
        .b = &solver->velocities.items[contact->b],
        .before = solver_load_velocities(solver, contact->a, contact->b),
        .inverse_a = solver_present_inverse(solver, contact->a),
        .inverse_b = solver_present_inverse(solver, contact->b),
        .normal = manifold->normal,
        .material = manifold->material,
        .lag = vec3_add(lag_at(solver, contact, time), manifold->belt_velocity),
    };
    for (int i = 0; i < manifold->point_count; i++) {
        if (member->touches[i]) {
            add_point(impact, &manifold->points[i]);
        }
    }
    prepare_friction(impact);
}

static void record(const ImpactConstraint *impact, float fraction) {
    ContactManifold *manifold = impact->contact->manifold;
    manifold->normal_impulse += fraction * impact->middle.impulse;
    manifold->friction_impulse =
        vec3_add_scaled(manifold->friction_impulse, impact->friction, fraction);
    float approach_speed = -vec3_dot(impact->middle.velocity_before, impact->normal);
    manifold->approach_speed = max_float(manifold->approach_speed, approach_speed);
}

// Changes the velocities of the group's bodies, and returns the sum of the impulses.
static float resolve_impacts(Solver *solver, const ImpactGroup *group) {
    ImpactConstraint impacts[MAX_SIMULTANEOUS_IMPACTS];
    int count = group->count;
    for (int i = 0; i < count; i++) {
        prepare(solver, &group->members[i], group->time, &impacts[i]);
    }
    converge(solver, impacts, count);
    float fraction = fraction_that_adds_no_energy(impacts, count);
    if (fraction < 1) {
        scale_back(solver, impacts, count, fraction);
    }
    float total = 0;
    for (int i = 0; i < count; i++) {
        record(&impacts[i], fraction);
        total += impacts[i].middle.impulse;
    }
    return total;
}

// ---- Finding the impacts of a substep

// m/s. A slower touch does not bounce. Between bodies that are pressed together it is only the
// solver's own error, which is far larger than rounding.
#define MIN_BOUNCE_SPEED 1e-5F
#define MIN_PRESSED_BOUNCE_SPEED 0.02F

// Nor does one whose flight would last only a few steps.
#define MIN_FLIGHT_STEPS 2.0F

enum {
    FREE_IMPACT_ROUNDS = 24, // One impact may cause another, in the next round.
    ROUND_COST = 200,        // Passes over a contact that take as long as a round's impacts.
    FEW_CANDIDATES = 256,    // Among more, it takes too long to look for simultaneous impacts.
};

typedef struct Approach {
    float gaps[MANIFOLD_MAX_POINTS];           // m
    float parting_speeds[MANIFOLD_MAX_POINTS]; // m/s
    float time;                                // s until the first of them closes
    float speed;                               // m/s at which it does
} Approach;

static float along_normal(const ContactManifold *manifold, int point, const Motion *a,
                          const Motion *b) {
    return vec3_dot(contact_relative_motion(&manifold->points[point], a, b), manifold->normal);
}

static float min_bounce_speed(const Solver *solver, const SolverContact *contact) {
    Vec3 normal = contact->manifold->normal;
    float falling_a = vec3_dot(solver->bodies.items[contact->a].acceleration.linear, normal);
    float falling_b = vec3_dot(solver->bodies.items[contact->b].acceleration.linear, normal);
    float falling = max_float(fabsf(falling_a), fabsf(falling_b));
    float least =
        manifold_load(contact->manifold) > 0 ? MIN_PRESSED_BOUNCE_SPEED : MIN_BOUNCE_SPEED;
    return least + MIN_FLIGHT_STEPS * solver->settings->time_step * falling;
}

static Approach find_approach(const Solver *solver, const SolverContact *contact) {
    const ContactManifold *manifold = contact->manifold;
    const Motion *velocities = solver->velocities.items;
    const Motion *travels = solver->travels.items;
    float min_speed = min_bounce_speed(solver, contact);
    Approach approach = {.time = INFINITY};
    for (int i = 0; i < manifold->point_count; i++) {
        float speed = along_normal(manifold, i, &velocities[contact->a], &velocities[contact->b]);
        approach.parting_speeds[i] = speed;
        approach.gaps[i] = manifold->points[i].separation +
                           along_normal(manifold, i, &travels[contact->a], &travels[contact->b]);
        if (speed < -min_speed && time_to_impact(approach.gaps[i], speed) < approach.time) {
            approach.time = time_to_impact(approach.gaps[i], speed);
            approach.speed = -speed;
        }
    }
    return approach;
}

static void add_member(ImpactGroup *group, SolverContact *contact, const Approach *approach) {
    ImpactContact *member = &group->members[group->count++];
    member->contact = contact;
    for (int i = 0; i < contact->manifold->point_count; i++) {
        float gap = approach->gaps[i] + approach->parting_speeds[i] * approach->time;
        member->touches[i] = gap <= CLOSED_GAP;
    }
}

// Whether any of the group's first `count` impacts moves the body in a slot.
static bool moves(const Solver *solver, const ImpactGroup *group, int count, int slot) {
    for (int i = 0; i < count && slot >= solver->first_dynamic_slot; i++) {
        if (group->members[i].contact->a == slot || group->members[i].contact->b == slot) {
            return true;
        }
    }
    return false;
}

static void add_simultaneous_impacts(Solver *solver, ImpactGroup *group) {
    for (int i = 0; i < solver->impact_candidates.count && group->count < MAX_SIMULTANEOUS_IMPACTS;
         i++) {
        SolverContact *other = &solver->contacts.items[solver->impact_candidates.items[i]];
        if (other->may_impact && other != group->members[0].contact &&
            (moves(solver, group, group->count, other->a) ||
             moves(solver, group, group->count, other->b))) {
            Approach approach = find_approach(solver, other);
            if (approach.speed > 0 &&
                fabsf(approach.time - group->time) * approach.speed <= CLOSED_GAP) {
                add_member(group, other, &approach);
            }
        }
    }
}

// Moves each of the group's bodies, once.
static void coast(Solver *solver, const ImpactGroup *group, float time) {
    for (int i = 0; i < group->count; i++) {
        const int slots[] = {group->members[i].contact->a, group->members[i].contact->b};
        for (int k = 0; k < COUNT_OF(slots); k++) {
            if (slots[k] >= solver->first_dynamic_slot && !moves(solver, group, i, slots[k])) {
                motion_coast(solver, slots[k], time);
            }
        }
    }
}

// False if the contact does not close in this substep.
static bool gather_group(Solver *solver, SolverContact *contact, ImpactGroup *group) {
    Approach approach = find_approach(solver, contact);
    if (approach.time > solver->substep) {
        return false;
    }
    *group = (ImpactGroup){approach.time};
    add_member(group, contact, &approach);
    if (solver->impact_candidates.count <= FEW_CANDIDATES) {
        add_simultaneous_impacts(solver, group);
    }
    return true;
}

static void note_impact(Solver *solver, int slot, int round, bool bounces) {
    if (solver->bodies.items[slot].inverse.linear > 0) {
        solver->bodies.items[slot].has_bounced |= bounces;
        solver->last_impact_round.items[slot] = round;
    }
}

// On to the time of impact, and then back along the new velocities: the substep that follows
// moves the bodies at those throughout, and so ends in the right place.
static void run_group(Solver *solver, const ImpactGroup *group, int round) {
    coast(solver, group, group->time);
    float impulse = resolve_impacts(solver, group);
    landing_follow_up(solver, group->members[0].contact, impulse);
    coast(solver, group, -group->time);
    for (int i = 0; i < group->count; i++) {
        SolverContact *contact = group->members[i].contact;
        // Bodies that do not bounce stay together, and the substeps take over. But a landing that
        // is followed up may have other corners yet to come.
        bool bounces = contact->manifold->material.restitution > 0;
        contact->may_impact = bounces || landing_is_followed(solver, contact);
        note_impact(solver, contact->a, round, bounces);
        note_impact(solver, contact->b, round, bounces);
    }
}

// Only a body that had an impact in this round or the last can have a new one.
static bool run_round(Solver *solver, int round) {
    const int *last_impact_round = solver->last_impact_round.items;
    bool found_any = false;
    for (int i = 0; i < solver->impact_candidates.count; i++) {
        SolverContact *contact = &solver->contacts.items[solver->impact_candidates.items[i]];
        bool disturbed =
            max_int(last_impact_round[contact->a], last_impact_round[contact->b]) >= round - 1;
        ImpactGroup group;
        if (contact->may_impact && disturbed && gather_group(solver, contact, &group)) {
            run_group(solver, &group, round);
            found_any = true;
        }
    }
    return found_any;
}

void impacts_run(Solver *solver) {
    if (solver->impact_candidates.count == 0) {
        return;
    }
    ARRAY_RESIZE(&solver->last_impact_round, solver->bodies.count);
    memset(solver->last_impact_round.items, 0, (size_t)solver->bodies.count * sizeof(int));
    // A long cradle, or a ball that rattles under a weight, pays for more from the saved budget.
    for (int round = 1; run_round(solver, round); round++) {
        if (round >= FREE_IMPACT_ROUNDS) {
            if (*solver->landing_budget <= 0) {
                return;
            }
            *solver->landing_budget -= ROUND_COST + solver->impact_candidates.count;
        }
    }
}
