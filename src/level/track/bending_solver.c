// Minimises the bending energy for all the gates at once.
#include "level/track/bending_solver.h"

#include "base/maths.h"

// ---- The banded linear solver
// Solves A x = b in linear time, where A is symmetric, positive definite, and zero away from its
// diagonal.

enum { HALF_BANDWIDTH = 4 }; // The furthest that an entry lies from the diagonal.

typedef struct BandRow {
    double entries[HALF_BANDWIDTH + 1]; // entries[k] is k columns to the left of the diagonal.
    double value;                       // b on the way in, x on the way out.
} BandRow;

// Gaussian elimination in place, which keeps both the symmetry and the band: A = L D L^T.
static void band_solve(BandRow *rows, int count) {
    for (int pivot = 0; pivot < count; pivot++) {
        double inverse = 1 / rows[pivot].entries[0];
        for (int below = min_int(HALF_BANDWIDTH, count - 1 - pivot); below >= 1; below--) {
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
        for (int below = 1; below <= min_int(HALF_BANDWIDTH, count - 1 - i); below++) {
            rows[i].value -= rows[i + below].entries[below] * rows[i + below].value;
        }
    }
}

// ---- The interior-point method
// A primal-dual method with Gauss-Newton steps (Nocedal and Wright, "Numerical Optimization",
// 2006).
//
// Each end of a gate pushes the line away with a force z, its Lagrange multiplier. At the best line
// z s = 0, where s is the slack to that end: either it touches, or there is no force. The method
// asks for z s = mu instead, which keeps the line inside, and shrinks mu at every step. A step
// solves
//     (J^T J + z/s) dx = -J^T r + mu/s
// for all the offsets at once, where r holds the residuals and J their slopes.

#define FIRST_MU 1e-2 // Far stronger than any bend, so that the first steps are long ones.
#define LAST_MU 1e-12
#define MU_SHRINKAGE 0.2
#define BOUNDARY_FRACTION 0.98 // How near one step may go to the nearest bound.

enum { MAX_STEPS = 100 };

// One end of a gate.
typedef struct GateBound {
    double slack;        // s
    double dual;         // z
    double slack_change; // For a whole step.
    double dual_change;
} GateBound;

typedef struct InteriorPoint {
    Gates *gates;
    BandRow *rows;
    GateBound *bounds; // The low end and the high end of each gate.
    double mu;
} InteriorPoint;

// A ring's last gates are coupled to its first, far from the diagonal. Taking the gates alternately
// from both ends brings all neighbours within four rows of each other.
static int row_of(int gate, int count) {
    gate += gate < 0 ? count : gate >= count ? -count : 0;
    return 2 * gate < count ? 2 * gate : 2 * (count - gate) - 1;
}

static void add_residual(InteriorPoint *solver, int gate) {
    Residual residual = bending_residual(solver->gates, gate);
    int count = solver->gates->count;
    const int rows[3] = {row_of(gate - 1, count), row_of(gate, count), row_of(gate + 1, count)};
    for (int a = 0; a < 3; a++) {
        solver->rows[rows[a]].value -= residual.slopes[a] * residual.value;
        for (int b = 0; b <= a; b++) {
            solver->rows[max_int(rows[a], rows[b])].entries[abs(rows[a] - rows[b])] +=
                residual.slopes[a] * residual.slopes[b];
        }
    }
}

// The step minimises half of the cost, as J^T r is half of the slope of the sum of r^2.
static void add_length(InteriorPoint *solver, int gate) {
    double weight = solver->gates->items[gate].length_weight / 2;
    if (weight == 0) {
        return;
    }
    ChordLength length = bending_chord_length(solver->gates, gate);
    int count = solver->gates->count;
    const int rows[2] = {row_of(gate, count), row_of(gate + 1, count)};
    for (int a = 0; a < 2; a++) {
        solver->rows[rows[a]].value -= weight * length.slopes[a];
        for (int b = 0; b <= a; b++) {
            solver->rows[max_int(rows[a], rows[b])].entries[abs(rows[a] - rows[b])] +=
                weight * length.bends[a] * length.bends[b];
        }
    }
}

static void solve_for_step(InteriorPoint *solver) {
    int count = solver->gates->count;
    for (int i = 0; i < count; i++) {
        const GateBound *low = &solver->bounds[2 * i];
        const GateBound *high = low + 1;
        solver->rows[row_of(i, count)] =
            (BandRow){.entries = {low->dual / low->slack + high->dual / high->slack},
                      .value = solver->mu / low->slack - solver->mu / high->slack};
    }
    for (int i = 0; i < count; i++) {
        add_residual(solver, i);
        add_length(solver, i);
    }
    band_solve(solver->rows, count);
    for (int i = 0; i < 2 * count; i++) {
        GateBound *bound = &solver->bounds[i];
        double move = solver->rows[row_of(i / 2, count)].value;
        bound->slack_change = i % 2 == 0 ? move : -move;
        bound->dual_change =
            (solver->mu - bound->dual * bound->slack_change) / bound->slack - bound->dual;
    }
}

// As much of `fraction` as leaves the value positive.
static double keep_positive(double fraction, double value, double change) {
    return fraction * change < -BOUNDARY_FRACTION * value ? -BOUNDARY_FRACTION * value / change
                                                          : fraction;
}

// Returns the mean of z s afterwards.
static double take_step(InteriorPoint *solver) {
    int bound_count = 2 * solver->gates->count;
    double slack_fraction = 1;
    for (int i = 0; i < bound_count; i++) {
        slack_fraction =
            keep_positive(slack_fraction, solver->bounds[i].slack, solver->bounds[i].slack_change);
    }
    double total = 0;
    for (int i = 0; i < bound_count; i++) {
        GateBound *bound = &solver->bounds[i];
        bound->slack += slack_fraction * bound->slack_change;
        bound->dual +=
            keep_positive(slack_fraction, bound->dual, bound->dual_change) * bound->dual_change;
        total += bound->slack * bound->dual;
    }
    for (int i = 0; i < solver->gates->count; i++) {
        Gate *gate = &solver->gates->items[i];
        gate->offset = gate->lowest + solver->bounds[2 * i].slack;
    }
    return total / bound_count;
}

void bending_minimise_within(Gates *gates, double last_mu) {
    InteriorPoint solver = {gates, NEW(BandRow, gates->count), NEW(GateBound, 2 * gates->count),
                            FIRST_MU};
    for (int i = 0; i < gates->count; i++) {
        Gate *gate = &gates->items[i];
        double slack = (gate->highest - gate->lowest) / 2;
        gate->offset = gate->lowest + slack;
        solver.bounds[2 * i] = solver.bounds[2 * i + 1] = (GateBound){slack, FIRST_MU / slack};
    }
    for (int step = 0; step < MAX_STEPS && solver.mu > last_mu; step++) {
        solve_for_step(&solver);
        solver.mu = MU_SHRINKAGE * take_step(&solver);
    }
    free(solver.rows);
    free(solver.bounds);
}

void bending_minimise(Gates *gates) {
    bending_minimise_within(gates, LAST_MU);
}
