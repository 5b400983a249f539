// What the solver works on: compact copies of the bodies, and the rows of the constraints.
#pragma once

#include "physics/impulse.h"
#include "physics/world.h"

// ---- Row
// A row is one direction in which two bodies are kept from moving freely: one row of the
// constraints' Jacobian. Contacts, friction and joints are all made of rows.

typedef struct Row {
    Vec3 axis;             // n
    Vec3 lever_a, lever_b; // r x n, for each body
    Vec3 turn_a, turn_b;   // I^-1 (r x n): the spin that a unit impulse gives
} Row;

// The velocities of the two bodies that a constraint works on.
typedef struct Ends {
    Motion a, b;
    float inverse_mass_a, inverse_mass_b; // 1/kg
} Ends;

// A constraint that gives a little, like a stiff damped spring, instead of jerking bodies into
// place. The three numbers follow from the spring's frequency and damping ratio.
typedef struct Softness {
    float bias_rate;     // 1/s: the speed of correction for each metre of error
    float mass_scale;    // The share of the rigid impulse that is given.
    float impulse_scale; // The share of the impulse so far that is let go.
} Softness;

#define RIGID ((Softness){.bias_rate = 0, .mass_scale = 1, .impulse_scale = 0})

// One implicit Euler step of x'' + 2 zeta w x' + w^2 x = 0, written as an impulse. `phase` is w
// times the sub-step, in radians.
static inline Softness softness_of_spring(float phase, float damping_ratio, float sub_step) {
    float damping = 2 * damping_ratio + phase;
    float give = 1 / (1 + phase * damping);
    return (Softness){phase / (damping * sub_step), 1 - give, give};
}

// Along `axis`, between the points at the ends of two arms.
static inline Row row_along(Vec3 axis, const InverseMass *a, Vec3 arm_a, const InverseMass *b,
                            Vec3 arm_b) {
    Vec3 lever_a = vec3_cross(arm_a, axis);
    Vec3 lever_b = vec3_cross(arm_b, axis);
    return (Row){axis, lever_a, lever_b, mat3_apply(&a->angular, lever_a),
                 mat3_apply(&b->angular, lever_b)};
}

// Of turning only, about `lever`.
static inline Row row_about(Vec3 lever, const InverseMass *a, const InverseMass *b) {
    return (Row){VEC3_ZERO, lever, lever, mat3_apply(&a->angular, lever),
                 mat3_apply(&b->angular, lever)};
}

// J v: how fast b moves from a along the row, or how far if the motions are displacements.
static inline float row_measure(const Row *row, const Motion *a, const Motion *b) {
    float linear = vec3_dot(row->axis, vec3_sub(b->linear, a->linear));
    return linear + (vec3_dot(row->lever_b, b->angular) - vec3_dot(row->lever_a, a->angular));
}

// J_1 M^-1 J_2^T: the speed along one row that a unit impulse along another gives. For a row with
// itself, that is one over its effective mass. `inverse_masses` is the sum of the two bodies'.
static inline float row_response(const Row *one, const Row *other, float inverse_masses) {
    return inverse_masses * vec3_dot(one->axis, other->axis) +
           vec3_dot(one->lever_a, other->turn_a) + vec3_dot(one->lever_b, other->turn_b);
}

// v' = v + M^-1 J^T j: the impulse pushes b along the row, and a equally the other way.
static inline void row_push(const Row *row, Ends *ends, float impulse) {
    ends->a.linear = vec3_add_scaled(ends->a.linear, row->axis, -impulse * ends->inverse_mass_a);
    ends->a.angular = vec3_add_scaled(ends->a.angular, row->turn_a, -impulse);
    ends->b.linear = vec3_add_scaled(ends->b.linear, row->axis, impulse * ends->inverse_mass_b);
    ends->b.angular = vec3_add_scaled(ends->b.angular, row->turn_b, impulse);
}

// ---- State
// What the solver works on: one group of islands at a time, copied into compact arrays.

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
    int key_starts[(COLOUR_COUNT + 1) * MANIFOLD_MAX_POINTS + 1]; // In `contacts`.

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
