// Joint constraints. A joint's rows are solved as one block, not in turn: for a small body on a
// long arm they are nearly parallel, and taking turns would converge too slowly.
#include "physics/forces.h"
#include "physics/solver.h"

// ---- A x = b for a small symmetric matrix, by the factorisation A = L D L^T

// Only the diagonal, which must be positive, and what lies below it are used.
typedef struct LdlSystem {
    int size;
    float entries[JOINT_MAX_ROWS][JOINT_MAX_ROWS];
} LdlSystem;

// A pivot that is a smaller fraction than this of its diagonal entry is only rounding error.
#define MIN_PIVOT_FRACTION 1e-6F

// Replaces A with L below the diagonal and 1 / D on it.
// Gaussian elimination, one row at a time.
static void ldl_factor(LdlSystem *system) {
    for (int i = 0; i < system->size; i++) {
        float *row = system->entries[i];
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                row[j] -= row[k] * system->entries[j][k];
            }
        }
        float pivot = row[i];
        for (int j = 0; j < i; j++) {
            float multiple = row[j] * system->entries[j][j];
            pivot -= multiple * row[j];
            row[j] = multiple;
        }
        row[i] = pivot > MIN_PIVOT_FRACTION * row[i] ? 1 / pivot : 0;
    }
}

// Replaces b with x. An equation that only repeats the ones before it gets 0.
static void ldl_solve(const LdlSystem *system, float *values) {
    for (int i = 0; i < system->size; i++) {
        for (int j = 0; j < i; j++) {
            values[i] -= system->entries[i][j] * values[j];
        }
    }
    for (int i = system->size - 1; i >= 0; i--) {
        values[i] *= system->entries[i][i];
        for (int j = i + 1; j < system->size; j++) {
            values[i] -= system->entries[j][i] * values[j];
        }
    }
}

// ---- Building the rows

struct JointConstraint {
    Joint *joint;
    int a, b;       // Slots.
    Vec3 own_arm_a; // m, from the centre of mass to the anchor, in body axes
    Vec3 own_arm_b;
    Quat start_a; // The rotations of bodies that are not moving.
    Quat start_b;
    Vec3 start_offset; // m, from a's centre to b's at the start of the step
    Vec3 impulse_sum;  // N s on b
    // As of the present substep:
    int row_count;
    JacobianRow rows[JOINT_MAX_ROWS];
    float errors[JOINT_MAX_ROWS];   // m or rad
    float impulses[JOINT_MAX_ROWS]; // N s or N m s
    LdlSystem response;
};

// One end of a joint, as it is in the present substep.
typedef struct JointFrame {
    Quat rotation;
    Vec3 arm;
    InverseMass inverse;
} JointFrame;

static JointFrame frame_at(const Solver *solver, int slot, Quat start, Vec3 own_arm) {
    Quat rotation = slot == FIXED_SLOT ? start : solver->bodies.items[slot].rotation;
    return (JointFrame){rotation, quat_rotate(rotation, own_arm),
                        solver_present_inverse(solver, slot)};
}

static void add_row(JointConstraint *constraint, JacobianRow row, float error) {
    constraint->rows[constraint->row_count] = row;
    constraint->errors[constraint->row_count++] = error;
}

// C = |gap| - length
static void add_length_row(JointConstraint *constraint, const JointFrame *a, const JointFrame *b,
                           Vec3 gap) {
    JacobianRow row =
        row_along(vec3_unit_or(gap, VEC3_UP), &a->inverse, a->arm, &b->inverse, b->arm);
    add_row(constraint, row, vec3_length(gap) - constraint->joint->def.length);
}

// C = gap, for each of the world's axes.
static void add_pin_rows(JointConstraint *constraint, const JointFrame *a, const JointFrame *b,
                         Vec3 gap) {
    const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        JacobianRow row = row_along(axes[i], &a->inverse, a->arm, &b->inverse, b->arm);
        add_row(constraint, row, vec3_component(gap, i));
    }
}

// C = axis . across, and so dC/dt = (w_b - w_a) . (across x axis).
static void add_axis_rows(JointConstraint *constraint, const JointFrame *a, const JointFrame *b) {
    Vec3 axis = quat_rotate(a->rotation, constraint->joint->axis);
    for (int i = 0; i < COUNT_OF(constraint->joint->across); i++) {
        Vec3 across = quat_rotate(b->rotation, constraint->joint->across[i]);
        JacobianRow row = row_about(vec3_cross(across, axis), &a->inverse, &b->inverse);
        add_row(constraint, row, vec3_dot(axis, across));
    }
}

