// Work stealing, after the solver of Box2D 3 (Erin Catto). Unlike a barrier, which waits for every
// thread to arrive, the end of a loop waits only for the blocks that other threads have begun.
#include "base/parallel.h"

#include "base/maths.h"
#include "base/memory.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <threads.h>

// A physics step has hundreds of short loops, and sleeping between them would cost more than they
// take. So a thread that waits first polls for some tens of microseconds, and only then sleeps.
enum { MAX_CALLER_POLLS = 100000, MAX_WORKER_YIELDS = 200 };

enum { NO_BLOCK = -1 };

typedef struct Worker {
    ThreadPool *pool;
    int home_block; // Taking the same block of every loop, it finds its data still in its cache.
    thrd_t thread;
} Worker;

struct ThreadPool {
    int size, worker_count;
    Worker workers[MAX_POOL_THREADS - 1];

    // A worker reads these two only while it holds a block, and until then they cannot change.
    Loop loop;
    int block_count;

    _Atomic uint64_t unclaimed; // A bit for each block.
    atomic_int unfinished;      // Blocks, whether claimed or not.

    mtx_t lock; // Held to fall asleep and to wake a sleeper, so that no signal is missed.
    cnd_t has_work, has_finished;
    atomic_bool worker_sleeps, caller_sleeps, is_closing;
};

// ---- Blocks

// Takes the preferred block if it is free, and otherwise steals another.
static int claim_block(ThreadPool *pool, int preferred) {
    uint64_t unclaimed = atomic_load(&pool->unclaimed);
    while (unclaimed != 0) {
        int block = unclaimed >> preferred & 1 ? preferred : __builtin_ctzll(unclaimed);
        uint64_t rest = unclaimed & ~(UINT64_C(1) << block);
        if (atomic_compare_exchange_weak(&pool->unclaimed, &unclaimed, rest)) {
            return block;
        }
    }
    return NO_BLOCK;
}

static void run_block(ThreadPool *pool, int block) {
    const Loop *loop = &pool->loop;
    int64_t length = loop->end - loop->begin;
    loop->task(loop->context, loop->begin + (int)(length * block / pool->block_count),
               loop->begin + (int)(length * (block + 1) / pool->block_count));
    atomic_fetch_sub(&pool->unfinished, 1);
}

// A sleeper raises its flag and then looks for news; the waker gives the news and then looks at the
// flag. At least one of them sees what the other did.
static void wake(ThreadPool *pool, atomic_bool *sleeps, cnd_t *condition) {
    if (atomic_load(sleeps)) {
        mtx_lock(&pool->lock);
        atomic_store(sleeps, false);
        mtx_unlock(&pool->lock);
        cnd_broadcast(condition);
    }
}

// ---- The workers

static bool is_idle(ThreadPool *pool) {
    return atomic_load(&pool->unclaimed) == 0 && !atomic_load(&pool->is_closing);
}

// Yielding hands a busy core to others now, while this thread holds no block.
static void wait_for_work(ThreadPool *pool) {
    for (int i = 0; i < MAX_WORKER_YIELDS; i++) {
        thrd_yield();
        if (!is_idle(pool)) {
            return;
        }
    }
    mtx_lock(&pool->lock);
    atomic_store(&pool->worker_sleeps, true);
    while (is_idle(pool) && atomic_load(&pool->worker_sleeps)) {
        cnd_wait(&pool->has_work, &pool->lock);
    }
    mtx_unlock(&pool->lock);
}

static int run_worker(void *argument) {
    const Worker *worker = argument;
    ThreadPool *pool = worker->pool;
    while (!atomic_load(&pool->is_closing)) {
        int block = claim_block(pool, worker->home_block);
        if (block == NO_BLOCK) {
            wait_for_work(pool);
        } else {
            run_block(pool, block);
            if (atomic_load(&pool->unfinished) == 0) {
                wake(pool, &pool->caller_sleeps, &pool->has_finished);
            }
        }
    }
    return 0;
}

// ---- The caller

// A worker may have lost its core in mid-block. By sleeping, the caller offers it this one.
static void wait_for_blocks(ThreadPool *pool) {
    for (int i = 0; i < MAX_CALLER_POLLS; i++) {
        if (atomic_load(&pool->unfinished) == 0) {
            return;
        }
    }
    while (atomic_load(&pool->unfinished) > 0) {
        mtx_lock(&pool->lock);
        atomic_store(&pool->caller_sleeps, true);
        if (atomic_load(&pool->unfinished) > 0) {
            cnd_wait(&pool->has_finished, &pool->lock);
        }
        mtx_unlock(&pool->lock);
    }
}

void parallel_for(ThreadPool *pool, Loop loop) {
    int blocks = min_int((loop.end - loop.begin) / loop.min_block, thread_pool_size(pool));
    if (blocks <= 1) {
        loop.task(loop.context, loop.begin, loop.end);
        return;
    }
    pool->loop = loop;
    pool->block_count = blocks;
    atomic_store(&pool->unfinished, blocks);
    uint64_t all_blocks = UINT64_MAX >> (MAX_POOL_THREADS - blocks);
    atomic_store(&pool->unclaimed, all_blocks & ~UINT64_C(1)); // The first is the caller's.
    wake(pool, &pool->worker_sleeps, &pool->has_work);
    for (int block = 0; block != NO_BLOCK; block = claim_block(pool, 0)) {
        run_block(pool, block);
    }
    wait_for_blocks(pool);
}

ThreadPool *thread_pool_create(int threads) {
    if (threads <= 1) {
        return NULL;
    }
    ThreadPool *pool = NEW(ThreadPool, 1);
    pool->size = min_int(threads, MAX_POOL_THREADS);
    mtx_init(&pool->lock, mtx_plain);
    cnd_init(&pool->has_work);
    cnd_init(&pool->has_finished);
    for (int block = 1; block < pool->size; block++) {
        Worker *worker = &pool->workers[pool->worker_count];
        *worker = (Worker){.pool = pool, .home_block = block};
        pool->worker_count += thrd_create(&worker->thread, run_worker, worker) == thrd_success;
    }
    return pool;
}

void thread_pool_destroy(ThreadPool *pool) {
    if (pool == NULL) {
        return;
    }
    atomic_store(&pool->is_closing, true);
    wake(pool, &pool->worker_sleeps, &pool->has_work);
    for (int i = 0; i < pool->worker_count; i++) {
        thrd_join(pool->workers[i].thread, NULL);
    }
    cnd_destroy(&pool->has_work);
    cnd_destroy(&pool->has_finished);
    mtx_destroy(&pool->lock);
    free(pool);
}

int thread_pool_size(const ThreadPool *pool) {
    return pool == NULL ? 1 : pool->size;
}
