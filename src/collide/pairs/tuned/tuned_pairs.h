// Twins of the pair functions that search for the separating axis eight candidates at a time.
#pragma once

#include "collide/pairs/pairs.h"

// Like pair_function, with the same results bit for bit. Where there is no twin, or the processor
// lacks AVX2, it gives the plain function.
PairFunction *tuned_pair_function(ColliderKind first, ColliderKind second);
