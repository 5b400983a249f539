// A starter has no tuned solver: every contact takes the plain path, through your functions.
#pragma once

#include "physics/contact_solver.h"

static inline const ContactSolver *contact_solver_simd(const Solver *solver) {
    (void)solver;
    return contact_solver_scalar();
}
