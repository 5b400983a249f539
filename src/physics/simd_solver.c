// The contact solver's SIMD twin: batches of eight, and their threads.
#include "physics/simd_solver.h"

// ---- Batch
// The twin of constraints/contact_solve.c, function for function. Read that first.

#ifdef __x86_64__

#include "physics/simd_maths.h"

typedef struct LanesSoftness {
    Lanes bias_rate, mass_scale, impulse_scale;
} LanesSoftness;

// A ContactConstraint with eight lanes in place of each float.
typedef struct LanesConstraint {
    Lanes normal[MANIFOLD_MAX_POINTS];
    Lanes3 friction;
    Lanes normal_sum;
    Lanes tangent_sums[2];
    Lanes inverse_mass_a, inverse_mass_b;
    LanesSoftness softness;
    Lanes coefficient;
    Lanes friction_mass;
    Lanes masses[MANIFOLD_MAX_POINTS];
    Lanes separations[MANIFOLD_MAX_POINTS];
    LanesRow tangents[2];
    LanesRow normals[MANIFOLD_MAX_POINTS];
    LanesRow twist;
    Lanes unused[2];
} LanesConstraint;

_Static_assert(sizeof(LanesConstraint) == LANE_COUNT * sizeof(ContactConstraint), "They mirror");
_Static_assert(offsetof(LanesConstraint, normals) ==
                   LANE_COUNT * offsetof(ContactConstraint, normals),
               "They mirror");

// Fills in the rest of a batch, given `first` and `count`.
static WITH_AVX2 void batch_prepare(Solver *solver, Batch *batch) {
    static const ContactConstraint nothing = {0};
    ContactConstraint constraints[LANE_COUNT];
    const float *records[LANE_COUNT];
    SolverContact *contacts = &solver->contacts.items[batch->first];
    batch->point_count = contacts[0].patch->point_count;
    batch->moves_a = batch->moves_b = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const ContactConstraint *constraint = &nothing;
        if (lane < batch->count) {
            contact_prepare(solver, &contacts[lane], &constraints[lane]);
            constraint = &constraints[lane];
        }
        records[lane] = (const float *)constraint;
        batch->a[lane] = lane < batch->count ? contacts[lane].a : FIXED_SLOT;
        batch->b[lane] = lane < batch->count ? contacts[lane].b : FIXED_SLOT;
        batch->moves_a |= (uint8_t)((constraint->inverse_mass_a > 0) << lane);
        batch->moves_b |= (uint8_t)((constraint->inverse_mass_b > 0) << lane);
    }
    size_t used =
        batch->point_count == 1 ? offsetof(ContactConstraint, normals[1]) : sizeof nothing;
    for (int field = 0; (size_t)field * sizeof(float) < used; field += 4) {
        lanes_load_four(records, field, (Lanes *)batch->fields[field]);
    }
}

static void batch_record(const Solver *solver, const Batch *batch) {
    for (int lane = 0; lane < batch->count; lane++) {
        float fields[sizeof(ContactImpulses) / sizeof(float)];
        for (int field = 0; field < COUNT_OF(fields); field++) {
            fields[field] = batch->fields[field][lane];
        }
        ContactImpulses impulses;
        memcpy(&impulses, fields, sizeof impulses);
        contact_record(solver, &impulses, solver->contacts.items[batch->first + lane].patch);
    }
}

LANES_INLINE LanesMotion gather(const Motion *motions, const int *slots) {
    const float *records[LANE_COUNT];
#pragma GCC unroll 8
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        records[lane] = (const float *)&motions[slots[lane]];
    }
    Lanes fields[2 * 4];
    lanes_load_four(records, 0, &fields[0]);
    lanes_load_four(records, 4, &fields[4]);
    return (LanesMotion){{fields[0], fields[1], fields[2]}, {fields[3], fields[4], fields[5]}};
}

LANES_INLINE void scatter(Motion *motions, const int *slots, unsigned moves, LanesMotion motion) {
    Motion discarded;
    float *records[LANE_COUNT];
#pragma GCC unroll 8
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        records[lane] = (float *)(moves >> lane & 1 ? &motions[slots[lane]] : &discarded);
    }
    Lanes3 linear = motion.linear;
    Lanes3 angular = motion.angular;
    lanes_store_four(records, 0, linear.x, linear.y, linear.z, angular.x);
    lanes_store_four(records, 4, angular.y, angular.z, lanes_of(0), lanes_of(0));
}

LANES_INLINE void push_friction(const LanesConstraint *constraint, int point_count, LanesEnds *ends,
                                Lanes3 impulse) {
    lanes_row_push(&constraint->tangents[0], ends, impulse.x);
    lanes_row_push(&constraint->tangents[1], ends, impulse.y);
    if (point_count > 1) {
        lanes_row_push(&constraint->twist, ends, impulse.z);
    }
}

LANES_INLINE void warm_start(const LanesConstraint *constraint, int point_count, LanesEnds *ends) {
    for (int i = 0; i < point_count; i++) {
        lanes_row_push(&constraint->normals[i], ends, constraint->normal[i]);
    }
    push_friction(constraint, point_count, ends, constraint->friction);
}

