// Shares a loop among threads. The physics uses threads in no other way.
#pragma once

enum { LEAST_BODIES_A_THREAD = 200, LEAST_PAIRS_A_THREAD = 400 };

// Does the items from `begin` up to `end`. No item may write what another reads or writes, and
// that is why the result is the same however they are shared out.
typedef void RangeTask(void *context, int begin, int end);

typedef struct Loop {
    RangeTask *task;
    void *context;
    int begin, end;
    int least_share; // A thread is not worth waking for fewer items than this.
} Loop;

// Each loop ends before the next begins.
void parallel_run_in_turn(int threads, const Loop *loops, int count);

static inline void parallel_run(int threads, Loop loop) {
    parallel_run_in_turn(threads, &loop, 1);
}