// The inverse of the effective mass: K = J M^-1 J^T
static void factor_response(JointConstraint *constraint, float inverse_masses) {
    constraint->response.size = constraint->row_count;
    for (int i = 0; i < constraint->row_count; i++) {
        for (int j = 0; j <= i; j++) {
            constraint->response.entries[i][j] =
                row_response(&constraint->rows[i], &constraint->rows[j], inverse_masses);
        }
    }
    ldl_factor(&constraint->response);
}

// The rows are made afresh in each substep. A rod then only ever pulls along itself, and a
// pendulum keeps its energy.
static void build_rows(const Solver *solver, JointConstraint *constraint) {
    JointFrame a = frame_at(solver, constraint->a, constraint->start_a, constraint->own_arm_a);
    JointFrame b = frame_at(solver, constraint->b, constraint->start_b, constraint->own_arm_b);
    Vec3 travel = vec3_sub(solver->travels.items[constraint->b].linear,
                           solver->travels.items[constraint->a].linear);
    Vec3 gap = vec3_add(vec3_add(constraint->start_offset, vec3_sub(b.arm, a.arm)), travel);
    const PhysicsJointDef *def = &constraint->joint->def;
    constraint->row_count = 0;
    if (def->type == PHYSICS_HINGE) {
        add_pin_rows(constraint, &a, &b, gap);
        add_axis_rows(constraint, &a, &b);
    } else if (def->type == PHYSICS_DISTANCE && def->length == 0) {
        add_pin_rows(constraint, &a, &b, gap);
    } else {
        add_length_row(constraint, &a, &b, gap);
    }
    factor_response(constraint, a.inverse.linear + b.inverse.linear);
}

// The fixed world acts as a body with no mass, whose centre is the anchor.
static const Body *body_at(const PhysicsWorld *world, const JointEnd *end, Body *stand_in) {
    if (end->body != NO_INDEX) {
        return world_body(world, end->body);
    }
    *stand_in = (Body){.pose = TRANSFORM_IDENTITY, .centre = end->anchor};
    return stand_in;
}

static Vec3 own_arm(const Body *body, const JointEnd *end) {
    return end->body == NO_INDEX ? VEC3_ZERO : vec3_sub(end->anchor, body->def.collider->centre);
}

static int slot_of(const Solver *solver, const JointEnd *end) {
    return end->body == NO_INDEX ? FIXED_SLOT : solver->slots.items[end->body];
}

void joints_add(Solver *solver, Joint *joint) {
    Body stand_in; // At most one end needs it.
    const Body *a = body_at(solver->world, &joint->a, &stand_in);
    const Body *b = body_at(solver->world, &joint->b, &stand_in);
    JointConstraint constraint = {
        .joint = joint,
        .a = slot_of(solver, &joint->a),
        .b = slot_of(solver, &joint->b),
        .own_arm_a = own_arm(a, &joint->a),
        .own_arm_b = own_arm(b, &joint->b),
        .start_a = a->pose.rotation,
        .start_b = b->pose.rotation,
        .start_offset = vec3_add(vec3_sub(b->centre, a->centre),
                                 vec3_sub(b->centre_remainder, a->centre_remainder)),
    };
    build_rows(solver, &constraint);
    for (int i = 0; i < constraint.row_count; i++) {
        constraint.impulses[i] = joint->row_forces[i] * solver->substep;
    }
    ARRAY_PUSH(&solver->joints, constraint);
}

// ---- Solving them

// A rod or hinge gives like a spring that takes four substeps to swing.
#define JOINT_PHASE (PI / 2) // rad a substep
#define JOINT_DAMPING_RATIO 2.0F

// A stiffer spring would feed on its own error, so it counts as this stiff.
#define MAX_SPRING_PHASE 0.5F // rad a substep

// m/s or rad/s. A joint that has been pulled apart closes no faster than this.
#define MAX_CLOSING_SPEED 20.0F

