// Finds the line of least bending in linear time, with a banded solver.
#pragma once

#include "level/track/bending.h"

// ---- Band
// Solves A x = b in linear time, where A is symmetric, positive definite, and zero away from its
// diagonal.

enum { BAND_REACH = 4 }; // The furthest that an entry lies from the diagonal.

typedef struct BandRow {
    double entries[BAND_REACH + 1]; // entries[k] is k columns to the left of the diagonal.
    double value;                   // b on the way in, x on the way out.
} BandRow;

// ---- Bending solver
// Finds the line that repeating bending_relax would reach, in time linear in the count of gates.

// Sets every offset. Each gate must have lowest < highest.
void bending_minimise(Gates *gates);
