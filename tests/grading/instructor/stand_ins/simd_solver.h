// A starter has no tuned solver: every contact takes the plain path, through your functions.
#pragma once

#include "physics/contact_solver.h"

static inline const ContactPath *contact_tuned_path(const Solver *solver) {
    (void)solver;
    return contact_reference_path();
}
