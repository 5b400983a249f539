#include "physics/solver/impacts/crush.h"

#include "physics/solver/constraints/contact.h"

// Among more contacts than this, only a blow between masses this unequal is followed up.
#define FEW_CONTACTS 128
#define LEAST_MASS_RATIO 8.0F

// Looking through this many contacts costs as much as solving one.
#define LOOKS_A_SOLVE 64

// It is over when a pass hands on less than this share of what the blow did.
#define SPENT_SHARE 0.0005F

enum { MOST_CONTACTS = 16, USUAL_BUDGET = 20000, AMPLE_BUDGET = 160000 };

typedef struct Crush {
    int count;
    SolverContact contacts[MOST_CONTACTS];
    ContactConstraint constraints[MOST_CONTACTS];
} Crush;

// A world with little else to do can afford to stop ten tonnes on one kilogram.
int crush_budget(int pair_count) {
    return pair_count <= MOST_CONTACTS ? AMPLE_BUDGET : USUAL_BUDGET;
}

static bool is_included(const Crush *crush, const SolverContact *contact) {
    for (int i = 0; i < crush->count; i++) {
        if (crush->contacts[i].patch == contact->patch) {
            return true;
        }
    }
    return false;
}

// No time passes in a crush, so a point either touches throughout or takes no part.
static void include(Solver *solver, Crush *crush, const SolverContact *contact) {
    ContactConstraint *constraint = &crush->constraints[crush->count];
    crush->contacts[crush->count] = *contact;
    contact_prepare(solver, &crush->contacts[crush->count], constraint);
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
    crush->count += touches;
}

static void include_contacts_of(Solver *solver, Crush *crush, int slot) {
    solver->crush_budget -= solver->contacts.count / LOOKS_A_SOLVE;
    for (int i = 0; i < solver->contacts.count && crush->count < MOST_CONTACTS; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        if ((contact->a == slot || contact->b == slot) && !is_included(crush, contact) &&
            contact->patch->material.restitution == 0) {
            include(solver, crush, contact);
        }
    }
}

// Outward from the blow, through every body that can be moved.
static void spread(Solver *solver, Crush *crush) {
    for (int i = 0; i < crush->count && crush->count < MOST_CONTACTS; i++) {
        const int slots[] = {crush->contacts[i].a, crush->contacts[i].b};
        for (int k = 0; k < COUNT_OF(slots); k++) {
            if (slots[k] >= solver->first_dynamic_slot) {
                include_contacts_of(solver, crush, slots[k]);
            }
        }
    }
}

static float pressing(const Crush *crush, int which) {
    const float *impulses = crush->constraints[which].impulses.normal;
    return impulses[0] + impulses[1] + impulses[2] + impulses[3];
}

// The struck contact is the first, and goes last, so that it feels what the others have done.
static void run_passes(Solver *solver, Crush *crush, float least_gain) {
    float gain = INFINITY;
    while (gain > least_gain && solver->crush_budget > 0) {
        float before = pressing(crush, 0);
        for (int i = crush->count - 1; i >= 0; i--) {
            contact_run(solver, &crush->contacts[i], &crush->constraints[i], PASS_RELAX);
        }
        gain = pressing(crush, 0) - before;
        solver->crush_budget -= crush->count;
    }
}

static bool is_worth_following(const Solver *solver, const SolverContact *struck) {
    float inverse_a = solver->bodies.items[struck->a].inverse.linear;
    float inverse_b = solver->bodies.items[struck->b].inverse.linear;
    float heavy = min_float(inverse_a, inverse_b);
    bool unequal = heavy > 0 && max_float(inverse_a, inverse_b) >= LEAST_MASS_RATIO * heavy;
    return struck->patch->material.restitution == 0 && solver->crush_budget > 0 &&
           (unequal || solver->contacts.count <= FEW_CONTACTS);
}

void crush_follow_up(Solver *solver, const SolverContact *struck) {
    if (!is_worth_following(solver, struck)) {
        return;
    }
    Crush crush; // Too large to be worth zeroing.
    crush.count = 0;
    include(solver, &crush, struck);
    spread(solver, &crush);
    if (crush.count > 1) {
        run_passes(solver, &crush, SPENT_SHARE * struck->patch->normal_impulse);
        for (int i = 0; i < crush.count; i++) {
            crush.contacts[i].patch->normal_impulse += pressing(&crush, i);
        }
    }
}
