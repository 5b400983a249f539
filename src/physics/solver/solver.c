#include "physics/solver/solver.h"

#include "physics/body/islands.h"
#include "physics/solver/colouring.h"
#include "physics/solver/constraints/contact.h"
#include "physics/solver/constraints/joints.h"
#include "physics/solver/constraints/rolling.h"
#include "physics/solver/impacts/crush.h"
#include "physics/solver/impacts/impacts.h"
#include "physics/solver/levels.h"
#include "physics/solver/motion.h"
#include "physics/solver/tuned/contact_path.h"

// A contact gives like a heavily damped spring that takes eight sub-steps to swing. One with the
// ground has only one body to unsettle, and can be twice as quick.
#define CONTACT_PHASE (PI / 4) // rad a sub-step
#define CONTACT_DAMPING_RATIO 10.0F

Solver *solver_create(void) {
    Solver *solver = NEW(Solver, 1);
    ARRAY_RESERVE(&solver->indices, STARTING_ROOM);
    ARRAY_RESERVE(&solver->bodies, STARTING_ROOM);
    ARRAY_RESERVE(&solver->velocities, STARTING_ROOM);
    ARRAY_RESERVE(&solver->travels, STARTING_ROOM);
    ARRAY_RESERVE(&solver->colours_taken, STARTING_ROOM);
    ARRAY_RESERVE(&solver->struck_at, STARTING_ROOM);
    ARRAY_RESERVE(&solver->unsorted, STARTING_ROOM);
    ARRAY_RESERVE(&solver->contacts, STARTING_ROOM);
    ARRAY_RESERVE(&solver->constraints, STARTING_ROOM);
    ARRAY_RESERVE(&solver->strikers, STARTING_ROOM);
    ARRAY_RESERVE(&solver->rollers, STARTING_ROOM);
    ARRAY_RESERVE(&solver->batches, STARTING_ROOM * (int)sizeof(ContactConstraint));
    return solver;
}

void solver_destroy(Solver *solver) {
    ARRAY_FREE(&solver->slots);
    ARRAY_FREE(&solver->indices);
    ARRAY_FREE(&solver->bodies);
    ARRAY_FREE(&solver->velocities);
    ARRAY_FREE(&solver->travels);
    ARRAY_FREE(&solver->colours_taken);
    ARRAY_FREE(&solver->struck_at);
    ARRAY_FREE(&solver->unsorted);
    ARRAY_FREE(&solver->contacts);
    ARRAY_FREE(&solver->constraints);
    ARRAY_FREE(&solver->batches);
    ARRAY_FREE(&solver->strikers);
    ARRAY_FREE(&solver->rollers);
    ARRAY_FREE(&solver->joints);
    free(solver);
}

// ---- Gathering the islands of one level

static bool is_at_level(const PhysicsWorld *world, int a, int b, int level) {
    const Island *island = island_between(world, a, b);
    return island != NULL && island->level == level;
}

static void give_slot(Solver *solver, int index) {
    solver->slots.items[index] = solver->indices.count;
    ARRAY_PUSH(&solver->indices, index);
}

static void gather_bodies(Solver *solver, const PhysicsWorld *world, int level) {
    ARRAY_RESIZE(&solver->slots, world->state.bodies.count);
    memset(solver->slots.items, FIXED_SLOT, (size_t)solver->slots.count * sizeof(int));
    ARRAY_RESIZE(&solver->indices, FIXED_SLOT + 1);
    for (int i = 0; i < world->kinematic.count; i++) {
        give_slot(solver, world->kinematic.items[i]);
    }
    solver->first_dynamic_slot = solver->indices.count;
    for (int i = 0; i < world->awake.count; i++) {
        if (is_at_level(world, world->awake.items[i], NO_INDEX, level)) {
            give_slot(solver, world->awake.items[i]);
        }
    }
    motion_begin(solver);
}

