// Sequential impulses: each row in turn gets the impulse that would satisfy it alone. That upsets
// its neighbours a little, but each pass starts from the last one's answer, and so they converge.
//
// tuned/batch.c does the same arithmetic in the same order. Change both or neither.
#include "physics/laws/friction.h"
#include "physics/solver/constraints/contact.h"

static void push_friction(const ContactConstraint *constraint, int point_count, Ends *ends,
                          Vec3 impulse) {
    row_push(&constraint->tangents[0], ends, impulse.x);
    row_push(&constraint->tangents[1], ends, impulse.y);
    if (point_count > 1) {
        row_push(&constraint->twist, ends, impulse.z);
    }
}

static void warm_start(const ContactConstraint *constraint, int point_count, Ends *ends) {
    for (int i = 0; i < point_count; i++) {
        row_push(&constraint->normals[i], ends, constraint->impulses.normal[i]);
    }
    push_friction(constraint, point_count, ends, constraint->impulses.friction);
}

// j' = j - m (v_n + bias), and never below zero: a contact can push but not pull.
static float normal_impulse(float impulse, float mass, float parting_speed, float bias,
                            Softness softness) {
    float kept = impulse - softness.impulse_scale * impulse;
    return max_float(kept - softness.mass_scale * mass * (parting_speed + bias), 0);
}

static float solve_point(const Solver *solver, const ContactConstraint *constraint, int i,
                         float separation, float parting_speed, Pass pass) {
    float impulse = constraint->impulses.normal[i];
    float mass = constraint->masses[i];
    if (separation > 0) {
        // Relaxing must not brake a body that has yet to arrive: that would rob it of its bounce.
        if (pass == PASS_RELAX && impulse == 0) {
            return 0;
        }
        // It may come on just fast enough to close the gap.
        float closing_speed = separation * (1 / solver->sub_step);
        return normal_impulse(impulse, mass, parting_speed, closing_speed, RIGID);
    }
    Softness softness = pass == PASS_SOLVE ? constraint->softness : RIGID;
    float push_out = max_float(softness.bias_rate * separation, -MOST_PUSH_OUT);
    return normal_impulse(impulse, mass, parting_speed, push_out, softness);
}

// Returns the sum of the points' impulses.
static float solve_normals(const Solver *solver, const SolverContact *contact,
                           ContactConstraint *constraint, Ends *ends, Pass pass) {
    const Motion *travel_a = &solver->travels.items[contact->a];
    const Motion *travel_b = &solver->travels.items[contact->b];
    float sum = 0;
    for (int i = 0; i < contact->patch->point_count; i++) {
        const Row *row = &constraint->normals[i];
        float separation = constraint->separations[i] + row_measure(row, travel_a, travel_b);
        float parting_speed = row_measure(row, &ends->a, &ends->b);
        float impulse = solve_point(solver, constraint, i, separation, parting_speed, pass);
        row_push(row, ends, impulse - constraint->impulses.normal[i]);
        constraint->impulses.normal[i] = impulse;
        sum += impulse;
    }
    return sum;
}

// Sliding and twisting share one limit, so a puck that does both stops doing both at once.
static void solve_friction(ContactConstraint *constraint, int point_count, Ends *ends,
                           float pressing) {
    Vec3 slip = contact_slip(constraint, point_count, &ends->a, &ends->b);
    Vec3 before = constraint->impulses.friction;
    Vec3 after =
        friction_impulse(before, slip, constraint->friction_mass, constraint->friction, pressing);
    push_friction(constraint, point_count, ends, vec3_sub(after, before));
    constraint->impulses.friction = after;
}

void contact_run(Solver *solver, const SolverContact *contact, ContactConstraint *constraint,
                 Pass pass) {
    int point_count = contact->patch->point_count;
    Ends ends = solver_load_ends(solver, contact->a, contact->b);
    if (pass == PASS_WARM_START) {
        warm_start(constraint, point_count, &ends);
    } else {
        float pressing = solve_normals(solver, contact, constraint, &ends, pass);
        solve_friction(constraint, point_count, &ends, pressing);
        if (pass == PASS_RELAX) {
            ContactImpulses *impulses = &constraint->impulses;
            impulses->normal_sum += pressing;
            impulses->tangent_sums[0] += impulses->friction.x;
            impulses->tangent_sums[1] += impulses->friction.y;
        }
    }
    solver_store_ends(solver, contact->a, contact->b, &ends);
}

void contacts_prepare_from(Solver *solver, int first) {
    ARRAY_RESIZE(&solver->constraints, solver->contacts.count - first);
    for (int i = 0; i < solver->constraints.count; i++) {
        contact_prepare(solver, &solver->contacts.items[first + i], &solver->constraints.items[i]);
    }
}

void contacts_run_from(Solver *solver, int first, Pass pass) {
    for (int i = 0; i < solver->constraints.count; i++) {
        contact_run(solver, &solver->contacts.items[first + i], &solver->constraints.items[i],
                    pass);
    }
}

void contacts_record_from(Solver *solver, int first) {
    for (int i = 0; i < solver->constraints.count; i++) {
        contact_record(solver, &solver->constraints.items[i].impulses,
                       solver->contacts.items[first + i].patch);
    }
}

static void begin(Solver *solver) {
    contacts_prepare_from(solver, 0);
}

static void run_pass(Solver *solver, Pass pass) {
    contacts_run_from(solver, 0, pass);
}

static void finish(Solver *solver) {
    contacts_record_from(solver, 0);
}

const ContactPath *contact_reference_path(void) {
    static const ContactPath path = {begin, run_pass, finish};
    return &path;
}
