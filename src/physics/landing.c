// Extra iterations after an inelastic landing.
//
// A body lands, with no bounce, on others that have nowhere to go. Each pass of the solver hands on
// only the lower body's part of the momentum, so a heavy upper one would sink in and spring back.
// So the contacts round the impact are solved to convergence, there and then.
#include "physics/contact_solver.h"

// ---- The contacts that take part

enum { MAX_LANDING_CONTACTS = 1024 };

// Looking through this many contacts costs as much as solving one.
enum { SCANS_PER_SOLVE = 64 };

// No time passes in these iterations, so a point either touches throughout or takes no part.
static bool include(Solver *solver, const SolverContact *contact) {
    LandingContact member = {*contact};
    ContactConstraint *constraint = &member.constraint;
    contact_prepare(solver, &member.contact, constraint);
    constraint->impulses = (ContactImpulses){0};
    bool touches = false;
    for (int i = 0; i < contact->point_count; i++) {
        float moved = row_measure(&constraint->normals[i], &solver->travels.items[contact->a],
                                  &solver->travels.items[contact->b]);
        if (constraint->separations[i] + moved <= CLOSED_GAP) {
            constraint->separations[i] = -moved;
            touches = true;
        }
    }
    if (touches) {
        ARRAY_PUSH(&solver->landing, member);
    }
    return touches;
}

enum { UNREACHED = INT32_MAX };

static void reach_bodies_of(Solver *solver, const SolverContact *contact, int ring) {
    const int slots[] = {contact->a, contact->b};
    for (int k = 0; k < COUNT_OF(slots); k++) {
        if (slots[k] >= solver->first_dynamic_slot) {
            solver->rings.items[slots[k]] = min_int(solver->rings.items[slots[k]], ring);
        }
    }
}

// A breadth-first search outward from the impact, through every body that can be moved.
static void gather_landing(Solver *solver, const SolverContact *first, int max_count) {
    solver->landing.count = 0;
    if (!include(solver, first)) {
        return;
    }
    ARRAY_RESIZE(&solver->rings, solver->bodies.count);
    int *rings = solver->rings.items;
    for (int slot = 0; slot < solver->rings.count; slot++) {
        rings[slot] = UNREACHED;
    }
    reach_bodies_of(solver, first, 0);
    for (int ring = 0, before = 0; solver->landing.count > before; ring++) {
        before = solver->landing.count;
        for (int i = 0; i < solver->contacts.count && solver->landing.count < max_count; i++) {
            const SolverContact *contact = &solver->contacts.items[i];
            if (min_int(rings[contact->a], rings[contact->b]) == ring &&
                contact->manifold != first->manifold &&
                contact->manifold->material.restitution == 0 && include(solver, contact)) {
                reach_bodies_of(solver, contact, ring + 1);
            }
        }
        *solver->landing_budget -= solver->contacts.count / SCANS_PER_SOLVE;
    }
    *solver->landing_budget -= solver->landing.count;
}

// ---- Solving them
// Gauss-Seidel alone takes passes in proportion to the ratio of the masses. Carrying on in the
// direction of the passes before makes that its square root. Silcowitz-Hansen, Niebe and Erleben,
// "A Nonsmooth Nonlinear Conjugate Gradient Method for Interactive Contact Force Problems", 2010.

// a + b t
static ContactImpulses impulses_add_scaled(ContactImpulses a, const ContactImpulses *b, float t) {
    for (int i = 0; i < MANIFOLD_MAX_POINTS; i++) {
        a.normal[i] += b->normal[i] * t;
    }
    a.friction = vec3_add_scaled(a.friction, b->friction, t);
    return a;
}

// One pass of Gauss-Seidel, toward the impact. Returns the sum of the squares of its changes.
static float sweep(Solver *solver) {
    float sum = 0;
    for (int i = solver->landing.count - 1; i >= 0; i--) {
        LandingContact *member = &solver->landing.items[i];
        ContactImpulses before = member->constraint.impulses;
        contact_run(solver, &member->contact, &member->constraint, PASS_RELAX);
        member->change = impulses_add_scaled(member->constraint.impulses, &before, -1);
        sum += vec3_length_squared(member->change.friction);
        for (int k = 0; k < MANIFOLD_MAX_POINTS; k++) {
            sum += square(member->change.normal[k]);
        }
    }
    *solver->landing_budget -= solver->landing.count;
    return sum;
}

