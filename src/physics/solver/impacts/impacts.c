#include "physics/solver/impacts/impacts.h"

#include "physics/solver/impacts/blow.h"
#include "physics/solver/impacts/crush.h"
#include "physics/solver/motion.h"

// m/s. A slower touch does not bounce; nor does one whose flight would last only a few steps.
#define LEAST_BOUNCE_SPEED 0.02F
#define LEAST_FLIGHT_STEPS 2.0F

enum {
    MOST_ROUNDS = 24,
    FEW_STRIKERS = 256, // Among more, it takes too long to look for blows that fall together.
};

typedef struct Approach {
    float gaps[MANIFOLD_MOST_POINTS];           // m
    float parting_speeds[MANIFOLD_MOST_POINTS]; // m/s
    float time;                                 // s until the first of them closes
    float speed;                                // m/s at which it does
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
        if (speed < -least_speed && time_to_impact(approach.gaps[i], speed) < approach.time) {
            approach.time = time_to_impact(approach.gaps[i], speed);
            approach.speed = -speed;
        }
    }
    return approach;
}

static void add_strike(Volley *volley, SolverContact *contact, const Approach *approach) {
    Strike *strike = &volley->strikes[volley->count++];
    strike->contact = contact;
    for (int i = 0; i < contact->patch->point_count; i++) {
        float gap = approach->gaps[i] + approach->parting_speeds[i] * approach->time;
        strike->touches[i] = gap <= CLOSED_GAP;
    }
}

// Whether any of the volley's first `count` strikes moves the body in a slot.
static bool moves(const Solver *solver, const Volley *volley, int count, int slot) {
    for (int i = 0; i < count && slot >= solver->first_dynamic_slot; i++) {
        if (volley->strikes[i].contact->a == slot || volley->strikes[i].contact->b == slot) {
            return true;
        }
    }
    return false;
}

static void add_simultaneous_strikes(Solver *solver, Volley *volley) {
    for (int i = 0; i < solver->strikers.count && volley->count < VOLLEY_MOST_STRIKES; i++) {
        SolverContact *other = &solver->contacts.items[solver->strikers.items[i]];
        if (other->may_strike && other != volley->strikes[0].contact &&
            (moves(solver, volley, volley->count, other->a) ||
             moves(solver, volley, volley->count, other->b))) {
            Approach approach = find_approach(solver, other);
            if (approach.speed > 0 &&
                fabsf(approach.time - volley->time) * approach.speed <= CLOSED_GAP) {
                add_strike(volley, other, &approach);
            }
        }
    }
}

// Moves each of the volley's bodies, once.
static void coast(Solver *solver, const Volley *volley, float time) {
    for (int i = 0; i < volley->count; i++) {
        const int slots[] = {volley->strikes[i].contact->a, volley->strikes[i].contact->b};
        for (int k = 0; k < COUNT_OF(slots); k++) {
            if (slots[k] >= solver->first_dynamic_slot && !moves(solver, volley, i, slots[k])) {
                motion_coast(solver, slots[k], time);
            }
        }
    }
}

// False if the contact does not close in this sub-step.
static bool gather_volley(Solver *solver, SolverContact *contact, Volley *volley) {
    Approach approach = find_approach(solver, contact);
    if (approach.time > solver->sub_step) {
        return false;
    }
    *volley = (Volley){approach.time};
    add_strike(volley, contact, &approach);
    if (solver->strikers.count <= FEW_STRIKERS) {
        add_simultaneous_strikes(solver, volley);
    }
    return true;
}

static void note_struck(Solver *solver, int slot, int round) {
    if (solver->bodies.items[slot].inverse.linear > 0) {
        solver->struck_at.items[slot] = round;
    }
}

// On to the moment of the blows, and then back along the new velocities: the sub-step that follows
// moves the bodies at those throughout, and so ends in the right place.
static void strike(Solver *solver, const Volley *volley, int round) {
    coast(solver, volley, volley->time);
    blows_deal(solver, volley);
    crush_follow_up(solver, volley->strikes[0].contact);
    coast(solver, volley, -volley->time);
    for (int i = 0; i < volley->count; i++) {
        SolverContact *contact = volley->strikes[i].contact;
        // Bodies that do not bounce stay together, and the sub-steps take over.
        contact->may_strike = contact->patch->material.restitution > 0;
        note_struck(solver, contact->a, round);
        note_struck(solver, contact->b, round);
    }
}

// Only a body that was struck in this round or the last can have a new blow to deal.
static bool run_round(Solver *solver, int round) {
    const int *struck_at = solver->struck_at.items;
    bool struck_any = false;
    for (int i = 0; i < solver->strikers.count; i++) {
        SolverContact *contact = &solver->contacts.items[solver->strikers.items[i]];
        bool disturbed = max_int(struck_at[contact->a], struck_at[contact->b]) >= round - 1;
        Volley volley;
        if (contact->may_strike && disturbed && gather_volley(solver, contact, &volley)) {
            strike(solver, &volley, round);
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
