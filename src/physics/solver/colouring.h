// Colours the contacts so that no two of one colour move the same body. Those of a colour can then
// be solved in any order, or all at once, with the same result: this is what lets vector
// instructions and threads match the plain loop bit for bit.
#pragma once

#include "physics/solver/state.h"

// Sorts solver->unsorted into solver->contacts, by colour and then by the number of points.
void colouring_sort_contacts(Solver *solver);

static inline int colouring_key(int colour, int point_count) {
    return colour * MANIFOLD_MOST_POINTS + point_count - 1;
}

// Where a colour's contacts begin; they end where the next colour's begin.
static inline int colouring_start(const Solver *solver, int colour) {
    return solver->key_starts[colouring_key(colour, 1)];
}
