// The solver moves the awake bodies through one step, in sub-steps, so that they obey their
// forces, contacts and joints.
#pragma once

#include "hover/physics.h"

typedef struct Solver Solver;

Solver *solver_create(void);
void solver_destroy(Solver *solver);

// The contacts and islands must have been found. It uses up the applied forces.
void solver_move_bodies(PhysicsWorld *world);