// j' = j + beta p, and p' = beta p + the last pass's change.
static void carry_on(Solver *solver, float beta) {
    for (int i = 0; i < solver->landing.count; i++) {
        LandingContact *member = &solver->landing.items[i];
        ContactImpulses more = impulses_add_scaled((ContactImpulses){0}, &member->direction, beta);
        contact_apply_impulses(solver, &member->contact, &member->constraint, &more);
        member->constraint.impulses = impulses_add_scaled(member->constraint.impulses, &more, 1);
        member->direction = impulses_add_scaled(more, &member->change, 1);
    }
}

static void converge(Solver *solver, float tolerance, int max_sweeps) {
    float last_change = 0;
    float change = sweep(solver);
    for (int i = 1; i < max_sweeps && change > square(tolerance) && *solver->landing_budget > 0;
         i++) {
        carry_on(solver, change < last_change ? change / last_change : 0);
        last_change = change;
        change = sweep(solver);
    }
}

// ---- Which impacts are followed up

// Every impact is followed a short way, unless it is one of many in a large scene. A body that is
// this much heavier than the one that it hits is followed as far as it takes, among any number.
enum { FEW_CONTACTS = 128, FEW_IMPACTS = 8, NEARBY_CONTACTS = 16, NEARBY_SWEEPS = 64 };
#define MIN_MASS_RATIO 4.0F

// It is over when a pass hands on less than this fraction of what the impact did.
#define SPENT_FRACTION 0.0005F

// The budget is in passes over one contact. It is saved up, so that a rare landing can have all
// that it needs, while an avalanche costs each step only a little.
enum { BUDGET_PER_STEP = 4000, MAX_BUDGET = 1000000 };

void landing_begin_step(Solver *solver, WorldState *state) {
    state->landing_budget = state->has_stepped
                                ? min_int(state->landing_budget + BUDGET_PER_STEP, MAX_BUDGET)
                                : MAX_BUDGET;
    solver->landing_budget = &state->landing_budget;
}

// m/s, of its fastest point at the start of the step.
static float fastest_speed(const Body *body) {
    return vec3_length(body->velocity.linear) +
           vec3_length(body->velocity.angular) * body_swing_radius(body);
}

// Whether a body is running into a much lighter one.
static bool is_heavy(const Solver *solver, const SolverContact *contact) {
    const SolverBody *a = &solver->bodies.items[contact->a];
    const SolverBody *b = &solver->bodies.items[contact->b];
    const SolverBody *heavy = a->inverse.linear < b->inverse.linear ? a : b;
    const SolverBody *light = heavy == a ? b : a;
    if (heavy->inverse.linear == 0 ||
        light->inverse.linear < MIN_MASS_RATIO * heavy->inverse.linear) {
        return false;
    }
    // A pebble that falls on a boulder is stopped by the impact itself.
    return fastest_speed(heavy->body) > fastest_speed(light->body) / MIN_MASS_RATIO;
}

bool landing_is_followed(const Solver *solver, const SolverContact *contact) {
    return contact->manifold->material.restitution == 0 && *solver->landing_budget > 0 &&
           (solver->contacts.count <= FEW_CONTACTS ||
            solver->impact_candidates.count <= FEW_IMPACTS || is_heavy(solver, contact));
}

void landing_follow_up(Solver *solver, const SolverContact *first, float impulse) {
    if (!landing_is_followed(solver, first)) {
        return;
    }
    bool goes_far = is_heavy(solver, first);
    gather_landing(solver, first, goes_far ? MAX_LANDING_CONTACTS : NEARBY_CONTACTS);
    if (solver->landing.count > 1) {
        converge(solver, SPENT_FRACTION * impulse, goes_far ? MAX_BUDGET : NEARBY_SWEEPS);
        for (int i = 0; i < solver->landing.count; i++) {
            const LandingContact *member = &solver->landing.items[i];
            for (int k = 0; k < MANIFOLD_MAX_POINTS; k++) {
                member->contact.manifold->normal_impulse += member->constraint.impulses.normal[k];
            }
        }
    }
}
