#include "physics/world/parallel.h"

#include <stdint.h>

static int share_start(const Loop *loop, int share, int shares) {
    return loop->begin + (int)((int64_t)(loop->end - loop->begin) * share / shares);
}

// A thread gets the same end of every loop, and so finds its own bodies still in its cache.
void parallel_run(int threads, Loop loop) {
    int most_shares = (loop.end - loop.begin) / loop.least_share;
    int shares = most_shares < threads ? most_shares : threads;
    if (shares <= 1) {
        loop.task(loop.context, loop.begin, loop.end);
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads)
    for (int share = 0; share < shares; share++) {
        loop.task(loop.context, share_start(&loop, share, shares),
                  share_start(&loop, share + 1, shares));
    }
}
