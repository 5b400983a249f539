#include "physics/solver.h"

#include "physics/contact_solver.h"
#include "physics/forces.h"
#include "physics/impact.h"
#include "physics/island.h"
#include "physics/joint_solver.h"
#include "physics/simd_solver.h"

// ---- Levels

// At level 0:
#define MIN_SUB_STEPS 4
#define LONGEST_SUB_STEP 0.0042F // s, a little over 1/240
#define MAX_STRAIN 6.0F
#define MAX_PHASE 0.05F // rad that a spring swings or a body tumbles in a sub-step

// The strain is 1 for a body this large under an equal one, at this sub-step.
#define DEFAULT_RADIUS 0.5F           // m
#define DEFAULT_SUB_STEP (1.0F / 480) // s

// An island goes up a level only while its constraints, doubled for each, stay under this. A great
// pile is then solved as fast as it can be, and a small hard case as well as it can be.
enum { WORK_BUDGET = 4096 };

// How many sub-steps a step has at a level.
static int level_sub_steps(int level, float time_step) {
    return max_int(MIN_SUB_STEPS, (int)ceilf(time_step / LONGEST_SUB_STEP)) << level;
}

// How far the lightest body could be squeezed, for its size. A contact's stiffness goes as its
// lighter body's mass over the sub-step squared, so each level leaves a quarter of the strain.
static float strain_of(const Island *island, float sub_step) {
    float load_ratio = island->mass / island->least_mass - 1;
    float smallness = max_float(1, DEFAULT_RADIUS / island->least_radius);
    return load_ratio * smallness * square(sub_step / DEFAULT_SUB_STEP);
}

static int choose_level(const Island *island, float sub_step) {
    float strain = strain_of(island, sub_step);
    float phase = island->pace * sub_step;
    int level = 0;
    while (level < MAX_LEVEL && island->constraints <= WORK_BUDGET >> (level + 1) &&
           (strain > MAX_STRAIN || phase > MAX_PHASE)) {
        level++;
        strain /= 4;
        phase /= 2;
    }
    return level;
}

// Gives each island its level, and returns a bit for each level that is in use.
static unsigned levels_choose(PhysicsWorld *world) {
    float time_step = world->state.settings.time_step;
    float sub_step = time_step / (float)level_sub_steps(0, time_step);
    unsigned in_use = 0;
    for (int i = 0; i < world->awake.count; i++) {
        int index = world->awake.items[i];
        Island *island = &world->islands.items[index];
        if (island->parent == index) {
            island->level = choose_level(island, sub_step);
            in_use |= 1U << island->level;
        } else if (island->parent == NO_INDEX) {
            in_use |= 1; // A kinematic body moves with level 0.
        }
    }
    return in_use;
}

// ---- Motion

// rad, in one turn:
#define GENTLE_TUMBLE 0.01F // Below this, two guesses at the midpoint are as good as three.
#define MAX_OWED_TURN 0.02F // Past this, it is made at once.
#define MAX_TUMBLE 0.5F     // Past this no midpoint is found, and a body spins without tumbling.

#define WHIRLING_TURN 0.25F // rad in a step

static void for_each_body(Solver *solver, RangeTask *task) {
    parallel_for(solver->world->threads,
                 (Loop){task, solver, FIXED_SLOT + 1, solver->bodies.count, MIN_BODIES_PER_THREAD});
}

static void begin_bodies(void *context, int begin, int end) {
    Solver *solver = context;
    for (int slot = begin; slot < end; slot++) {
        SolverBody *mover = &solver->bodies.items[slot];
        Body *body = world_body(solver->world, solver->indices.items[slot]);
        mover->body = body;
        mover->rotation = body->pose.rotation;
        mover->inverse = body_inverse_mass(body, body->pose.rotation);
        mover->acceleration = body_acceleration(body, solver->settings->gravity);
        mover->tumbles = body->tumbles;
        mover->is_jointed = body->first_joint != NO_INDEX;
        mover->owed_turn = VEC3_ZERO;
        mover->owed_time = 0;
        mover->meets_air = body_is_dynamic(body) && body_meets_air(body);
        solver->velocities.items[slot] = body->velocity;
        solver->travels.items[slot] = (Motion){0};
    }
}

