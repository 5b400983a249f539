// The racing line as a least-squares problem. The line passes through a row of gates, one on each
// cross-section; choose where it crosses each, so that its bending energy
//     E = integral of curvature^2 along the line
// is least. A springy steel strip threaded through the gates would settle in the same shape.
#pragma once

#include "base/memory.h"

// The line crosses it at centre + offset * across, with the offset from `lowest` to `highest`.
// Doubles, because a long straight bends so little that a float's rounding would swamp it.
typedef struct Gate {
    Vec3 centre;            // m
    Vec3 across;            // How far one metre of offset goes.
    Vec3 vertical;          // Bending is measured as seen from along this unit vector.
    double lowest, highest; // m
    double offset;          // m
    double weight;          // How much bending counts here; 1 on ordinary road.
    double length_weight;   // How much a metre to the next gate counts; only the solver heeds it.
} Gate;

typedef struct Gates {
    Gate *items;
    int count;
    bool closed; // An open line does not bend at its two ends.
} Gates;

// One gate's residual r, with its row of the Jacobian. E is the sum of the squares of the values.
typedef struct Residual {
    double value;
    double slopes[3]; // d value / d offset, for the gate before, this gate and the gate after.
} Residual;

// 1/m of the circle through three points; positive turns right, and 0 where two of them are one.
float curvature_through(Vec2 a, Vec2 b, Vec2 c);

// Any index wraps round.
Residual bending_residual(const Gates *gates, int index);

// The distance from one gate to the next, with its derivatives by those two gates' offsets.
typedef struct ChordLength {
    double slopes[2];
    double bends[2]; // The second derivative by offsets a and b is bends[a] bends[b].
} ChordLength;

ChordLength bending_chord_length(const Gates *gates, int index);

// E, in 1/m.
double bending_energy(const Gates *gates);

// Moves each gate's offset in turn to where it bends the line least, with the others held still.
// Repeating this finds the best line, but a change takes n^4 sweeps to spread over n gates:
// bending_minimise gets to the same line in a few dozen steps.
void bending_relax(Gates *gates);
