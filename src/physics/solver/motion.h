// Moves the solver's bodies by semi-implicit Euler: the velocity first, and then the position.
#pragma once

#include "physics/solver/state.h"

// Copies in each body of solver->indices.
void motion_begin(Solver *solver);

// v' = v + a dt, for one sub-step.
void motion_accelerate(Solver *solver);

// x' = x + v' dt, for one sub-step.
void motion_advance(Solver *solver);

// The same for one body and any time, which may be negative.
void motion_coast(Solver *solver, int slot, float dt);

// Gives the bodies their new poses and velocities, and clears their forces.
void motion_finish(Solver *solver);

// Whether some body turns so fast that its inertia, in world axes, changes much within a step.
bool motion_any_whirls(const Solver *solver);

// Brings each body's inverse mass up to date with its rotation.
void motion_renew_inertia(Solver *solver);
