// One blow between two bodies, with restitution and friction.
#pragma once

#include "physics/solver/state.h"

// Changes the two velocities. `touches` says which of the patch's points take part, and `time`
// how many seconds into the sub-step it happens.
void blow_deal(Solver *solver, const SolverContact *contact, const bool *touches, float time);
