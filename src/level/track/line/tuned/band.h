// Solves A x = b in linear time, where A is symmetric, positive definite, and zero away from its
// diagonal.
#pragma once

enum { BAND_REACH = 4 }; // The furthest that an entry lies from the diagonal.

typedef struct BandRow {
    double entries[BAND_REACH + 1]; // entries[k] is k columns to the left of the diagonal.
    double value;                   // b on the way in, x on the way out.
} BandRow;

// Spoils the entries.
void band_solve(BandRow *rows, int count);
