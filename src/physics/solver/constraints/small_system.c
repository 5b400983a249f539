#include "physics/solver/constraints/small_system.h"

// A pivot that is a smaller share than this of its diagonal entry is only rounding error.
#define LEAST_PIVOT_SHARE 1e-6F

// Gaussian elimination, one row at a time.
void small_system_factor(SmallSystem *system) {
    for (int i = 0; i < system->size; i++) {
        float *row = system->entries[i];
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                row[j] -= row[k] * system->entries[j][k];
            }
        }
        float pivot = row[i];
        for (int j = 0; j < i; j++) {
            float multiple = row[j] * system->entries[j][j];
            pivot -= multiple * row[j];
            row[j] = multiple;
        }
        row[i] = pivot > LEAST_PIVOT_SHARE * row[i] ? 1 / pivot : 0;
    }
}

void small_system_solve(const SmallSystem *system, float *values) {
    for (int i = 0; i < system->size; i++) {
        for (int j = 0; j < i; j++) {
            values[i] -= system->entries[i][j] * values[j];
        }
    }
    for (int i = system->size - 1; i >= 0; i--) {
        values[i] *= system->entries[i][i];
        for (int j = i + 1; j < system->size; j++) {
            values[i] -= system->entries[j][i] * values[j];
        }
    }
}
