// Solves A x = b for a small symmetric matrix with a positive diagonal, as A = L D L^T.
#pragma once

enum { SMALL_SYSTEM_MOST = 5 };

// Only the diagonal and what lies below it are used.
typedef struct SmallSystem {
    int size;
    float entries[SMALL_SYSTEM_MOST][SMALL_SYSTEM_MOST];
} SmallSystem;

// Replaces A with L below the diagonal and 1 / D on it.
void small_system_factor(SmallSystem *system);

// Replaces b with x. An equation that only repeats the ones before it gets 0.
void small_system_solve(const SmallSystem *system, float *values);
