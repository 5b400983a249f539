#include "physics/solver/tuned/contact_path.h"

#ifdef __x86_64__

#include "physics/solver/colouring.h"
#include "physics/solver/tuned/batch.h"
#include "physics/world/parallel.h"

enum { LEAST_CONTACTS = 4, LEAST_BATCHES_A_THREAD = 16 };

// The first aligned place in the solver's bytes.
static Batch *batches_of(const Solver *solver) {
    size_t to_boundary = -(uintptr_t)solver->batches.items % BATCH_ALIGNMENT;
    return (Batch *)(solver->batches.items + to_boundary);
}

static int batch_count(const Solver *solver) {
    return solver->batch_starts[OVERFLOW_COLOUR + 1];
}

// Cuts each run of one colour and one number of points into batches, and returns how many there
// are. With no batches to write to, it only counts.
static int cut_into_batches(Solver *solver, Batch *batches) {
    int count = 0;
    for (int colour = 0; colour <= OVERFLOW_COLOUR; colour++) {
        int lanes = colour == OVERFLOW_COLOUR ? 1 : BATCH_LANES;
        solver->batch_starts[colour] = count;
        for (int key = colouring_key(colour, 1); key < colouring_key(colour + 1, 1); key++) {
            int end = solver->key_starts[key + 1];
            for (int first = solver->key_starts[key]; first < end; first += lanes, count++) {
                if (batches != NULL) {
                    batches[count].first = first;
                    batches[count].count = min_int(lanes, end - first);
                }
            }
        }
    }
    solver->batch_starts[OVERFLOW_COLOUR + 1] = count;
    return count;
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

static void begin(Solver *solver) {
    int count = cut_into_batches(solver, NULL);
    ARRAY_RESIZE(&solver->batches, count * (int)sizeof(Batch) + BATCH_ALIGNMENT);
    cut_into_batches(solver, batches_of(solver));
    parallel_run(solver->threads,
                 (Loop){prepare_batches, solver, 0, count, LEAST_BATCHES_A_THREAD});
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
    PassTask task = {solver, pass};
    if (solver->threads == 1) {
        run_batches(&task, 0, batch_count(solver));
        return;
    }
    const int *starts = solver->batch_starts;
    for (int colour = 0; colour <= OVERFLOW_COLOUR; colour++) {
        Loop loop = {run_batches, &task, starts[colour], starts[colour + 1],
                     LEAST_BATCHES_A_THREAD};
        parallel_run(colour == OVERFLOW_COLOUR ? 1 : solver->threads, loop);
    }
}

static void record_batches(void *context, int begin, int end) {
    const Solver *solver = context;
    for (int i = begin; i < end; i++) {
        prefetch_patches(solver, &batches_of(solver)[min_int(i + 1, end - 1)]);
        batch_record(solver, &batches_of(solver)[i]);
    }
}

static void finish(Solver *solver) {
    parallel_run(solver->threads,
                 (Loop){record_batches, solver, 0, batch_count(solver), LEAST_BATCHES_A_THREAD});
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
