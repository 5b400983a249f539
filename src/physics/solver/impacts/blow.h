// Blows between pairs of bodies, with restitution and friction.
#pragma once

#include "physics/solver/state.h"

enum { VOLLEY_MOST_STRIKES = 8 };

typedef struct Strike {
    SolverContact *contact;
    bool touches[MANIFOLD_MOST_POINTS]; // Which of the patch's points take part.
} Strike;

// Blows that fall at the same moment on bodies that they share, as when a plank lands on two
// trestles. Dealt in turn, they would send it spinning away from whichever came first.
typedef struct Volley {
    float time; // s into the sub-step
    int count;
    Strike strikes[VOLLEY_MOST_STRIKES];
} Volley;

// Changes the velocities of the bodies that are struck.
void blows_deal(Solver *solver, const Volley *volley);
