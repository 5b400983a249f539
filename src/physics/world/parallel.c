#include "physics/world/parallel.h"

#include "base/scalar.h"

#include <omp.h>
#include <stdint.h>

static int shares_of(const Loop *loop, int threads) {
    return clamp_int((loop->end - loop->begin) / loop->least_share, 1, threads);
}

// A thread gets the same end of every loop, and so finds its own bodies still in its cache.
static void run_share(const Loop *loop, int share, int shares) {
    int64_t length = loop->end - loop->begin;
    if (share < shares) {
        loop->task(loop->context, loop->begin + (int)(length * share / shares),
                   loop->begin + (int)(length * (share + 1) / shares));
    }
}

// Short loops all fall to the first thread, so between two of them nobody need wait.
static void run_on_team(int threads, const Loop *loops, int count) {
#pragma omp parallel num_threads(threads)
    {
        int team = omp_get_num_threads(); // It may be smaller than was asked for.
        for (int i = 0; i < count; i++) {
            int shares = shares_of(&loops[i], team);
            if (i > 0 && (shares > 1 || shares_of(&loops[i - 1], team) > 1)) {
#pragma omp barrier
            }
            run_share(&loops[i], omp_get_thread_num(), shares);
        }
    }
}

void parallel_run_in_turn(int threads, const Loop *loops, int count) {
    for (int i = 0; i < count && threads > 1; i++) {
        if (shares_of(&loops[i], threads) > 1) {
            run_on_team(threads, loops, count);
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        loops[i].task(loops[i].context, loops[i].begin, loops[i].end);
    }
}
