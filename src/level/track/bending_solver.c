#include "level/track/bending_solver.h"

#include "base/maths.h"

// ---- Band

// Spoils the entries.
// Gaussian elimination, which keeps both the symmetry and the band: A = L D L^T.
static void band_solve(BandRow *rows, int count) {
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

// ---- Bending solver
// A primal-dual interior-point method with Gauss-Newton steps.
//
// Each end of a gate pushes the line away with a force z, and at the best line z s = 0, where s is
// the gap to that end: either it touches, or there is no push. The method asks for z s = mu
// instead, which keeps the line inside, and shrinks mu at every step. A step solves
//     (J^T J + z/s) dx = -J^T r + mu/s
// for all the offsets at once, where r holds the bends and J their slopes.

#define FIRST_MU 1e-2 // Far stronger than any bend, so that the first steps are long ones.
#define LAST_MU 1e-12
#define MU_SHRINKAGE 0.2
#define BOUNDARY_SHARE 0.98 // Of the way to the nearest limit, that one step may go.

enum { MAX_STEPS = 100 };

// One end of a gate.
typedef struct Post {
    double gap;        // s
    double push;       // z
    double gap_change; // For a whole step.
    double push_change;
} Post;

typedef struct Solver {
    Gates *gates;
    BandRow *rows;
    Post *posts; // The low end and the high end of each gate.
    double mu;
} Solver;

// A ring's last gates are coupled to its first, far from the diagonal. Taking the gates alternately
// from both ends brings all neighbours within four rows of each other.
static int row_of(int gate, int count) {
    gate += gate < 0 ? count : gate >= count ? -count : 0;
    return 2 * gate < count ? 2 * gate : 2 * (count - gate) - 1;
}

static void add_bend(Solver *solver, int gate) {
    Bend bend = bend_at(solver->gates, gate);
    int count = solver->gates->count;
    const int rows[3] = {row_of(gate - 1, count), row_of(gate, count), row_of(gate + 1, count)};
    for (int a = 0; a < 3; a++) {
        solver->rows[rows[a]].value -= bend.slopes[a] * bend.value;
        for (int b = 0; b <= a; b++) {
            solver->rows[max_int(rows[a], rows[b])].entries[abs(rows[a] - rows[b])] +=
                bend.slopes[a] * bend.slopes[b];
        }
    }
}

static void solve_for_step(Solver *solver) {
    int count = solver->gates->count;
    for (int i = 0; i < count; i++) {
        const Post *low = &solver->posts[2 * i];
        const Post *high = low + 1;
        solver->rows[row_of(i, count)] =
            (BandRow){.entries = {low->push / low->gap + high->push / high->gap},
                      .value = solver->mu / low->gap - solver->mu / high->gap};
    }
    for (int i = 0; i < count; i++) {
        add_bend(solver, i);
    }
    band_solve(solver->rows, count);
    for (int i = 0; i < 2 * count; i++) {
        Post *post = &solver->posts[i];
        double move = solver->rows[row_of(i / 2, count)].value;
        post->gap_change = i % 2 == 0 ? move : -move;
        post->push_change = (solver->mu - post->push * post->gap_change) / post->gap - post->push;
    }
}

// As much of `share` as leaves the value positive.
static double keep_positive(double share, double value, double change) {
    return share * change < -BOUNDARY_SHARE * value ? -BOUNDARY_SHARE * value / change : share;
}

// Returns the mean of z s afterwards.
static double take_step(Solver *solver) {
    int post_count = 2 * solver->gates->count;
    double gap_share = 1;
    for (int i = 0; i < post_count; i++) {
        gap_share = keep_positive(gap_share, solver->posts[i].gap, solver->posts[i].gap_change);
    }
    double total = 0;
    for (int i = 0; i < post_count; i++) {
        Post *post = &solver->posts[i];
        post->gap += gap_share * post->gap_change;
        post->push += keep_positive(gap_share, post->push, post->push_change) * post->push_change;
        total += post->gap * post->push;
    }
    for (int i = 0; i < solver->gates->count; i++) {
        Gate *gate = &solver->gates->items[i];
        gate->offset = gate->lowest + solver->posts[2 * i].gap;
    }
    return total / post_count;
}

void bending_minimise(Gates *gates) {
    Solver solver = {gates, NEW(BandRow, gates->count), NEW(Post, 2 * gates->count), FIRST_MU};
    for (int i = 0; i < gates->count; i++) {
        Gate *gate = &gates->items[i];
        double gap = (gate->highest - gate->lowest) / 2;
        gate->offset = gate->lowest + gap;
        solver.posts[2 * i] = solver.posts[2 * i + 1] = (Post){gap, FIRST_MU / gap};
    }
    for (int step = 0; step < MAX_STEPS && solver.mu > LAST_MU; step++) {
        solve_for_step(&solver);
        solver.mu = MU_SHRINKAGE * take_step(&solver);
    }
    free(solver.rows);
    free(solver.posts);
}
