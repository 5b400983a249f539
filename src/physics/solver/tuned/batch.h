// A batch is up to eight contacts of one colour and one number of points, laid side by side.
// Its functions need AVX2.
#pragma once

#include "physics/solver/constraints/contact.h"

enum { BATCH_LANES = 8, BATCH_ALIGNMENT = 64 };

typedef struct Batch {
    int first, count; // In solver->contacts.
    int point_count;
    uint8_t moves_a, moves_b;           // A bit for each lane whose body can be moved.
    int a[BATCH_LANES], b[BATCH_LANES]; // Slots; the fixed one in a lane that is not used.
    // For each float of a ContactConstraint, the eight lanes.
    _Alignas(BATCH_ALIGNMENT) float fields[sizeof(ContactConstraint) / sizeof(float)][BATCH_LANES];
} Batch;

// Fills in the rest of a batch, given `first` and `count`.
void batch_prepare(Solver *solver, Batch *batch);

void batches_run_pass(Solver *solver, Batch *batches, int count, Pass pass);

void batch_record(const Solver *solver, const Batch *batch);
