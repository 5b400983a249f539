// The solver moves the awake bodies through one step, in substeps.
#pragma once

#include "hover/physics.h"
#include "physics/solver_state.h"
#include "physics/world.h"

// ---- Levels
// How finely each island is stepped. Most take the fewest sub-steps; one that is harder to solve
// goes up a level or more, and each level halves its sub-steps' length.

enum { MAX_LEVEL = 4 };

// ---- Motion
// Moves the solver's bodies by semi-implicit Euler: the velocity first, and then the position.

// The same for one body and any time, which may be negative.
void motion_coast(Solver *solver, int slot, float dt);

// ---- Solver
// The solver moves the awake bodies through one step, in sub-steps, so that they obey their
// forces, contacts and joints.

typedef struct Solver Solver;

Solver *solver_create(void);
void solver_destroy(Solver *solver);

// The contacts and islands must have been found. It uses up the applied forces.
void solver_move_bodies(PhysicsWorld *world);
