// A joint that runs into its limit, or a rope that snaps taut, is an inelastic impact.
//
// Taken one at a time, joints hand on only a light link's part of the momentum in each pass. So an
// arm with a load at its end would wind them up like a spring, and bounce off its stop. Instead the
// joints round the impact are solved there and then as one system: J M^-1 J^T j = -J v.
#include "physics/joint_solver.h"

enum {
    MAX_IMPACT_JOINTS = 16,
    MAX_IMPACT_ROWS = 64,
    MAX_ROWS_OF_A_JOINT = JOINT_MAX_ROWS + 1, // Its limits may be closed both ways.
    TERMS_PER_CONTACT = 200, // Of the factorisation, that cost as much as solving one contact.
};

typedef struct ImpactRow {
    const JointConstraint *constraint;
    const JointRow *row;
    float sense; // The sign that its impulse must have; 0 for a row that holds both ways.
} ImpactRow;

typedef struct JointImpact {
    int joint_count, row_count;
    JointConstraint joints[MAX_IMPACT_JOINTS];
    ImpactRow rows[MAX_IMPACT_ROWS];
} JointImpact;

// ---- The joints that take part

static bool can_include(const JointImpact *impact, const Joint *joint) {
    for (int i = 0; i < impact->joint_count; i++) {
        if (impact->joints[i].joint == joint) {
            return false;
        }
    }
    return !joint->is_broken && impact->joint_count < MAX_IMPACT_JOINTS &&
           impact->row_count + MAX_ROWS_OF_A_JOINT <= MAX_IMPACT_ROWS;
}

// A spring or a motor gives only a force, and so no impulse in an instant.
static void include_joint(const Solver *solver, JointImpact *impact, Joint *joint) {
    JointConstraint *constraint = &impact->joints[impact->joint_count++];
    *constraint = joint_constraint_of(solver, joint);
    for (int i = 0; i < constraint->row_count; i++) {
        impact->rows[impact->row_count++] = (ImpactRow){constraint, &constraint->rows[i], 0};
    }
    for (JointBound bound = 0; bound < BOUND_COUNT; bound++) {
        const JointRow *row = joint_closed_bound(constraint, bound);
        if (row != NULL) {
            impact->rows[impact->row_count++] =
                (ImpactRow){constraint, row, joint_bound_sense(bound)};
        }
    }
}

static void include_joints_of(const Solver *solver, JointImpact *impact, int slot) {
    if (slot < solver->first_dynamic_slot) {
        return;
    }
    for (int i = solver->bodies.items[slot].body->first_joint; i != NO_INDEX;) {
        Joint *joint = &solver->world->state.joints.items[i];
        if (can_include(impact, joint)) {
            include_joint(solver, impact, joint);
        }
        i = joint_next_of(joint, solver->indices.items[slot]);
    }
}

// ---- Solving them together

// The speed along one half of a row that a unit impulse along another gives, through their body.
static float response_through(const RowHalf *one, const RowHalf *other, const JointFrame *frame) {
    return frame->inverse.linear * vec3_dot(one->axis, other->axis) +
           vec3_dot(one->lever, other->turn);
}

// J_1 M^-1 J_2^T. A row pushes its body b one way, and its body a the other.
static float response_between(ImpactRow one, ImpactRow other) {
    const SolverEnds *own = &one.constraint->ends, *others = &other.constraint->ends;
    const JointFrame *a = &one.constraint->a, *b = &one.constraint->b;
    float response = 0;
    if (own->a.slot == others->a.slot) {
        response += response_through(&one.row->a, &other.row->a, a);
    } else if (own->a.slot == others->b.slot) {
        response -= response_through(&one.row->a, &other.row->b, a);
    }
    if (own->b.slot == others->b.slot) {
        response += response_through(&one.row->b, &other.row->b, b);
    } else if (own->b.slot == others->a.slot) {
        response -= response_through(&one.row->b, &other.row->a, b);
    }
    return response;
}

static void find_impulses(Solver *solver, const JointImpact *impact, float *impulses) {
    float matrix[MAX_IMPACT_ROWS * MAX_IMPACT_ROWS];
    int size = impact->row_count;
    for (int i = 0; i < size; i++) {
        impulses[i] = -joint_speed_along(solver, impact->rows[i].constraint, impact->rows[i].row);
        for (int j = 0; j <= i; j++) {
            matrix[i * size + j] = response_between(impact->rows[i], impact->rows[j]);
        }
    }
    ldl_factor(matrix, size);
    ldl_solve(matrix, size, impulses);
    *solver->landing_budget -= size + size * size * size / TERMS_PER_CONTACT;
}

// A limit cannot pull, nor a rope push. Returns whether any would have to.
static bool drop_wrong_way_rows(JointImpact *impact, const float *impulses) {
    int given = impact->row_count;
    impact->row_count = 0;
    for (int i = 0; i < given; i++) {
        if (impact->rows[i].sense * impulses[i] >= 0) {
            impact->rows[impact->row_count++] = impact->rows[i];
        }
    }
    return impact->row_count < given;
}

void joint_impact_follow_up(Solver *solver, Joint *struck) {
    if (*solver->landing_budget <= 0) {
        return;
    }
    JointImpact impact; // Too large to be worth zeroing.
    impact.joint_count = impact.row_count = 0;
    include_joint(solver, &impact, struck);
    for (int i = 0; i < impact.joint_count; i++) { // A breadth-first search: the list is its queue.
        include_joints_of(solver, &impact, impact.joints[i].ends.a.slot);
        include_joints_of(solver, &impact, impact.joints[i].ends.b.slot);
    }
    float impulses[MAX_IMPACT_ROWS];
    do {
        find_impulses(solver, &impact, impulses);
    } while (drop_wrong_way_rows(&impact, impulses));
    for (int i = 0; i < impact.row_count; i++) {
        joint_push_rows(solver, impact.rows[i].constraint, impact.rows[i].row, &impulses[i], 1);
    }
}