static void gather_contacts(Solver *solver, const PhysicsWorld *world) {
    solver->unsorted.count = 0;
    const PairList *active = &world->state.active;
    for (int i = 0; i < active->pairs.count; i++) {
        const Pair *pair = &active->pairs.items[i];
        int a = solver->slots.items[pair->a];
        int b = solver->slots.items[pair->b];
        bool in_this_group = max_int(a, b) >= solver->first_dynamic_slot;
        for (int k = 0; k < pair->patch_count && in_this_group; k++) {
            Patch *patch = &pair_patches(active, pair)[k];
            uint8_t point_count = k == 0 ? pair->first_point_count : (uint8_t)patch->point_count;
            ARRAY_PUSH(&solver->unsorted, (SolverContact){patch, a, b, point_count});
        }
    }
    colouring_sort_contacts(solver);
}

static void gather_special_contacts(Solver *solver) {
    solver->strikers.count = 0;
    solver->rollers.count = 0;
    for (int i = 0; i < solver->contacts.count; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        if (contact->may_strike) {
            ARRAY_PUSH(&solver->strikers, i);
        }
        if (contact->resists_roll) {
            rolling_add(solver, contact);
        }
    }
}

static void gather_joints(Solver *solver, const PhysicsWorld *world, int level) {
    solver->joints.count = 0;
    for (PhysicsJoint handle = NO_HANDLE; physics_joint_next(world, &handle);) {
        Joint *joint = &world->state.joints.items[handle.index];
        if (is_at_level(world, joint->a.body, joint->b.body, level)) {
            joints_add(solver, joint);
        }
    }
}

// ---- Stepping them

static void run_pass(Solver *solver, const ContactPath *contacts, Pass pass) {
    joints_run_pass(solver, pass);
    rolling_run_pass(solver, pass);
    contacts->run_pass(solver, pass);
}

// A row holds its bodies' inertia as they were turned when it was made. For a rod that has swung
// round since, that is far enough out to make energy; so the rows are made again.
static void renew_rows(Solver *solver, const ContactPath *contacts) {
    contacts->finish(solver);
    motion_renew_inertia(solver);
    contacts->begin(solver);
}

// Many short steps with one pass each converge far better than one long step with many passes.
// Impacts come before the warm start, which is only a guess: to bounce its errors would make
// energy.
static void run_sub_step(Solver *solver, const ContactPath *contacts, bool may_renew) {
    motion_accelerate(solver);
    impacts_run(solver);
    run_pass(solver, contacts, PASS_WARM_START);
    run_pass(solver, contacts, PASS_SOLVE);
    motion_advance(solver);
    if (may_renew && motion_any_whirls(solver)) {
        renew_rows(solver, contacts);
    }
    run_pass(solver, contacts, PASS_RELAX);
}

static void solve_level(Solver *solver, const PhysicsWorld *world, int level) {
    int sub_steps = level_sub_steps(level, solver->settings->time_step);
    solver->sub_step = solver->settings->time_step / (float)sub_steps;
    solver->soft = softness_of_spring(CONTACT_PHASE, CONTACT_DAMPING_RATIO, solver->sub_step);
    solver->sturdy = softness_of_spring(2 * CONTACT_PHASE, CONTACT_DAMPING_RATIO, solver->sub_step);
    solver->is_last_group = level == 0;
    gather_bodies(solver, world, level);
    gather_contacts(solver, world);
    gather_joints(solver, world, level);

    const ContactPath *contacts =
        solver->settings->tuned ? contact_tuned_path(solver) : contact_reference_path();
    contacts->begin(solver);
    gather_special_contacts(solver);
    for (int i = 0; i < sub_steps; i++) {
        run_sub_step(solver, contacts, level > 0); // A great pile, at level 0, cannot afford it.
    }
    contacts->finish(solver);
    joints_finish(solver);
    motion_finish(solver);
}

void solver_move_bodies(PhysicsWorld *world) {
    Solver *solver = world->solver;
    solver->world = world;
    solver->settings = &world->state.settings;
    solver->crush_budget = crush_budget(world->state.active.pairs.count);
    world->counts.contacts = 0;
    unsigned in_use = levels_choose(world);
    for (int level = MOST_LEVEL; level >= 0; level--) {
        if (in_use & (1U << level)) {
            solve_level(solver, world, level);
            world->counts.contacts += solver->contacts.count;
        }
    }
}
