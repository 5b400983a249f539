// Impacts are blows, and each is dealt at the moment when it happens, to bodies that are closing
// then. That is what makes a ball come back to e^2 h, and one ball leave a Newton's cradle.
#pragma once

#include "physics/solver/state.h"

// Deals every blow that falls in the coming sub-step, and those that they cause.
void impacts_run(Solver *solver);