// Copies in each body of solver->indices.
static void motion_begin(Solver *solver) {
    ARRAY_RESIZE(&solver->bodies, solver->indices.count);
    solver->bodies.items[FIXED_SLOT] = (SolverBody){.rotation = QUAT_IDENTITY};
    ARRAY_RESIZE(&solver->velocities, solver->bodies.count);
    ARRAY_RESIZE(&solver->travels, solver->bodies.count);
    solver->velocities.items[FIXED_SLOT] = (Motion){0};
    solver->travels.items[FIXED_SLOT] = (Motion){0};
    for_each_body(solver, begin_bodies);
}

static Motion slowed_by_air(const Body *body, Motion velocity, float dt) {
    // Drag takes at most half the speed in a sub-step, so that it can never turn a body round.
    Vec3 from_drag =
        vec3_scale(drag_force(body->def.drag, velocity.linear), body->inverse_mass * dt);
    Vec3 dragged =
        vec3_add(velocity.linear, vec3_limit(from_drag, vec3_length(velocity.linear) / 2));
    return (Motion){damped_velocity(dragged, body->def.linear_damping, dt),
                    damped_velocity(velocity.angular, body->def.angular_damping, dt)};
}

static void accelerate_bodies(void *context, int begin, int end) {
    Solver *solver = context;
    float dt = solver->sub_step;
    for (int slot = begin; slot < end; slot++) {
        const SolverBody *mover = &solver->bodies.items[slot];
        Motion *velocity = &solver->velocities.items[slot];
        if (mover->meets_air) {
            *velocity = slowed_by_air(mover->body, *velocity, dt);
        }
        velocity->linear = vec3_add_scaled(velocity->linear, mover->acceleration.linear, dt);
        velocity->angular = vec3_add_scaled(velocity->angular, mover->acceleration.angular, dt);
    }
}

// v' = v + a dt, for one sub-step.
static void motion_accelerate(Solver *solver) {
    for_each_body(solver, accelerate_bodies);
}

// Half of the change in spin over dt, in body axes. Taking the rate at the middle of the interval
// keeps both the energy and the angular momentum; the middle is found by guessing again.
static Vec3 half_tumble(const Body *body, Vec3 own_spin, float dt) {
    Vec3 half_change = VEC3_ZERO;
    int guesses = vec3_length_squared(own_spin) * square(dt) < square(GENTLE_TUMBLE) ? 2 : 3;
    for (int guess = 0; guess < guesses; guess++) {
        Vec3 middle = vec3_add(own_spin, half_change);
        Vec3 rate = gyroscopic_acceleration(&body->inertia, &body->inverse_inertia, middle);
        half_change = vec3_scale(rate, dt / 2);
    }
    return half_change;
}

static void tumble(SolverBody *mover, Vec3 mean_spin, float dt, Vec3 *spin) {
    Vec3 half_change = half_tumble(mover->body, quat_unrotate(mover->rotation, mean_spin), dt);
    Vec3 first_half = quat_rotate(mover->rotation, half_change);
    mover->rotation = rotation_advance(mover->rotation, vec3_add(mean_spin, first_half), dt);
    *spin = vec3_add(*spin, vec3_add(first_half, quat_rotate(mover->rotation, half_change)));
}

