// The contact solver in SIMD: eight contacts at a time, on the world's threads.
#pragma once

#include "physics/contact_solver.h"

// The SIMD solver, or the scalar one where the processor lacks AVX2 or the contacts are few.
const ContactSolver *contact_solver_simd(const Solver *solver);
