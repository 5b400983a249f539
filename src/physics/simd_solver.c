// This mirrors the sequential impulses of contact_solver.c, function for function. Read that first.
#include "physics/simd_solver.h"

#include "base/simd.h"

#if HAS_SIMD

// ---- One batch

enum { BATCH_ALIGNMENT = 64 };

// Up to eight contacts of one colour and one number of points, as a structure of arrays.
typedef struct Batch {
    int first, count; // In solver->contacts.
    int point_count;
    uint8_t moves_a, moves_b;         // A bit for each lane whose body can be moved.
    int a[SIMD_WIDTH], b[SIMD_WIDTH]; // Slots; the fixed one in a lane that is not used.
    // For each float of a ContactConstraint, the eight lanes.
    _Alignas(BATCH_ALIGNMENT) float fields[sizeof(ContactConstraint) / sizeof(float)][SIMD_WIDTH];
} Batch;

typedef struct SimdMotion {
    SimdVec3 linear, angular;
} SimdMotion;

typedef struct SimdJacobianRow {
    SimdVec3 axis, lever_a, lever_b, turn_a, turn_b;
} SimdJacobianRow;

typedef struct SimdVelocityPair {
    SimdMotion a, b;
    SimdFloat inverse_mass_a, inverse_mass_b;
} SimdVelocityPair;

SIMD_INLINE SimdFloat simd_row_measure(const SimdJacobianRow *row, const SimdMotion *a,
                                       const SimdMotion *b) {
    SimdFloat linear = simd_vec3_dot(row->axis, simd_vec3_sub(b->linear, a->linear));
    return linear +
           (simd_vec3_dot(row->lever_b, b->angular) - simd_vec3_dot(row->lever_a, a->angular));
}

SIMD_INLINE void simd_row_apply_impulse(const SimdJacobianRow *row, SimdVelocityPair *ends,
                                        SimdFloat impulse) {
    ends->a.linear =
        simd_vec3_add_scaled(ends->a.linear, row->axis, -impulse * ends->inverse_mass_a);
    ends->a.angular = simd_vec3_add_scaled(ends->a.angular, row->turn_a, -impulse);
    ends->b.linear =
        simd_vec3_add_scaled(ends->b.linear, row->axis, impulse * ends->inverse_mass_b);
    ends->b.angular = simd_vec3_add_scaled(ends->b.angular, row->turn_b, impulse);
}

typedef struct SimdSoftness {
    SimdFloat bias_rate, mass_scale, impulse_scale;
} SimdSoftness;

// A ContactConstraint with eight lanes in place of each float.
typedef struct SimdConstraint {
    SimdFloat normal[MANIFOLD_MAX_POINTS];
    SimdVec3 friction;
    SimdFloat normal_sum;
    SimdFloat tangent_sums[2];
    SimdVec3 twist_arms;
    SimdFloat inverse_mass_a, inverse_mass_b;
    SimdSoftness softness;
    SimdFloat coefficient;
    SimdFloat friction_mass;
    SimdFloat slip_rates[2];
    SimdFloat belt_speeds[2];
    SimdFloat masses[MANIFOLD_MAX_POINTS];
    SimdFloat separations[MANIFOLD_MAX_POINTS];
    SimdJacobianRow tangents[2];
    SimdJacobianRow normals[MANIFOLD_MAX_POINTS];
    SimdJacobianRow twist;
    SimdFloat unused[3];
} SimdConstraint;

_Static_assert(sizeof(SimdConstraint) == SIMD_WIDTH * sizeof(ContactConstraint), "They mirror");
_Static_assert(offsetof(SimdConstraint, normals) ==
                   SIMD_WIDTH * offsetof(ContactConstraint, normals),
               "They mirror");