LANES_INLINE Lanes solve_point(const Solver *solver, const LanesConstraint *constraint, int i,
                               Lanes separation, Lanes parting_speed, Pass pass) {
    LanesSoftness rigid = {lanes_of(0), lanes_of(1), lanes_of(0)};
    LanesSoftness softness = pass == PASS_SOLVE ? constraint->softness : rigid;
    Lanes apart = lanes_greater(separation, lanes_of(0));
    Lanes push_out = lanes_max(softness.bias_rate * separation, lanes_of(-MAX_PUSH_OUT));
    Lanes bias = lanes_choose(apart, separation * (1 / solver->sub_step), push_out);
    Lanes mass_scale = lanes_choose(apart, rigid.mass_scale, softness.mass_scale);
    Lanes impulse_scale = lanes_choose(apart, rigid.impulse_scale, softness.impulse_scale);

    Lanes impulse = constraint->normal[i];
    Lanes kept = impulse - impulse_scale * impulse;
    Lanes wanted = kept - mass_scale * constraint->masses[i] * (parting_speed + bias);
    if (pass == PASS_RELAX) {
        Lanes yet_to_arrive = _mm256_and_ps(apart, lanes_equal(impulse, lanes_of(0)));
        wanted = lanes_choose(yet_to_arrive, lanes_of(0), wanted);
    }
    return lanes_max(wanted, lanes_of(0));
}

LANES_INLINE Lanes solve_normals(const Solver *solver, const Batch *batch,
                                 LanesConstraint *constraint, LanesEnds *ends, Pass pass) {
    LanesMotion travel_a = gather(solver->travels.items, batch->a);
    LanesMotion travel_b = gather(solver->travels.items, batch->b);
    Lanes sum = lanes_of(0);
    for (int i = 0; i < batch->point_count; i++) {
        const LanesRow *row = &constraint->normals[i];
        Lanes separation =
            constraint->separations[i] + lanes_row_measure(row, &travel_a, &travel_b);
        Lanes parting_speed = lanes_row_measure(row, &ends->a, &ends->b);
        Lanes impulse = solve_point(solver, constraint, i, separation, parting_speed, pass);
        lanes_row_push(row, ends, impulse - constraint->normal[i]);
        constraint->normal[i] = impulse;
        sum += impulse;
    }
    return sum;
}

LANES_INLINE void solve_friction(LanesConstraint *constraint, int point_count, LanesEnds *ends,
                                 Lanes pressing) {
    Lanes3 slip = {
        lanes_row_measure(&constraint->tangents[0], &ends->a, &ends->b),
        lanes_row_measure(&constraint->tangents[1], &ends->a, &ends->b),
        point_count > 1 ? lanes_row_measure(&constraint->twist, &ends->a, &ends->b) : lanes_of(0),
    };
    Lanes3 before = constraint->friction;
    Lanes3 to_stop_slip = lanes3_add_scaled(before, slip, -constraint->friction_mass);
    Lanes3 after = lanes3_limit(to_stop_slip, constraint->coefficient * pressing);
    push_friction(constraint, point_count, ends, lanes3_sub(after, before));
    constraint->friction = after;
}

LANES_INLINE void run_batch(Solver *solver, Batch *batch, Pass pass) {
    LanesConstraint *constraint = (LanesConstraint *)batch->fields;
    Motion *velocities = solver->velocities.items;
    LanesEnds ends = {gather(velocities, batch->a), gather(velocities, batch->b),
                      constraint->inverse_mass_a, constraint->inverse_mass_b};
    if (pass == PASS_WARM_START) {
        warm_start(constraint, batch->point_count, &ends);
    } else {
        Lanes pressing = solve_normals(solver, batch, constraint, &ends, pass);
        solve_friction(constraint, batch->point_count, &ends, pressing);
        if (pass == PASS_RELAX) {
            constraint->normal_sum += pressing;
            constraint->tangent_sums[0] += constraint->friction.x;
            constraint->tangent_sums[1] += constraint->friction.y;
        }
    }
    scatter(velocities, batch->a, batch->moves_a, ends.a);
    scatter(velocities, batch->b, batch->moves_b, ends.b);
}

static WITH_AVX2 void batches_run_pass(Solver *solver, Batch *batches, int count, Pass pass) {
    for (int i = 0; i < count; i++) {
        run_batch(solver, &batches[i], pass);
    }
}

#endif

// ---- Contact path

#ifdef __x86_64__

#include "physics/contact_solver.h"

enum { MIN_CONTACTS = 4, MIN_BATCHES_PER_THREAD = 8 };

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
            for (int points = 1; points <= MANIFOLD_MAX_POINTS; points++) {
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
    bool worthwhile = solver->contacts.count >= MIN_CONTACTS && __builtin_cpu_supports("avx2");
    return worthwhile ? &path : contact_reference_path();
}

#else

const ContactPath *contact_tuned_path(const Solver *solver) {
    (void)solver;
    return contact_reference_path();
}

#endif
