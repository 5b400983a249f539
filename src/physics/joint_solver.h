// What the two ways of solving joints have in common. joint_solver.c takes any joint, one at a
// time; joint_chains.c takes plain pinned joints, a whole chain at once.
#pragma once

#include "physics/solver.h"

enum { JOINT_MAX_ROWS = 6 }; // A weld takes away all six ways to move.

// A joint gives like a spring that takes four substeps to swing.
#define JOINT_PHASE (PI / 2) // rad a substep
#define JOINT_DAMPING_RATIO 2.0F

// m/s or rad/s. A joint that has been pulled apart closes no faster than this.
#define MAX_CLOSING_SPEED 20.0F

// A pivot that is a smaller fraction than this of its diagonal entry is only rounding error.
#define MIN_PIVOT_FRACTION 1e-6F

// One end of a joint, as the solver holds it through a step. Its vectors are in the axes of the
// body in its slot, which for the fixed slot are the world's.
typedef struct SolverEnd {
    int slot;
    Vec3 arm; // m, from the centre of mass to the anchor
    JointAxes axes;
} SolverEnd;

typedef struct SolverEnds {
    SolverEnd a, b;
    Vec3 start_offset; // m, from a's centre to b's at the start of the step
} SolverEnds;

SolverEnds joint_solver_ends(const Solver *solver, const Joint *joint);

// ---- joint_chains.c

JointChains *chains_create(void);
void chains_destroy(JointChains *chains);

// Whether it is pinned, with no limit, motor or breaking load, and its bodies have no locks.
bool chains_can_take(const PhysicsWorld *world, const Joint *joint);

// Strings joints that it can take, given by their indices, into chains. It uses up the list.
void chains_begin(Solver *solver, IntArray *joints);
void chains_run_pass(Solver *solver, Pass pass);
void chains_finish(Solver *solver);
