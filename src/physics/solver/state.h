// What the solver works on: one group of islands at a time, copied into compact arrays.
#pragma once

#include "physics/solver/row.h"
#include "physics/world/world.h"

enum {
    FIXED_SLOT = 0, // Stands for every body that is not moving, and for the world itself.
    COLOUR_COUNT = 32,
    OVERFLOW_COLOUR = COLOUR_COUNT, // For contacts that fit no other. These may share bodies.
};

// Each sub-step goes through the constraints three times.
typedef enum Pass {
    PASS_WARM_START, // Gives the impulses of the sub-step before.
    PASS_SOLVE,      // Corrects them, and pushes errors of position out.
    PASS_RELAX,      // After the bodies have moved, takes back the speed that the push gave.
} Pass;

typedef struct SolverBody {
    Body *body;
    Quat rotation;
    Vec3 owed_turn;      // rad that are yet to be added to the rotation,
    float owed_time;     // and the seconds that they took.
    InverseMass inverse; // As of the start of the step, unless it has been renewed.
    Motion acceleration; // From gravity and the applied forces.
    bool tumbles, meets_air, is_jointed;
} SolverBody;

typedef struct SolverContact {
    Patch *patch;

    int a, b; // Slots.
    uint8_t point_count;
    uint8_t sort_key;  // By colour, and within that by the number of points.
    bool may_strike;   // It needs watching for an impact.
    bool resists_roll; // It has rolling resistance.
} SolverContact;

typedef struct ContactConstraint ContactConstraint;
typedef struct JointConstraint JointConstraint;
typedef struct Roller Roller;

struct Solver {
    const PhysicsWorld *world;
    const PhysicsWorldDef *settings;
    int first_dynamic_slot; // Kinematic bodies come before it.
    bool is_last_group;     // Kinematic bodies are in every group, and move with the last.
    float sub_step;         // s
    Softness soft, sturdy;  // Of contacts between moving bodies, and of those with the ground.

    IntArray slots; // By body.

    // By slot:
    IntArray indices; // Of the bodies in the world.
    ARRAY(SolverBody) bodies;
    ARRAY(Motion) velocities;
    ARRAY(Motion) travels; // Since the start of the step.
    ARRAY(uint32_t) colours_taken;
    IntArray struck_at;

    ARRAY(SolverContact) unsorted;
    ARRAY(SolverContact) contacts;
    int key_starts[(COLOUR_COUNT + 1) * MANIFOLD_MOST_POINTS + 1]; // In `contacts`.

    ARRAY(ContactConstraint) constraints; // One for each contact that is in no batch.
    ByteArray batches;                    // The tuned path's.
    int batch_starts[COLOUR_COUNT + 1];   // By colour.

    IntArray strikers; // The contacts that may strike.
    int crush_budget;
    ARRAY(Roller) rollers;
    ARRAY(JointConstraint) joints;
};

static inline Ends solver_load_ends(const Solver *solver, int a, int b) {
    return (Ends){solver->velocities.items[a], solver->velocities.items[b],
                  solver->bodies.items[a].inverse.linear, solver->bodies.items[b].inverse.linear};
}

// A body that nothing can move is left alone, so any number of threads may share it.
static inline void solver_store_ends(Solver *solver, int a, int b, const Ends *ends) {
    if (ends->inverse_mass_a > 0) {
        solver->velocities.items[a] = ends->a;
    }
    if (ends->inverse_mass_b > 0) {
        solver->velocities.items[b] = ends->b;
    }
}

// A body's inverse mass as it is turned now, part of the way through the step.
static inline InverseMass solver_present_inverse(const Solver *solver, int slot) {
    const SolverBody *mover = &solver->bodies.items[slot];
    return slot == FIXED_SLOT ? mover->inverse : body_inverse_mass(mover->body, mover->rotation);
}

// The force that gives an impulse in one sub-step. What has overflowed is not kept.
static inline float solver_force_of(const Solver *solver, float impulse) {
    return isfinite(impulse) ? impulse * (1 / solver->sub_step) : 0;
}
