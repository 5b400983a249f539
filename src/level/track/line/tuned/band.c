#include "level/track/line/tuned/band.h"

#include "base/scalar.h"

// Gaussian elimination, which keeps both the symmetry and the band: A = L D L^T.
void band_solve(BandRow *rows, int count) {
    for (int pivot = 0; pivot < count; pivot++) {
        double inverse = 1 / rows[pivot].entries[0];
        for (int below = min_int(BAND_REACH, count - 1 - pivot); below >= 1; below--) {
            BandRow *row = &rows[pivot + below];
            double factor = row->entries[below] * inverse;
            for (int column = 1; column <= below; column++) {
                row->entries[below - column] -= factor * rows[pivot + column].entries[column];
            }
            row->value -= factor * rows[pivot].value;
            row->entries[below] = factor;
        }
        rows[pivot].value *= inverse;
    }
    for (int i = count - 1; i >= 0; i--) {
        for (int below = 1; below <= min_int(BAND_REACH, count - 1 - i); below++) {
            rows[i].value -= rows[i + below].entries[below] * rows[i + below].value;
        }
    }
}
