// A starter has no tuned solver: the line is found by your bending_relax. A change spreads slowly
// from gate to gate, so this relaxes a few far-apart gates first, and then twice as many.
#pragma once

#include "level/track/bending.h"

enum { COARSEST_STRIDE = 16, MIN_GATES = 16, SWEEPS = 100 };

// Relaxes every stride-th gate, and lays the line straight through those in between.
static inline void relax_with_stride(Gates *gates, int stride) {
    int count = gates->count / stride;
    Gates few = {NEW(Gate, count), count, gates->closed};
    for (int i = 0; i < count; i++) {
        few.items[i] = gates->items[i * gates->count / count];
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        bending_relax(&few);
    }
    for (int i = 0; i < count; i++) {
        int first = i * gates->count / count, next = (i + 1) * gates->count / count;
        double from = few.items[i].offset, to = few.items[(i + 1) % count].offset;
        for (int j = first; j < next; j++) {
            Gate *gate = &gates->items[j];
            double offset = from + (to - from) * (j - first) / (next - first);
            gate->offset = fmin(fmax(offset, gate->lowest), gate->highest);
        }
    }
    free(few.items);
}

static inline void bending_minimise(Gates *gates) {
    for (int i = 0; i < gates->count; i++) {
        gates->items[i].offset = (gates->items[i].lowest + gates->items[i].highest) / 2;
    }
    for (int stride = COARSEST_STRIDE; stride >= 1; stride /= 2) {
        if (stride == 1 || gates->count / stride >= MIN_GATES) {
            relax_with_stride(gates, stride);
        }
    }
}

static inline void bending_minimise_within(Gates *gates, double tolerance) {
    (void)tolerance;
    bending_minimise(gates);
}
