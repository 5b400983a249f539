// Joint constraints, each solved as one block.
#pragma once

#include "physics/solver_state.h"

// ---- Small system
// Solves A x = b for a small symmetric matrix with a positive diagonal, as A = L D L^T.

enum { SMALL_SYSTEM_MAX_SIZE = 5 };

// Only the diagonal and what lies below it are used.
typedef struct SmallSystem {
    int size;
    float entries[SMALL_SYSTEM_MAX_SIZE][SMALL_SYSTEM_MAX_SIZE];
} SmallSystem;

// ---- Joints
// Joints as the solver sees them. A joint's rows are solved together, not in turn: for a small
// body on a long arm they are nearly parallel, and taking turns would get nowhere.

struct JointConstraint {
    Joint *joint;
    int a, b;       // Slots.
    Vec3 own_arm_a; // m, from the centre of mass to the anchor, in body axes
    Vec3 own_arm_b;
    Quat start_a; // The rotations of bodies that are not moving.
    Quat start_b;
    Vec3 start_offset; // m, from a's centre to b's at the start of the step
    Vec3 impulse_sum;  // N s on b
    // As of the present sub-step:
    int row_count;
    Row rows[JOINT_MAX_ROWS];
    float errors[JOINT_MAX_ROWS];   // m or rad
    float impulses[JOINT_MAX_ROWS]; // N s or N m s
    SmallSystem response;
};

// Adds a joint to solver->joints.
void joints_add(Solver *solver, Joint *joint);

void joints_run_pass(Solver *solver, Pass pass);

// Makes the joints of two bodies take up a blow at once.
void joints_absorb_blow(Solver *solver, int slot_a, int slot_b);

// Leaves the forces in the joints, for users and for the next step.
void joints_finish(Solver *solver);