static void push_rows(Solver *solver, JointConstraint *constraint, const float *impulses) {
    VelocityPair velocities = solver_load_velocities(solver, constraint->a, constraint->b);
    for (int i = 0; i < constraint->row_count; i++) {
        row_apply_impulse(&constraint->rows[i], &velocities, impulses[i]);
        constraint->impulse_sum =
            vec3_add_scaled(constraint->impulse_sum, constraint->rows[i].axis, impulses[i]);
    }
    solver_store_velocities(solver, constraint->a, constraint->b, &velocities);
}

static float row_speed(const Solver *solver, const JointConstraint *constraint, int row) {
    return row_measure(&constraint->rows[row], &solver->velocities.items[constraint->a],
                       &solver->velocities.items[constraint->b]);
}

// A spring is a plain force. Its damping is eased as in damped_velocity, so that none overshoots.
static void pull_spring(Solver *solver, JointConstraint *constraint) {
    const PhysicsJointDef *def = &constraint->joint->def;
    float dt = solver->substep;
    float mass = constraint->response.entries[0][0];
    float stiffness = min_float(def->stiffness, mass * square(MAX_SPRING_PHASE / dt));
    float damping = def->damping > 0 ? def->damping * mass / (mass + def->damping * dt) : 0;
    float tension =
        spring_tension(stiffness, damping, constraint->errors[0], row_speed(solver, constraint, 0));
    constraint->impulses[0] = -tension * dt;
    push_rows(solver, constraint, constraint->impulses);
}

// j = -K^-1 (J v + bias C)
static void find_correction(const Solver *solver, const JointConstraint *constraint,
                            float bias_rate, float *impulses) {
    for (int i = 0; i < constraint->row_count; i++) {
        float closing =
            clamp_float(bias_rate * constraint->errors[i], -MAX_CLOSING_SPEED, MAX_CLOSING_SPEED);
        impulses[i] = -(row_speed(solver, constraint, i) + closing);
    }
    ldl_solve(&constraint->response, impulses);
}

static void solve_joint(Solver *solver, JointConstraint *constraint, Softness softness) {
    float changes[JOINT_MAX_ROWS];
    find_correction(solver, constraint, softness.bias_rate, changes);
    for (int i = 0; i < constraint->row_count; i++) {
        changes[i] =
            softness.mass_scale * changes[i] - softness.impulse_scale * constraint->impulses[i];
        constraint->impulses[i] += changes[i];
    }
    push_rows(solver, constraint, changes);
}

static bool is_spring(const JointConstraint *constraint) {
    return constraint->joint->def.type == PHYSICS_SPRING;
}

void joints_run_pass(Solver *solver, Pass pass) {
    for (int i = 0; i < solver->joints.count; i++) {
        JointConstraint *constraint = &solver->joints.items[i];
        if (pass == PASS_RELAX) {
            build_rows(solver, constraint);
        }
        if (is_spring(constraint)) {
            if (pass == PASS_WARM_START) {
                pull_spring(solver, constraint);
            }
        } else if (pass == PASS_WARM_START) {
            push_rows(solver, constraint, constraint->impulses);
        } else {
            Softness soft = softness_of_spring(JOINT_PHASE, JOINT_DAMPING_RATIO, solver->substep);
            solve_joint(solver, constraint, pass == PASS_SOLVE ? soft : RIGID);
        }
    }
}

static void absorb_impact_on(Solver *solver, int slot) {
    const SolverBody *mover = &solver->bodies.items[slot];
    if (mover->inverse.linear == 0 || mover->body->first_joint == NO_INDEX) {
        return;
    }
    for (int i = 0; i < solver->joints.count; i++) {
        JointConstraint *constraint = &solver->joints.items[i];
        if ((constraint->a == slot || constraint->b == slot) && !is_spring(constraint)) {
            float impulses[JOINT_MAX_ROWS];
            find_correction(solver, constraint, 0, impulses);
            push_rows(solver, constraint, impulses);
        }
    }
}

void joints_absorb_impact(Solver *solver, int slot_a, int slot_b) {
    absorb_impact_on(solver, slot_a);
    absorb_impact_on(solver, slot_b);
}

void joints_finish(Solver *solver) {
    for (int i = 0; i < solver->joints.count; i++) {
        const JointConstraint *constraint = &solver->joints.items[i];
        Joint *joint = constraint->joint;
        joint->force = vec3_scale(constraint->impulse_sum, 1 / solver->settings->time_step);
        for (int row = 0; row < constraint->row_count; row++) {
            joint->row_forces[row] = solver_force_of(solver, constraint->impulses[row]);
        }
    }
}
