#include "physics/solver/tuned/contact_path.h"

#ifdef __x86_64__

#include "physics/solver/colouring.h"
#include "physics/solver/tuned/batch.h"

enum { LEAST_CONTACTS = 4, MIN_BATCHES_PER_THREAD = 8 };

// The first aligned place in the solver's bytes.
static Batch *batches_of(const Solver *solver) {
    size_t to_boundary = -(uintptr_t)solver->batches.items % BATCH_ALIGNMENT;
    return (Batch *)(solver->batches.items + to_boundary);
}

// With no batches to write to, it only counts them.
typedef struct Cutter {
    Batch *batches;
    int count;
} Cutter;

// Cuts one thread's share of a run of contacts that have one colour and one number of points.
static void cut_share(Cutter *cutter, const Solver *solver, int key, int share) {
    int begin = solver->key_starts[key];
    int end = solver->key_starts[key + 1];
    int whole = (end - begin + BATCH_LANES - 1) / BATCH_LANES;
    int shares = thread_pool_size(solver->world->threads);
    for (int i = whole * share / shares; i < whole * (share + 1) / shares; i++) {
        if (cutter->batches != NULL) {
            Batch *batch = &cutter->batches[cutter->count];
            batch->first = begin + i * BATCH_LANES;
            batch->count = min_int(BATCH_LANES, end - batch->first);
        }
        cutter->count++;
    }
}

// Within a colour the batches lie share by share. Each thread then has the same mix of light and
// heavy batches, and the same bodies in every colour.
static int cut_into_batches(Solver *solver, Batch *batches) {
    Cutter cutter = {batches, 0};
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        solver->batch_starts[colour] = cutter.count;
        bool is_used = colouring_start(solver, colour + 1) > colouring_start(solver, colour);
        for (int share = 0; share < thread_pool_size(solver->world->threads) && is_used; share++) {
            for (int points = 1; points <= MANIFOLD_MOST_POINTS; points++) {
                cut_share(&cutter, solver, colouring_key(colour, points), share);
            }
        }
    }
    solver->batch_starts[COLOUR_COUNT] = cutter.count;
    return cutter.count;
}

static void run_by_colour(const Solver *solver, RangeTask *task, void *context) {
    const int *starts = solver->batch_starts;
    ThreadPool *threads = solver->world->threads;
    if (thread_pool_size(threads) == 1) {
        task(context, 0, starts[COLOUR_COUNT]);
        return;
    }
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        if (starts[colour + 1] > starts[colour]) {
            parallel_for(threads, (Loop){task, context, starts[colour], starts[colour + 1],
                                         MIN_BATCHES_PER_THREAD});
        }
    }
}

// Colouring has scattered the patches, so the processor cannot guess which come next.
static void prefetch_patches(const Solver *solver, const Batch *batch) {
    for (int i = batch->first; i < batch->first + batch->count; i++) {
        patch_prefetch(solver->contacts.items[i].patch);
    }
}

static void prepare_batches(void *context, int begin, int end) {
    Solver *solver = context;
    for (int i = begin; i < end; i++) {
        prefetch_patches(solver, &batches_of(solver)[min_int(i + 1, end - 1)]);
        batch_prepare(solver, &batches_of(solver)[i]);
    }
}

// Contacts of the overflow may share bodies, so each would take a whole batch to itself. The scalar
// functions solve them in an eighth of that memory.
static int overflow_start(const Solver *solver) {
    return colouring_start(solver, OVERFLOW_COLOUR);
}

static void begin(Solver *solver) {
    int count = cut_into_batches(solver, NULL);
    ARRAY_RESIZE(&solver->batches, count * (int)sizeof(Batch) + BATCH_ALIGNMENT);
    cut_into_batches(solver, batches_of(solver));
    run_by_colour(solver, prepare_batches, solver);
    contacts_prepare_from(solver, overflow_start(solver));
}

typedef struct PassTask {
    Solver *solver;
    Pass pass;
} PassTask;

static void run_batches(void *context, int begin, int end) {
    const PassTask *task = context;
    batches_run_pass(task->solver, batches_of(task->solver) + begin, end - begin, task->pass);
}

static void run_pass(Solver *solver, Pass pass) {
    run_by_colour(solver, run_batches, &(PassTask){solver, pass});
    contacts_run_from(solver, overflow_start(solver), pass);
}

static void record_batches(void *context, int begin, int end) {
    const Solver *solver = context;
    for (int i = begin; i < end; i++) {
        prefetch_patches(solver, &batches_of(solver)[min_int(i + 1, end - 1)]);
        batch_record(solver, &batches_of(solver)[i]);
    }
}

static void finish(Solver *solver) {
    run_by_colour(solver, record_batches, solver);
    contacts_record_from(solver, overflow_start(solver));
}

const ContactPath *contact_tuned_path(const Solver *solver) {
    static const ContactPath path = {begin, run_pass, finish};
    bool worthwhile = solver->contacts.count >= LEAST_CONTACTS && __builtin_cpu_supports("avx2");
    return worthwhile ? &path : contact_reference_path();
}

#else

const ContactPath *contact_tuned_path(const Solver *solver) {
    (void)solver;
    return contact_reference_path();
}

#endif
