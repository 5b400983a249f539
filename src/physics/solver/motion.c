#include "physics/solver/motion.h"

#include "physics/body/sleep.h"
#include "physics/laws/forces.h"

// rad, in one turn:
#define GENTLE_TUMBLE 0.01F  // Below this, two guesses at the midpoint are as good as three.
#define MOST_OWED_TURN 0.02F // Past this, it is made at once.
#define MOST_TUMBLE 0.5F     // Past this no midpoint is found, and a body spins without tumbling.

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

void motion_begin(Solver *solver) {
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

void motion_accelerate(Solver *solver) {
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
        if (mover->tumbles && turn_squared < square(MOST_TUMBLE)) {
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
        if (mover->is_jointed || vec3_length_squared(mover->owed_turn) > square(MOST_OWED_TURN)) {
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

void motion_advance(Solver *solver) {
    for_each_body(solver, advance_bodies);
}

bool motion_any_whirls(const Solver *solver) {
    float least_spin = WHIRLING_TURN / solver->settings->time_step;
    for (int slot = solver->first_dynamic_slot; slot < solver->bodies.count; slot++) {
        if (solver->bodies.items[slot].tumbles &&
            vec3_length_squared(solver->velocities.items[slot].angular) > square(least_spin)) {
            return true;
        }
    }
    return false;
}

void motion_renew_inertia(Solver *solver) {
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

void motion_finish(Solver *solver) {
    for_each_body(solver, finish_bodies);
}
