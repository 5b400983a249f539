// Impacts: restitution and friction at the moment of each collision.
#pragma once

#include "physics/solver_state.h"

// ---- Blow
// Blows between pairs of bodies, with restitution and friction.

enum { VOLLEY_MAX_STRIKES = 8 };

typedef struct Strike {
    SolverContact *contact;
    bool touches[MANIFOLD_MAX_POINTS]; // Which of the patch's points take part.
} Strike;

// Blows that fall at the same moment on bodies that they share, as when a plank lands on two
// trestles. Dealt in turn, they would send it spinning away from whichever came first.
typedef struct Volley {
    float time; // s into the sub-step
    int count;
    Strike strikes[VOLLEY_MAX_STRIKES];
} Volley;

// ---- Crush
// A body lands, with no bounce, on another that has nowhere to go.
//
// Each pass of the solver hands on only the lower body's share of the momentum, so a heavy upper
// one would sink in and spring back. It takes some passes for each unit of the ratio of their
// masses; here the few contacts concerned are given that many.

// How many times a step may solve a contact on this account, in a world with so many pairs.
int crush_budget(int pair_count);

// ---- Impacts
// Impacts are blows, and each is dealt at the moment when it happens, to bodies that are closing
// then. That is what makes a ball come back to e^2 h, and one ball leave a Newton's cradle.

// Deals every blow that falls in the coming sub-step, and those that they cause.
void impacts_run(Solver *solver);
