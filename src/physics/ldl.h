// A x = b for a small symmetric matrix, by the factorisation A = L D L^T.
//
// A has `size` rows, one after another. Only its diagonal, which must not be negative, and what
// lies below it are used.
#pragma once

// A pivot that is a smaller fraction than this of its diagonal entry is only rounding error.
#define MIN_PIVOT_FRACTION 1e-6F

// Replaces A with L below the diagonal and 1 / D on it. Gaussian elimination, one row at a time.
static inline void ldl_factor(float *matrix, int size) {
    for (int i = 0; i < size; i++) {
        int row = i * size;
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                matrix[row + j] -= matrix[row + k] * matrix[j * size + k];
            }
        }
        float pivot = matrix[row + i];
        for (int j = 0; j < i; j++) {
            float multiple = matrix[row + j] * matrix[j * size + j];
            pivot -= multiple * matrix[row + j];
            matrix[row + j] = multiple;
        }
        matrix[row + i] = pivot > MIN_PIVOT_FRACTION * matrix[row + i] ? 1 / pivot : 0;
    }
}

// Replaces b with x. An equation that only repeats the ones before it gets 0.
static inline void ldl_solve(const float *factors, int size, float *values) {
    for (int i = 0; i < size; i++) {
        for (int j = 0; j < i; j++) {
            values[i] -= factors[i * size + j] * values[j];
        }
    }
    for (int i = size - 1; i >= 0; i--) {
        values[i] *= factors[i * size + i];
        for (int j = i + 1; j < size; j++) {
            values[i] -= factors[j * size + i] * values[j];
        }
    }
}
