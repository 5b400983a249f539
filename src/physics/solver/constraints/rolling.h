// Rolling resistance: Coulomb's law again, with a torque in place of the force.
#pragma once

#include "physics/solver/state.h"

struct Roller {
    Patch *patch; // Its rolling_torque is the torque so far.
    int a, b;
    float inertia;     // kg m^2, at most what any axis feels
    float most_torque; // N m
};

// Adds a contact to solver->rollers.
void rolling_add(Solver *solver, const SolverContact *contact);

void rolling_run_pass(Solver *solver, Pass pass);