// Fills in the rest of a batch, given `first` and `count`.
static SIMD_FUNCTION void batch_prepare(Solver *solver, Batch *batch) {
    static const ContactConstraint NO_CONSTRAINT = {0};
    ContactConstraint constraints[SIMD_WIDTH];
    const float *records[SIMD_WIDTH];
    SolverContact *contacts = &solver->contacts.items[batch->first];
    batch->point_count = contacts[0].manifold->point_count;
    batch->moves_a = batch->moves_b = 0;
    for (int lane = 0; lane < SIMD_WIDTH; lane++) {
        const ContactConstraint *constraint = &NO_CONSTRAINT;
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
        batch->point_count == 1 ? offsetof(ContactConstraint, normals[1]) : sizeof NO_CONSTRAINT;
    for (int field = 0; (size_t)field * sizeof(float) < used; field += 4) {
        simd_load_four(records, field, (SimdFloat *)batch->fields[field]);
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
        contact_record(solver, &impulses, solver->contacts.items[batch->first + lane].manifold);
    }
}

SIMD_INLINE SimdMotion gather(const Motion *motions, const int *slots) {
    const float *records[SIMD_WIDTH];
#pragma GCC unroll 8
    for (int lane = 0; lane < SIMD_WIDTH; lane++) {
        records[lane] = (const float *)&motions[slots[lane]];
    }
    SimdFloat fields[2 * 4];
    simd_load_four(records, 0, &fields[0]);
    simd_load_four(records, 4, &fields[4]);
    return (SimdMotion){{fields[0], fields[1], fields[2]}, {fields[3], fields[4], fields[5]}};
}

SIMD_INLINE void scatter(Motion *motions, const int *slots, unsigned moves, SimdMotion motion) {
    Motion discarded;
    float *records[SIMD_WIDTH];
#pragma GCC unroll 8
    for (int lane = 0; lane < SIMD_WIDTH; lane++) {
        records[lane] = (float *)(moves >> lane & 1 ? &motions[slots[lane]] : &discarded);
    }
    SimdVec3 linear = motion.linear;
    SimdVec3 angular = motion.angular;
    simd_store_four(records, 0, linear.x, linear.y, linear.z, angular.x);
    simd_store_four(records, 4, angular.y, angular.z, simd_splat(0), simd_splat(0));
}

SIMD_INLINE void push_friction(const SimdConstraint *constraint, int point_count,
                               SimdVelocityPair *ends, SimdVec3 impulse) {
    simd_row_apply_impulse(&constraint->tangents[0], ends, impulse.x);
    simd_row_apply_impulse(&constraint->tangents[1], ends, impulse.y);
    if (point_count > 1) {
        simd_row_apply_impulse(&constraint->twist, ends, impulse.z);
    }
}

SIMD_INLINE void warm_start(const SimdConstraint *constraint, int point_count,
                            SimdVelocityPair *ends) {
    for (int i = 0; i < point_count; i++) {
        simd_row_apply_impulse(&constraint->normals[i], ends, constraint->normal[i]);
    }
    push_friction(constraint, point_count, ends, constraint->friction);
}

SIMD_INLINE SimdFloat solve_point(const Solver *solver, const SimdConstraint *constraint, int i,
                                  SimdFloat separation, SimdFloat parting_speed, Pass pass) {
    SimdSoftness rigid = {simd_splat(0), simd_splat(1), simd_splat(0)};
    SimdSoftness softness = pass == PASS_SOLVE ? constraint->softness : rigid;
    SimdFloat apart = simd_greater(separation, simd_splat(0));
    SimdFloat push_out = simd_max(softness.bias_rate * separation, simd_splat(-MAX_PUSH_OUT));
    SimdFloat bias = simd_select(apart, separation * (1 / solver->substep), push_out);
    SimdFloat mass_scale = simd_select(apart, rigid.mass_scale, softness.mass_scale);
    SimdFloat impulse_scale = simd_select(apart, rigid.impulse_scale, softness.impulse_scale);

    SimdFloat impulse = constraint->normal[i];
    SimdFloat kept = impulse - impulse_scale * impulse;
    SimdFloat wanted = kept - mass_scale * constraint->masses[i] * (parting_speed + bias);
    if (pass == PASS_RELAX) {
        SimdFloat yet_to_arrive = _mm256_and_ps(apart, simd_equal(impulse, simd_splat(0)));
        wanted = simd_select(yet_to_arrive, simd_splat(0), wanted);
    }
    return simd_max(wanted, simd_splat(0));
}

SIMD_INLINE SimdFloat solve_normals(const Solver *solver, const Batch *batch,
                                    SimdConstraint *constraint, SimdVelocityPair *ends, Pass pass) {
    SimdMotion travel_a = gather(solver->travels.items, batch->a);
    SimdMotion travel_b = gather(solver->travels.items, batch->b);
    SimdFloat sum = simd_splat(0);
    for (int i = 0; i < batch->point_count; i++) {
        const SimdJacobianRow *row = &constraint->normals[i];
        SimdFloat separation =
            constraint->separations[i] + simd_row_measure(row, &travel_a, &travel_b);
        SimdFloat parting_speed = simd_row_measure(row, &ends->a, &ends->b);
        SimdFloat impulse = solve_point(solver, constraint, i, separation, parting_speed, pass);
        simd_row_apply_impulse(row, ends, impulse - constraint->normal[i]);
        constraint->normal[i] = impulse;
        sum += impulse;
    }
    return sum;
}

SIMD_INLINE void solve_friction(SimdConstraint *constraint, int point_count, SimdVelocityPair *ends,
                                SimdFloat total_normal, float time) {
    SimdVec3 slip = {
        simd_row_measure(&constraint->tangents[0], &ends->a, &ends->b) + constraint->belt_speeds[0],
        simd_row_measure(&constraint->tangents[1], &ends->a, &ends->b) + constraint->belt_speeds[1],
        point_count > 1 ? simd_row_measure(&constraint->twist, &ends->a, &ends->b) : simd_splat(0),
    };
    slip.x += constraint->slip_rates[0] * time;
    slip.y += constraint->slip_rates[1] * time;
    SimdVec3 before = constraint->friction;
    SimdVec3 to_stop_slip = simd_vec3_add_scaled(before, slip, -constraint->friction_mass);
    SimdVec3 after = simd_vec3_limit(to_stop_slip, constraint->coefficient * total_normal);
    push_friction(constraint, point_count, ends, simd_vec3_sub(after, before));
    constraint->friction = after;
}

SIMD_INLINE void run_batch(Solver *solver, Batch *batch, Pass pass) {
    SimdConstraint *constraint = (SimdConstraint *)batch->fields;
    Motion *velocities = solver->velocities.items;
    SimdVelocityPair ends = {gather(velocities, batch->a), gather(velocities, batch->b),
                             constraint->inverse_mass_a, constraint->inverse_mass_b};
    if (pass == PASS_WARM_START) {
        warm_start(constraint, batch->point_count, &ends);
    } else {
        SimdFloat total_normal = solve_normals(solver, batch, constraint, &ends, pass);
        solve_friction(constraint, batch->point_count, &ends, total_normal, solver->time);
        if (pass == PASS_RELAX) {
            constraint->normal_sum += total_normal;
            constraint->tangent_sums[0] += constraint->friction.x;
            constraint->tangent_sums[1] += constraint->friction.y;
        }
    }
    scatter(velocities, batch->a, batch->moves_a, ends.a);
    scatter(velocities, batch->b, batch->moves_b, ends.b);
}

static SIMD_FUNCTION void batches_run_pass(Solver *solver, Batch *batches, int count, Pass pass) {
    for (int i = 0; i < count; i++) {
        run_batch(solver, &batches[i], pass);
    }
}

// ---- Dividing the batches among threads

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

// Cuts one thread's slice of a run of contacts that have one colour and one number of points.
static void cut_slice(Cutter *cutter, const Solver *solver, int key, int slice) {
    int begin = solver->key_starts[key];
    int end = solver->key_starts[key + 1];
    int whole = (end - begin + SIMD_WIDTH - 1) / SIMD_WIDTH;
    int slices = thread_pool_size(solver->world->threads);
    for (int i = whole * slice / slices; i < whole * (slice + 1) / slices; i++) {
        if (cutter->batches != NULL) {
            Batch *batch = &cutter->batches[cutter->count];
            batch->first = begin + i * SIMD_WIDTH;
            batch->count = min_int(SIMD_WIDTH, end - batch->first);
        }
        cutter->count++;
    }
}

// Within a colour the batches lie slice by slice. Each thread then has the same mix of light and
// heavy batches, and the same bodies in every colour.
static int cut_into_batches(Solver *solver, Batch *batches) {
    Cutter cutter = {batches, 0};
    for (int colour = 0; colour < COLOUR_COUNT; colour++) {
        solver->batch_starts[colour] = cutter.count;
        bool is_used = colouring_start(solver, colour + 1) > colouring_start(solver, colour);
        for (int slice = 0; slice < thread_pool_size(solver->world->threads) && is_used; slice++) {
            for (int points = 1; points <= MANIFOLD_MAX_POINTS; points++) {
                cut_slice(&cutter, solver, colouring_key(colour, points), slice);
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

// Colouring has scattered the manifolds, so the processor cannot guess which come next.
static void prefetch_manifolds(const Solver *solver, const Batch *batch) {
    for (int i = batch->first; i < batch->first + batch->count; i++) {
        manifold_prefetch(solver->contacts.items[i].manifold);
    }
}

static void prepare_batches(void *context, int begin, int end) {
    Solver *solver = context;
    for (int i = begin; i < end; i++) {
        prefetch_manifolds(solver, &batches_of(solver)[min_int(i + 1, end - 1)]);
        batch_prepare(solver, &batches_of(solver)[i]);
    }
}

static void begin(Solver *solver) {
    int count = cut_into_batches(solver, NULL);
    ARRAY_RESIZE(&solver->batches, count * (int)sizeof(Batch) + BATCH_ALIGNMENT);
    cut_into_batches(solver, batches_of(solver));
    run_by_colour(solver, prepare_batches, solver);
    // Contacts of the overflow may share bodies, so each would take a whole batch to itself. The
    // scalar solver takes them in an eighth of that memory.
    solver->batched_count = colouring_start(solver, OVERFLOW_COLOUR);
    contacts_prepare(solver);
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
    contacts_run_pass(solver, pass);
}

static void record_batches(void *context, int begin, int end) {
    const Solver *solver = context;
    for (int i = begin; i < end; i++) {
        prefetch_manifolds(solver, &batches_of(solver)[min_int(i + 1, end - 1)]);
        batch_record(solver, &batches_of(solver)[i]);
    }
}

static void finish(Solver *solver) {
    run_by_colour(solver, record_batches, solver);
    contacts_record(solver);
}

const ContactSolver *contact_solver_simd(const Solver *solver) {
    static const ContactSolver SIMD_SOLVER = {begin, run_pass, finish};
    bool worthwhile = solver->contacts.count >= MIN_CONTACTS && simd_available();
    return worthwhile ? &SIMD_SOLVER : contact_solver_scalar();
}

#else

const ContactSolver *contact_solver_simd(const Solver *solver) {
    (void)solver;
    return contact_solver_scalar();
}

#endif
