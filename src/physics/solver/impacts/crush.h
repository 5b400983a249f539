// A body lands, with no bounce, on another that has nowhere to go.
//
// Each pass of the solver hands on only the lower body's share of the momentum, so a heavy upper
// one would sink in and spring back. It takes some passes for each unit of the ratio of their
// masses; here the few contacts concerned are given that many.
#pragma once

#include "physics/solver/state.h"

// How many times a step may solve a contact on this account, in a world with so many pairs.
int crush_budget(int pair_count);

// Follows up a blow that has just been dealt, if it is of that kind.
void crush_follow_up(Solver *solver, const SolverContact *struck);
