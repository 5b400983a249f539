// A thread pool that runs parallel loops. A loop is cut into blocks, and whichever thread comes
// first takes each one, the caller among them. So a worker that has no core holds nobody up, and on
// a busy machine the caller simply does the work itself.
#pragma once

enum { MAX_POOL_THREADS = 64 };

// NULL is the pool of one thread, the caller's own. One thread at a time may use a pool.
typedef struct ThreadPool ThreadPool;

// Does the items from `begin` up to `end`. No item may write what another reads or writes, and
// that is why the result is the same however they are divided.
typedef void RangeTask(void *context, int begin, int end);

typedef struct Loop {
    RangeTask *task;
    void *context;
    int begin, end;
    int min_block; // A thread is not worth waking for fewer items than this.
} Loop;

// `threads` counts the caller. Where the system starts fewer, or none, the pool works with those.
ThreadPool *thread_pool_create(int threads);
void thread_pool_destroy(ThreadPool *pool);

// As many threads as were asked for, up to MAX_POOL_THREADS. No loop has more blocks.
int thread_pool_size(const ThreadPool *pool);

// Returns when every item is done. A task may not start another loop on the same pool.
void parallel_for(ThreadPool *pool, Loop loop);
