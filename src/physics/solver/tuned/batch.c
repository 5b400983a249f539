// The twin of constraints/contact_solve.c, function for function. Read that first.
#include "physics/solver/tuned/batch.h"

#ifdef __x86_64__

#include "physics/solver/tuned/lanes.h"

typedef struct LanesSoftness {
    Lanes bias_rate, mass_scale, impulse_scale;
} LanesSoftness;

// A ContactConstraint with eight lanes in place of each float.
typedef struct LanesConstraint {
    Lanes normal[MANIFOLD_MOST_POINTS];
    Lanes3 friction;
    Lanes normal_sum;
    Lanes tangent_sums[2];
    Lanes inverse_mass_a, inverse_mass_b;
    LanesSoftness softness;
    Lanes coefficient;
    Lanes friction_mass;
    Lanes masses[MANIFOLD_MOST_POINTS];
    Lanes separations[MANIFOLD_MOST_POINTS];
    LanesRow tangents[2];
    LanesRow normals[MANIFOLD_MOST_POINTS];
    LanesRow twist;
    Lanes unused[2];
} LanesConstraint;

_Static_assert(sizeof(LanesConstraint) == LANE_COUNT * sizeof(ContactConstraint), "They mirror");
_Static_assert(offsetof(LanesConstraint, normals) ==
                   LANE_COUNT * offsetof(ContactConstraint, normals),
               "They mirror");

WITH_AVX2 void batch_prepare(Solver *solver, Batch *batch) {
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

void batch_record(const Solver *solver, const Batch *batch) {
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
    Lanes push_out = lanes_max(softness.bias_rate * separation, lanes_of(-MOST_PUSH_OUT));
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

WITH_AVX2 void batches_run_pass(Solver *solver, Batch *batches, int count, Pass pass) {
    for (int i = 0; i < count; i++) {
        run_batch(solver, &batches[i], pass);
    }
}

#endif
