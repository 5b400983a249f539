// The contact solver's SIMD twin, which solves eight contacts at a time.
#pragma once

#include "physics/contact_solver.h"

// ---- Batch
// A batch is up to eight contacts of one colour and one number of points, laid side by side.
// Its functions need AVX2.

enum { BATCH_LANES = 8, BATCH_ALIGNMENT = 64 };

typedef struct Batch {
    int first, count; // In solver->contacts.
    int point_count;
    uint8_t moves_a, moves_b;           // A bit for each lane whose body can be moved.
    int a[BATCH_LANES], b[BATCH_LANES]; // Slots; the fixed one in a lane that is not used.
    // For each float of a ContactConstraint, the eight lanes.
    _Alignas(BATCH_ALIGNMENT) float fields[sizeof(ContactConstraint) / sizeof(float)][BATCH_LANES];
} Batch;

// ---- Contact path
// The contacts solved eight at a time by vector instructions, and shared among threads.

// The quickest path for the solver's contacts on this processor.
const ContactPath *contact_tuned_path(const Solver *solver);
