#include "physics/solver/impacts/impacts.h"

#include "physics/solver/impacts/blow.h"
#include "physics/solver/impacts/crush.h"
#include "physics/solver/motion.h"

// m/s. A slower touch does not bounce; nor does one whose flight would last only a few steps.
#define LEAST_BOUNCE_SPEED 0.02F
#define LEAST_FLIGHT_STEPS 2.0F

enum { MOST_ROUNDS = 24 };

typedef struct Approach {
    float gaps[MANIFOLD_MOST_POINTS];           // m
    float parting_speeds[MANIFOLD_MOST_POINTS]; // m/s
    float time;                                 // s until the first of them closes
} Approach;

static float along_normal(const Patch *patch, int point, const Motion *a, const Motion *b) {
    Vec3 of_a = point_velocity(a, patch->points[point].arm_a);
    Vec3 of_b = point_velocity(b, patch->points[point].arm_b);
    return vec3_dot(vec3_sub(of_b, of_a), patch->normal);
}

static float least_blow_speed(const Solver *solver, const SolverContact *contact) {
    Vec3 normal = contact->patch->normal;
    float falling_a = vec3_dot(solver->bodies.items[contact->a].acceleration.linear, normal);
    float falling_b = vec3_dot(solver->bodies.items[contact->b].acceleration.linear, normal);
    float falling = max_float(fabsf(falling_a), fabsf(falling_b));
    return LEAST_BOUNCE_SPEED + LEAST_FLIGHT_STEPS * solver->settings->time_step * falling;
}

static Approach find_approach(const Solver *solver, const SolverContact *contact) {
    const Patch *patch = contact->patch;
    const Motion *velocities = solver->velocities.items;
    const Motion *travels = solver->travels.items;
    float least_speed = least_blow_speed(solver, contact);
    Approach approach = {.time = INFINITY};
    for (int i = 0; i < patch->point_count; i++) {
        float speed = along_normal(patch, i, &velocities[contact->a], &velocities[contact->b]);
        approach.parting_speeds[i] = speed;
        approach.gaps[i] = patch->points[i].separation +
                           along_normal(patch, i, &travels[contact->a], &travels[contact->b]);
        if (speed < -least_speed) {
            approach.time = min_float(approach.time, time_to_impact(approach.gaps[i], speed));
        }
    }
    return approach;
}

static void coast(Solver *solver, const SolverContact *contact, float time) {
    if (contact->a >= solver->first_dynamic_slot) {
        motion_coast(solver, contact->a, time);
    }
    if (contact->b >= solver->first_dynamic_slot) {
        motion_coast(solver, contact->b, time);
    }
}

static bool strike_if_due(Solver *solver, SolverContact *contact) {
    Approach approach = find_approach(solver, contact);
    if (approach.time > solver->sub_step) {
        return false;
    }
    bool touches[MANIFOLD_MOST_POINTS];
    for (int i = 0; i < contact->patch->point_count; i++) {
        touches[i] = approach.gaps[i] + approach.parting_speeds[i] * approach.time <= CLOSED_GAP;
    }
    // On to the moment of the blow, and then back along the new velocities: the sub-step that
    // follows moves them at those throughout, and so ends in the right place.
    coast(solver, contact, approach.time);
    blow_deal(solver, contact, touches, approach.time);
    crush_follow_up(solver, contact);
    coast(solver, contact, -approach.time);
    // Bodies that do not bounce stay together, and the sub-steps take over.
    contact->may_strike = contact->patch->material.restitution > 0;
    return true;
}

static void note_struck(Solver *solver, int slot, int round) {
    if (solver->bodies.items[slot].inverse.linear > 0) {
        solver->struck_at.items[slot] = round;
    }
}

// Only a body that was struck in this round or the last can have a new blow to deal.
static bool run_round(Solver *solver, int round) {
    const int *struck_at = solver->struck_at.items;
    bool struck_any = false;
    for (int i = 0; i < solver->strikers.count; i++) {
        SolverContact *contact = &solver->contacts.items[solver->strikers.items[i]];
        bool disturbed = max_int(struck_at[contact->a], struck_at[contact->b]) >= round - 1;
        if (contact->may_strike && disturbed && strike_if_due(solver, contact)) {
            note_struck(solver, contact->a, round);
            note_struck(solver, contact->b, round);
            struck_any = true;
        }
    }
    return struck_any;
}

void impacts_run(Solver *solver) {
    if (solver->strikers.count == 0) {
        return;
    }
    ARRAY_RESIZE(&solver->struck_at, solver->bodies.count);
    memset(solver->struck_at.items, 0, (size_t)solver->bodies.count * sizeof(int));
    int round = 1;
    while (round <= MOST_ROUNDS && run_round(solver, round)) {
        round++;
    }
}
