#include "base/parallel.h"
#include "base/random.h"
#include "support/test.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <threads.h>

enum { ITEMS = 300 };

static void count_visits(void *context, int begin, int end) {
    int *visits = context;
    for (int i = begin; i < end; i++) {
        visits[i]++;
    }
}

PROPERTY(every_item_is_done_once_before_a_loop_returns, 5) {
    Random random = random_seeded(SEED);
    const int sizes[] = {1, 2, 5, MAX_POOL_THREADS + 1};
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        ThreadPool *pool = thread_pool_create(sizes[size]);
        int visits[ITEMS] = {0}, expected[ITEMS] = {0};
        bool agree = true;
        for (int round = 0; round < 200; round++) {
            int begin = random_below(&random, ITEMS / 2),
                end = begin + random_below(&random, ITEMS / 2);
            parallel_for(pool, (Loop){count_visits, visits, begin, end, 1 + round % 9});
            count_visits(expected, begin, end);
            agree &= memcmp(visits, expected, sizeof visits) == 0;
        }
        ck_assert(agree);
        thread_pool_destroy(pool);
    }
}

typedef struct Meeting {
    atomic_int arrivals;
    pthread_t threads[2];
} Meeting;

// Neither of two blocks ends until both have begun, which takes two threads.
static void meet(void *context, int begin, int end) {
    (void)end;
    Meeting *meeting = context;
    meeting->threads[begin] = pthread_self();
    meeting->arrivals++;
    while (meeting->arrivals < 2) {
        thrd_yield();
    }
}

static void nap(void) {
    thrd_sleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

static void meet_and_linger(void *context, int begin, int end) {
    meet(context, begin, end);
    if (begin == 1) {
        nap();
        ((Meeting *)context)->arrivals++;
    }
}

TEST(a_sleeping_worker_wakes_for_a_loop_and_a_sleeping_caller_for_its_end) {
    ThreadPool *pool = thread_pool_create(2);
    nap();
    Meeting meeting = {0};
    parallel_for(pool, (Loop){meet_and_linger, &meeting, 0, 2, 1});
    ck_assert(!pthread_equal(meeting.threads[0], meeting.threads[1]));
    ck_assert_int_eq(meeting.arrivals, 3);
    thread_pool_destroy(pool);
}

static atomic_bool is_held;

static void hold_thread(int signal_number) {
    (void)signal_number;
    is_held = true;
    while (is_held) {
        nap();
    }
}

// A signal handler keeps the worker away, as a busy machine does. At a barrier this would hang.
TEST(loops_finish_while_a_worker_gets_no_processor_time) {
    ThreadPool *pool = thread_pool_create(2);
    Meeting meeting = {0};
    parallel_for(pool, (Loop){meet, &meeting, 0, 2, 1});
    struct sigaction old;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = hold_thread}, &old);
    nap();
    pthread_kill(meeting.threads[1], SIGUSR1);
    while (!is_held) {
        thrd_yield();
    }
    int visits[ITEMS] = {0};
    for (int round = 0; round < 100; round++) {
        parallel_for(pool, (Loop){count_visits, visits, 0, ITEMS, 1});
    }
    is_held = false;
    thread_pool_destroy(pool);
    sigaction(SIGUSR1, &old, NULL);
    ck_assert_int_eq(visits[0], 100);
    ck_assert_int_eq(visits[ITEMS - 1], 100);
}
