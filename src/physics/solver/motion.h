// Moves the solver's bodies by semi-implicit Euler: the velocity first, and then the position.
#pragma once

#include "physics/solver/state.h"

// Copies in each body of solver->bodies.
void motion_begin(Solver *solver);

// v' = v + a dt, for one sub-step.
void motion_accelerate(Solver *solver);

// x' = x + v' dt, for one sub-step.
void motion_advance(Solver *solver);

// Gives the bodies their new poses and velocities, and clears their forces.
void motion_finish(Solver *solver);