// Brings a body's rotation up to date.
static void pay_owed_turn(SolverBody *mover, Vec3 *spin) {
    float turn_squared = vec3_length_squared(mover->owed_turn);
    if (turn_squared > 0) {
        Vec3 mean_spin = vec3_scale(mover->owed_turn, 1 / mover->owed_time);
        if (mover->tumbles && turn_squared < square(MAX_TUMBLE)) {
            tumble(mover, mean_spin, mover->owed_time, spin);
        } else {
            mover->rotation = rotation_advance(mover->rotation, mean_spin, mover->owed_time);
        }
    }
    mover->owed_turn = VEC3_ZERO;
    mover->owed_time = 0;
}

static void advance(SolverBody *mover, Motion *velocity, Motion *travel, float dt) {
    motion_keep_within_limits(velocity);
    travel->linear = vec3_add_scaled(travel->linear, velocity->linear, dt);
    travel->angular = vec3_add_scaled(travel->angular, velocity->angular, dt);
    mover->owed_turn = vec3_add_scaled(mover->owed_turn, velocity->angular, dt);
    mover->owed_time += dt;
}

// Contacts need only the travel. So unless a joint needs the rotation, small turns are saved up.
static void advance_bodies(void *context, int begin, int end) {
    Solver *solver = context;
    for (int slot = begin; slot < end; slot++) {
        SolverBody *mover = &solver->bodies.items[slot];
        Motion *velocity = &solver->velocities.items[slot];
        advance(mover, velocity, &solver->travels.items[slot], solver->sub_step);
        if (mover->is_jointed || vec3_length_squared(mover->owed_turn) > square(MAX_OWED_TURN)) {
            pay_owed_turn(mover, &velocity->angular);
        }
    }
}

void motion_coast(Solver *solver, int slot, float dt) {
    SolverBody *mover = &solver->bodies.items[slot];
    Motion *velocity = &solver->velocities.items[slot];
    pay_owed_turn(mover, &velocity->angular);
    advance(mover, velocity, &solver->travels.items[slot], dt);
    pay_owed_turn(mover, &velocity->angular);
}

// x' = x + v' dt, for one sub-step.
static void motion_advance(Solver *solver) {
    for_each_body(solver, advance_bodies);
}

// Whether some body turns so fast that its inertia, in world axes, changes much within a step.
static bool motion_any_whirls(const Solver *solver) {
    float least_spin = WHIRLING_TURN / solver->settings->time_step;
    for (int slot = solver->first_dynamic_slot; slot < solver->bodies.count; slot++) {
        if (solver->bodies.items[slot].tumbles &&
            vec3_length_squared(solver->velocities.items[slot].angular) > square(least_spin)) {
            return true;
        }
    }
    return false;
}

// Brings each body's inverse mass up to date with its rotation.
static void motion_renew_inertia(Solver *solver) {
    for (int slot = solver->first_dynamic_slot; slot < solver->bodies.count; slot++) {
        solver->bodies.items[slot].inverse = solver_present_inverse(solver, slot);
    }
}

static void finish_bodies(void *context, int begin, int end) {
    Solver *solver = context;
    for (int slot = begin; slot < end; slot++) {
        SolverBody *mover = &solver->bodies.items[slot];
        const Motion *travel = &solver->travels.items[slot];
        Body *body = mover->body;
        if (body_is_dynamic(body) || solver->is_last_group) {
            body->velocity = solver->velocities.items[slot];
            pay_owed_turn(mover, &body->velocity.angular);
            motion_keep_within_limits(&body->velocity);
            body->force = VEC3_ZERO;
            body->torque = VEC3_ZERO;
            body_move(body, travel->linear, mover->rotation);
            body->last_swing = vec3_length(travel->angular) * body_swing_radius(body);
            sleep_note_travel(body, travel, solver->settings->time_step);
        }
    }
}

// Gives the bodies their new poses and velocities, and clears their forces.
static void motion_finish(Solver *solver) {
    for_each_body(solver, finish_bodies);
}

// ---- Solver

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
    for (int level = MAX_LEVEL; level >= 0; level--) {
        if (in_use & (1U << level)) {
            solve_level(solver, world, level);
            world->counts.contacts += solver->contacts.count;
        }
    }
}
