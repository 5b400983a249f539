#include "physics/solver/constraints/rolling.h"

// T <= c N, where N is the load of the last step.
void rolling_add(Solver *solver, const SolverContact *contact) {
    const Mat3 *a = &solver->bodies.items[contact->a].inverse.angular;
    const Mat3 *b = &solver->bodies.items[contact->b].inverse.angular;
    float load = patch_centre_of_pressure(contact->patch).force;
    Roller roller = {
        .patch = contact->patch,
        .a = contact->a,
        .b = contact->b,
        .inertia = 1 / (mat3_trace(a) + mat3_trace(b)),
        .most_torque = contact->patch->material.rolling_resistance * load,
    };
    ARRAY_PUSH(&solver->rollers, roller);
}

static void apply_torque(Solver *solver, const Roller *roller, Vec3 torque) {
    Ends ends = solver_load_ends(solver, roller->a, roller->b);
    Row row = row_about(torque, &solver->bodies.items[roller->a].inverse,
                        &solver->bodies.items[roller->b].inverse);
    row_push(&row, &ends, solver->sub_step);
    solver_store_ends(solver, roller->a, roller->b, &ends);
}

static void resist(Solver *solver, const Roller *roller) {
    Vec3 roll = vec3_sub(solver->velocities.items[roller->b].angular,
                         solver->velocities.items[roller->a].angular);
    Vec3 before = roller->patch->rolling_torque;
    Vec3 to_stop = vec3_add_scaled(before, roll, -roller->inertia / solver->sub_step);
    roller->patch->rolling_torque = limited_or_zero(to_stop, roller->most_torque);
    apply_torque(solver, roller, vec3_sub(roller->patch->rolling_torque, before));
}

void rolling_run_pass(Solver *solver, Pass pass) {
    for (int i = 0; i < solver->rollers.count; i++) {
        const Roller *roller = &solver->rollers.items[i];
        if (pass == PASS_WARM_START) {
            apply_torque(solver, roller, roller->patch->rolling_torque);
        } else {
            resist(solver, roller);
        }
    }
}
