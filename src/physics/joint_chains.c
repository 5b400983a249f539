// Chains of pinned joints, each solved exactly and in linear time.
//
// Taken one at a time, joints pass a load along by one link in each pass, and a long chain
// stretches. But a joint shares bodies only with the one before it and the one after, so a chain's
// K = J M^-1 J^T is block tridiagonal, and one sweep down and one back solve it. Baraff,
// "Linear-Time Dynamics using Lagrange Multipliers", 1996. A tree or a net is cut into chains,
// which take turns. Four chains that share no body are solved side by side, with SIMD.
#include "base/float4.h"
#include "physics/joint_solver.h"
#include "physics/step.h"

enum {
    WIDTH = 4,
    PIN_ROWS = 3,
    HINGE_ROWS = 5,
    MAX_NET_CHAIN = 16, // Joints. Past this a chain ends at a fork, so that others run beside it.
};

// The fraction of its error that a rigid chain closes in a substep.
#define RIGID_CLOSING 0.8F

// After a jerk the warm start leaves spins that are far from true. So the square of one counts as
// at most this many times that of the last substep.
#define MAX_WHIRL_GROWTH 1.5F

typedef struct LinkEnd {
    int slots[WIDTH];
    Float4 inverse_mass;
    Vec3x4 arm;             // As of the present substep, in world axes,
    Mat3x4 inverse_inertia; // and so is this.
    Float4 spin_squared;    // rad^2/s^2, in the last substep
} LinkEnd;

// What stays the same through a step, in the body's axes.
typedef struct LinkMount {
    Vec3x4 arm;
    Mat3x4 inverse_inertia;
    Vec3x4 axis, across;
} LinkMount;

// One joint from each of four chains, turned so that its body a is the body b of the one before.
// A place with no joint has two fixed ends. The first three rows hold the pin along the world's
// axes, and the others hold turning.
typedef struct Link {
    LinkEnd a, b;
    Float4 follows;                // 1, or 0 for the first of its chain.
    Float4 give;                   // How soft it is, as a fraction of its own response.
    Float4 closing_rate;           // 1/s
    Float4 biases[JOINT_MAX_ROWS]; // m/s or rad/s at which each row is to close
    Float4 impulses[JOINT_MAX_ROWS];
    Float4 changes[JOINT_MAX_ROWS];
    Vec3x4 force_sum, torque_sum; // N s and N m s on b, in this step
    Vec3x4 turn_axes[3];          // Zero where turning is free.
    // Each with as many columns as it has rows; the last two are of K = L D L^T:
    Float4 compliance[JOINT_MAX_ROWS * JOINT_MAX_ROWS]; // `give` times its own block of K.
    Float4 own[JOINT_MAX_ROWS * JOINT_MAX_ROWS];        // L, with 1 / D on the diagonal.
    Float4 coupling[JOINT_MAX_ROWS * JOINT_MAX_ROWS];   // L's block under the link before.
    Vec3x4 start_offset;
    LinkMount mount_a, mount_b;
    Float4 holds_swing, holds_twist; // 1 or 0
    Joint *joints[WIDTH];
    float senses[WIDTH]; // -1 for a joint that is turned round.
} Link;

// A run of links whose chains share no body.
typedef struct LinkRun {
    int first, count;
    int rows; // The most that any of its joints has.
} LinkRun;

typedef struct ChainJoint {
    int index;
    bool is_reversed;
} ChainJoint;

typedef enum ChainEnd { END_FREE, END_FIXED, END_SHARED } ChainEnd;

struct JointChains {
    ARRAY(Link) links;
    ARRAY(LinkRun) runs;
    ARRAY(ChainJoint) chain; // The one that is being found.
    ARRAY(bool) is_waiting;  // By joint: it is yet to be put in a chain.
    IntArray last_round;     // By slot: the latest round of the search that has a chain through it.
};

JointChains *chains_create(void) {
    return NEW(JointChains, 1);
}

void chains_destroy(JointChains *chains) {
    ARRAY_FREE(&chains->links);
    ARRAY_FREE(&chains->runs);
    ARRAY_FREE(&chains->chain);
    ARRAY_FREE(&chains->is_waiting);
    ARRAY_FREE(&chains->last_round);
    free(chains);
}

static bool has_locks(const PhysicsWorld *world, int body) {
    return body != NO_INDEX && world_body(world, body)->def.locks != 0;
}

bool chains_can_take(const PhysicsWorld *world, const Joint *joint) {
    const PhysicsJointDef *def = &joint->def;
    return joint_is_pinned(def) && def->type != PHYSICS_CONE && !joint_has_limits(def) &&
           !joint_has_motor(def) && !joint_can_break(def) && !has_locks(world, joint->a.body) &&
           !has_locks(world, joint->b.body);
}

// ---- Factoring
// Each function takes the number of rows, n, and is compiled once for each number.

typedef struct Motion4 {
    Vec3x4 linear, angular;
} Motion4;

FLOAT4_INLINE Motion4 load_motions(const Motion *all, const int *slots) {
    const Motion *motions[] = {&all[slots[0]], &all[slots[1]], &all[slots[2]], &all[slots[3]]};
    return (Motion4){VEC3X4_OF(motions, linear), VEC3X4_OF(motions, angular)};
}

FLOAT4_INLINE Mat3x4 place_end(const Solver *solver, LinkEnd *end, const LinkMount *mount) {
    const SolverBody *bodies = solver->bodies.items;
    const SolverBody *movers[] = {&bodies[end->slots[0]], &bodies[end->slots[1]],
                                  &bodies[end->slots[2]], &bodies[end->slots[3]]};
    Mat3x4 turn = mat3x4_from_quat(FLOAT4_OF(movers, rotation.x), FLOAT4_OF(movers, rotation.y),
                                   FLOAT4_OF(movers, rotation.z), FLOAT4_OF(movers, rotation.w));
    end->arm = mat3x4_apply(&turn, mount->arm);
    end->inverse_inertia = mat3x4_rotate_tensor(&turn, &mount->inverse_inertia);
    Vec3x4 spin = load_motions(solver->velocities.items, end->slots).angular;
    end->spin_squared = vec3x4_dot(spin, spin);
    return turn;
}

// The same rows and errors as those of hold_place and hold_turns in joint_solver.c.
FLOAT4_INLINE void place_link(const Solver *solver, Link *link, int n) {
    Mat3x4 turn_a = place_end(solver, &link->a, &link->mount_a);
    Mat3x4 turn_b = place_end(solver, &link->b, &link->mount_b);
    Vec3x4 travel = vec3x4_sub(load_motions(solver->travels.items, link->b.slots).linear,
                               load_motions(solver->travels.items, link->a.slots).linear);
    Vec3x4 arms = vec3x4_sub(link->b.arm, link->a.arm);
    Vec3x4 gap = vec3x4_add(vec3x4_add(link->start_offset, arms), travel);
    Vec3x4 bias = vec3x4_scale(gap, link->closing_rate);
    link->biases[0] = bias.x;
    link->biases[1] = bias.y;
    link->biases[2] = bias.z;
    if (n > PIN_ROWS) {
        Vec3x4 axis = mat3x4_apply(&turn_a, link->mount_a.axis);
        Vec3x4 across = mat3x4_apply(&turn_a, link->mount_a.across);
        Vec3x4 swing = vec3x4_cross(axis, mat3x4_apply(&turn_b, link->mount_b.axis));
        link->turn_axes[0] = vec3x4_scale(across, link->holds_swing);
        link->turn_axes[1] = vec3x4_cross(axis, link->turn_axes[0]);
        link->biases[3] = link->closing_rate * vec3x4_dot(swing, link->turn_axes[0]);
        link->biases[4] = link->closing_rate * vec3x4_dot(swing, link->turn_axes[1]);
        if (n > HINGE_ROWS) {
            Vec3x4 twist = vec3x4_cross(across, mat3x4_apply(&turn_b, link->mount_b.across));
            link->turn_axes[2] = vec3x4_scale(axis, link->holds_twist);
            link->biases[5] = link->closing_rate * vec3x4_dot(twist, link->turn_axes[2]);
        }
    }
}

// lever . v for one row. For all three of the pin's together, that is v x r.
FLOAT4_INLINE Float4 lever_dot(const Link *link, const LinkEnd *end, int row, Vec3x4 v) {
    Vec3x4 pin = vec3x4_cross(v, end->arm);
    const Float4 pins[] = {pin.x, pin.y, pin.z};
    return row < PIN_ROWS ? pins[row] : vec3x4_dot(link->turn_axes[row - PIN_ROWS], v);
}

// I^-1 lever, for each row: the spin that a unit impulse gives.
FLOAT4_INLINE void find_turns(const Link *link, const LinkEnd *end, Vec3x4 *turns, int n) {
    const Mat3x4 *inverse = &end->inverse_inertia;
    UNROLLED for (int i = 0; i < n; i++) {
        turns[i] =
            (Vec3x4){lever_dot(link, end, i, inverse->x), lever_dot(link, end, i, inverse->y),
                     lever_dot(link, end, i, inverse->z)};
    }
}

// Solves L y = b in place.
FLOAT4_INLINE void substitute_forward(const Float4 *factors, Float4 *values, int n) {
    UNROLLED for (int i = 1; i < n; i++) {
        UNROLLED for (int j = 0; j < i; j++) {
            values[i] -= factors[i * n + j] * values[j];
        }
    }
}

// The link's own block of K, with its compliance added. `turns` is left as b's.
FLOAT4_INLINE void find_response(Link *link, Vec3x4 *turns, Float4 *diagonal, int n) {
    Vec3x4 turns_a[JOINT_MAX_ROWS];
    find_turns(link, &link->a, turns_a, n);
    find_turns(link, &link->b, turns, n);
    Float4 inverse_masses = link->a.inverse_mass + link->b.inverse_mass;
    UNROLLED for (int i = 0; i < n; i++) {
        UNROLLED for (int j = 0; j <= i; j++) {
            Float4 entry =
                lever_dot(link, &link->a, j, turns_a[i]) + lever_dot(link, &link->b, j, turns[i]);
            entry = i == j && i < PIN_ROWS ? entry + inverse_masses : entry;
            link->compliance[i * n + j] = link->give * entry;
            link->own[i * n + j] = entry + link->compliance[i * n + j];
        }
        diagonal[i] = link->own[i * n + i];
    }
}

// The block B between two links comes from the body that they share. Eliminating the earlier link
// leaves the later with K - B K_before^-1 B^T.
FLOAT4_INLINE void eliminate_before(Link *link, const Vec3x4 *turns_before, int n) {
    const Float4 *before = link[-1].own;
    UNROLLED for (int i = 0; i < n; i++) {
        Float4 row[JOINT_MAX_ROWS];
        UNROLLED for (int j = 0; j < n; j++) {
            Float4 turning = lever_dot(link, &link->a, i, turns_before[j]);
            row[j] = -link->follows *
                     (i == j && i < PIN_ROWS ? turning + link->a.inverse_mass : turning);
        }
        substitute_forward(before, row, n);
        UNROLLED for (int j = 0; j < n; j++) {
            link->coupling[i * n + j] = row[j] * before[j * n + j];
        }
        UNROLLED for (int j = 0; j <= i; j++) {
            Float4 entry = link->own[i * n + j];
            UNROLLED for (int k = 0; k < n; k++) {
                entry -= row[k] * link->coupling[j * n + k];
            }
            link->own[i * n + j] = entry;
        }
    }
}

// As ldl_factor in ldl.h.
FLOAT4_INLINE void factor_own(Float4 *own, const Float4 *diagonal, int n) {
    UNROLLED for (int i = 0; i < n; i++) {
        Float4 *row = &own[i * n];
        UNROLLED for (int j = 1; j < i; j++) {
            UNROLLED for (int k = 0; k < j; k++) {
                row[j] -= row[k] * own[j * n + k];
            }
        }
        Float4 pivot = row[i];
        UNROLLED for (int j = 0; j < i; j++) {
            Float4 multiple = row[j] * own[j * n + j];
            pivot -= multiple * row[j];
            row[j] = multiple;
        }
        row[i] = float4_select(pivot > MIN_PIVOT_FRACTION * diagonal[i], 1 / pivot, (Float4){0});
    }
}

FLOAT4_INLINE void factor_links(const Solver *solver, Link *links, int count, int n) {
    Vec3x4 turns[2][JOINT_MAX_ROWS]; // Of this link's body b, and of the last one's, by turns.
    for (int i = 0; i < count; i++) {
        Float4 diagonal[JOINT_MAX_ROWS];
        place_link(solver, &links[i], n);
        find_response(&links[i], turns[i % 2], diagonal, n);
        if (i > 0) {
            eliminate_before(&links[i], turns[1 - i % 2], n);
        }
        factor_own(links[i].own, diagonal, n);
    }
}

// ---- Solving

FLOAT4_INLINE void push_end(Solver *solver, const LinkEnd *end, Vec3x4 force, Vec3x4 torque,
                            float sense) {
    Vec3x4 linear = vec3x4_scale(force, end->inverse_mass);
    Vec3x4 angular =
        mat3x4_apply(&end->inverse_inertia, vec3x4_add(torque, vec3x4_cross(end->arm, force)));
    UNROLLED for (int k = 0; k < WIDTH; k++) {
        if (end->slots[k] >= solver->first_dynamic_slot) {
            Motion *velocity = &solver->velocities.items[end->slots[k]];
            velocity->linear = vec3_add_scaled(velocity->linear, vec3x4_get(&linear, k), sense);
            velocity->angular = vec3_add_scaled(velocity->angular, vec3x4_get(&angular, k), sense);
        }
    }
}

FLOAT4_INLINE Vec3x4 torque_of(const Link *link, const Float4 *impulses, int n) {
    Vec3x4 torque = {{0}};
    UNROLLED for (int i = PIN_ROWS; i < n; i++) {
        torque = vec3x4_add_scaled(torque, link->turn_axes[i - PIN_ROWS], impulses[i]);
    }
    return torque;
}

// v' = v + M^-1 J^T j
FLOAT4_INLINE void push_link(Solver *solver, Link *link, const Float4 *impulses, int n) {
    Vec3x4 force = {impulses[0], impulses[1], impulses[2]};
    Vec3x4 torque = torque_of(link, impulses, n);
    push_end(solver, &link->a, force, torque, -1);
    push_end(solver, &link->b, force, torque, 1);
    link->force_sum = vec3x4_add(link->force_sum, force);
    link->torque_sum = vec3x4_add(link->torque_sum, torque);
}

// An anchor goes round its body's centre, so its mean velocity over the time t to come is
// v + w x r + w x (w x r) t / 2. Holding those means equal keeps a whirling chain closed.
FLOAT4_INLINE Vec3x4 anchor_velocity(Motion4 motion, const LinkEnd *end, float time) {
    Vec3x4 round = vec3x4_cross(motion.angular, end->arm);
    Vec3x4 velocity = vec3x4_add(motion.linear, round);
    if (time == 0) {
        return velocity;
    }
    Float4 guess = vec3x4_dot(motion.angular, motion.angular);
    Float4 allowed = MAX_WHIRL_GROWTH * end->spin_squared;
    Float4 trust = float4_select(guess > allowed, allowed / guess, (Float4){1, 1, 1, 1});
    return vec3x4_add_scaled(velocity, vec3x4_cross(motion.angular, round), trust * (time / 2));
}

// The right-hand side: -(J v + bias + compliance j) to solve, and -J v to relax.
FLOAT4_INLINE void find_shortfall(const Solver *solver, const Link *link, Pass pass, Float4 *values,
                                  int n) {
    Motion4 a = load_motions(solver->velocities.items, link->a.slots);
    Motion4 b = load_motions(solver->velocities.items, link->b.slots);
    float time = pass == PASS_SOLVE ? solver->substep : 0;
    Vec3x4 closing =
        vec3x4_sub(anchor_velocity(a, &link->a, time), anchor_velocity(b, &link->b, time));
    values[0] = closing.x;
    values[1] = closing.y;
    values[2] = closing.z;
    UNROLLED for (int i = PIN_ROWS; i < n; i++) {
        values[i] = vec3x4_dot(link->turn_axes[i - PIN_ROWS], vec3x4_sub(a.angular, b.angular));
    }
    if (pass == PASS_SOLVE) {
        UNROLLED for (int i = 0; i < n; i++) {
            values[i] -= float4_limit(link->biases[i], MAX_CLOSING_SPEED);
            UNROLLED for (int j = 0; j < n; j++) {
                values[i] -= link->compliance[j < i ? i * n + j : j * n + i] * link->impulses[j];
            }
        }
    }
}

// L y = b, from the first link to the last.
FLOAT4_INLINE void sweep_down(const Solver *solver, Link *links, int count, Pass pass, int n) {
    for (Link *link = links; link < links + count; link++) {
        Float4 values[JOINT_MAX_ROWS];
        find_shortfall(solver, link, pass, values, n);
        if (link > links) {
            UNROLLED for (int i = 0; i < n; i++) {
                UNROLLED for (int j = 0; j < n; j++) {
                    values[i] -= link->coupling[i * n + j] * link[-1].changes[j];
                }
            }
        }
        substitute_forward(link->own, values, n);
        UNROLLED for (int i = 0; i < n; i++) {
            link->changes[i] = values[i];
        }
    }
}

// D L^T x = y, from the last link to the first.
FLOAT4_INLINE void sweep_back(Solver *solver, Link *links, int count, int n) {
    for (int place = count - 1; place >= 0; place--) {
        Link *link = &links[place];
        UNROLLED for (int i = n - 1; i >= 0; i--) {
            Float4 change = link->changes[i] * link->own[i * n + i];
            if (place < count - 1) {
                UNROLLED for (int j = 0; j < n; j++) {
                    change -= link[1].coupling[j * n + i] * link[1].changes[j];
                }
            }
            UNROLLED for (int j = i + 1; j < n; j++) {
                change -= link->own[j * n + i] * link->changes[j];
            }
            link->changes[i] = change;
            link->impulses[i] += change;
        }
        push_link(solver, link, link->changes, n);
    }
}

static void factor_run(const Solver *solver, LinkRun run) {
    Link *links = &solver->chains->links.items[run.first];
    if (run.rows == PIN_ROWS) {
        factor_links(solver, links, run.count, PIN_ROWS);
    } else if (run.rows == HINGE_ROWS) {
        factor_links(solver, links, run.count, HINGE_ROWS);
    } else {
        factor_links(solver, links, run.count, JOINT_MAX_ROWS);
    }
}

FLOAT4_INLINE void solve_links(Solver *solver, LinkRun run, Pass pass, int n) {
    Link *links = &solver->chains->links.items[run.first];
    if (pass == PASS_WARM_START) {
        for (int i = 0; i < run.count; i++) {
            push_link(solver, &links[i], links[i].impulses, n);
        }
    } else {
        sweep_down(solver, links, run.count, pass, n);
        sweep_back(solver, links, run.count, n);
    }
}

void chains_run_pass(Solver *solver, Pass pass) {
    for (int i = 0; i < solver->chains->runs.count; i++) {
        LinkRun run = solver->chains->runs.items[i];
        if (pass == PASS_RELAX) {
            factor_run(solver, run);
        }
        if (run.rows == PIN_ROWS) {
            solve_links(solver, run, pass, PIN_ROWS);
        } else if (run.rows == HINGE_ROWS) {
            solve_links(solver, run, pass, HINGE_ROWS);
        } else {
            solve_links(solver, run, pass, JOINT_MAX_ROWS);
        }
    }
}

// ---- Finding the chains

static Joint *joint_at(const Solver *solver, int index) {
    return &solver->world->state.joints.items[index];
}

// FIXED_SLOT for whatever no joint can move, which any number of chains may share.
static int moving_slot(const Solver *solver, int body) {
    int slot = body == NO_INDEX ? FIXED_SLOT : solver->slots.items[body];
    return slot >= solver->first_dynamic_slot ? slot : FIXED_SLOT;
}

static bool is_unused(const Solver *solver, int body, int round) {
    int slot = moving_slot(solver, body);
    return slot == FIXED_SLOT || solver->chains->last_round.items[slot] != round;
}

static void take(const Solver *solver, int index, bool is_reversed, int round) {
    JointChains *chains = solver->chains;
    chains->is_waiting.items[index] = false;
    chains->last_round.items[moving_slot(solver, joint_at(solver, index)->a.body)] = round;
    chains->last_round.items[moving_slot(solver, joint_at(solver, index)->b.body)] = round;
    ARRAY_PUSH(&chains->chain, (ChainJoint){index, is_reversed});
}

// Adds joints after the chain's last body while it can.
static ChainEnd extend_chain(const Solver *solver, int body, int round) {
    const JointChains *chains = solver->chains;
    bool has_fork = false;
    while (moving_slot(solver, body) != FIXED_SLOT) {
        int next = NO_INDEX;
        int joint_count = 0;
        for (int i = world_body(solver->world, body)->first_joint; i != NO_INDEX; joint_count++) {
            const Joint *joint = joint_at(solver, i);
            bool is_open =
                chains->is_waiting.items[i] && is_unused(solver, joint_partner(joint, body), round);
            next = is_open ? i : next;
            i = joint_next_of(joint, body);
        }
        has_fork |= joint_count > 2;
        if (next == NO_INDEX || (joint_count > 2 && chains->chain.count >= MAX_NET_CHAIN)) {
            return joint_count == 1 && !has_fork ? END_FREE : END_SHARED;
        }
        take(solver, next, joint_at(solver, next)->a.body != body, round);
        body = joint_partner(joint_at(solver, next), body);
    }
    return has_fork ? END_SHARED : END_FIXED;
}

// Finds a chain through a joint, and returns its give, as a fraction of a single joint's. One that
// has a free end and meets no other joint can always be satisfied. Any other may be pulled taut.
// Chains that take turns over the same bodies would shake if they were any stiffer than one joint.
static float find_chain(const Solver *solver, int index, int round) {
    JointChains *chains = solver->chains;
    chains->chain.count = 0;
    take(solver, index, true, round);
    ChainEnd start = extend_chain(solver, joint_at(solver, index)->a.body, round);
    ChainJoint *items = chains->chain.items;
    for (int low = 0, high = chains->chain.count - 1; low <= high; low++, high--) {
        ChainJoint was_low = items[low];
        items[low] = (ChainJoint){items[high].index, !items[high].is_reversed};
        items[high] = (ChainJoint){was_low.index, !was_low.is_reversed};
    }
    ChainEnd end = extend_chain(solver, joint_at(solver, index)->b.body, round);
    if (start == END_SHARED || end == END_SHARED) {
        return 1;
    }
    const Joint *joint = joint_at(solver, index);
    bool is_rigid =
        (start == END_FREE || end == END_FREE) &&
        linkage_may_be_rigid(island_between(solver->world, joint->a.body, joint->b.body));
    return is_rigid ? 0 : LONE_CHAIN_GIVE;
}

// ---- Into the links, and out again

static void mount_end(const Solver *solver, LinkEnd *end, LinkMount *mount, int k,
                      const SolverEnd *from) {
    end->slots[k] = from->slot;
    vec3x4_set(&mount->arm, k, from->arm);
    vec3x4_set(&mount->axis, k, from->axes.axis);
    vec3x4_set(&mount->across, k, from->axes.across);
    if (from->slot >= solver->first_dynamic_slot) {
        const Body *body = solver->bodies.items[from->slot].body;
        end->inverse_mass[k] = body->inverse_mass;
        float scale = linkage_inertia_scale(solver->world, solver->indices.items[from->slot],
                                            solver->substep);
        Mat3 inverse = mat3_scale(&body->inverse_inertia, 1 / scale);
        vec3x4_set(&mount->inverse_inertia.x, k, inverse.x);
        vec3x4_set(&mount->inverse_inertia.y, k, inverse.y);
        vec3x4_set(&mount->inverse_inertia.z, k, inverse.z);
    }
}

static void mount_joint(const Solver *solver, Link *link, int k, ChainJoint given) {
    Joint *joint = joint_at(solver, given.index);
    SolverEnds ends = joint_solver_ends(solver, joint);
    link->joints[k] = joint;
    link->senses[k] = given.is_reversed ? -1 : 1;
    link->holds_swing[k] = joint_held_turns(&joint->def) >= 2;
    link->holds_twist[k] = joint_held_turns(&joint->def) == 3;
    vec3x4_set(&link->start_offset, k, vec3_scale(ends.start_offset, link->senses[k]));
    mount_end(solver, &link->a, &link->mount_a, k, given.is_reversed ? &ends.b : &ends.a);
    mount_end(solver, &link->b, &link->mount_b, k, given.is_reversed ? &ends.a : &ends.b);
}

// Puts the chain after the shortest of the run's four rows of chains.
static void mount_chain(const Solver *solver, LinkRun *run, int *lengths, float give) {
    JointChains *chains = solver->chains;
    Softness soft = softness_of_spring(JOINT_PHASE, JOINT_DAMPING_RATIO, solver->substep);
    int k = 0;
    for (int other = 1; other < WIDTH; other++) {
        k = lengths[other] < lengths[k] ? other : k;
    }
    for (int i = 0; i < chains->chain.count; i++) {
        if (lengths[k] == run->count) {
            ARRAY_RESIZE(&chains->links, run->first + run->count + 1);
            memset(&ARRAY_LAST(&chains->links), 0, sizeof(Link));
            run->count++;
        }
        Link *link = &chains->links.items[run->first + lengths[k]++];
        mount_joint(solver, link, k, chains->chain.items[i]);
        link->follows[k] = i > 0;
        link->give[k] = give * soft.impulse_scale / soft.mass_scale;
        link->closing_rate[k] = give == 0 ? RIGID_CLOSING / solver->substep : soft.bias_rate;
        run->rows = max_int(run->rows, PIN_ROWS + joint_held_turns(&link->joints[k]->def));
    }
}

static void recall_forces(const Solver *solver, Link *link) {
    for (int k = 0; k < WIDTH; k++) {
        const Joint *joint = link->joints[k];
        float time = link->senses[k] * solver->substep;
        for (int i = 0; i < PIN_ROWS && joint != NULL; i++) {
            link->impulses[i][k] = time * vec3_component(joint->held_force, i);
            link->impulses[PIN_ROWS + i][k] =
                time * vec3_dot(joint->held_torque, vec3x4_get(&link->turn_axes[i], k));
        }
    }
}

static void close_run(const Solver *solver, LinkRun *run, int *lengths) {
    JointChains *chains = solver->chains;
    if (run->count > 0) {
        ARRAY_PUSH(&chains->runs, *run);
        factor_run(solver, *run);
    }
    for (int i = run->first; i < chains->links.count; i++) {
        recall_forces(solver, &chains->links.items[i]);
    }
    *run = (LinkRun){.first = chains->links.count};
    memset(lengths, 0, WIDTH * sizeof *lengths);
}

// Finds chains that share no body, and leaves in the list the joints that are in none of them. A
// run ends whenever its four rows are level, so that its sweeps stay in the cache.
static void run_round(const Solver *solver, IntArray *joints, int round) {
    LinkRun run = {.first = solver->chains->links.count};
    int lengths[WIDTH] = {0};
    int left = 0;
    for (int i = 0; i < joints->count; i++) {
        int index = joints->items[i];
        const Joint *joint = joint_at(solver, index);
        if (!solver->chains->is_waiting.items[index]) {
            continue;
        }
        if (is_unused(solver, joint->a.body, round) && is_unused(solver, joint->b.body, round)) {
            mount_chain(solver, &run, lengths, find_chain(solver, index, round));
        } else {
            joints->items[left++] = index;
        }
        if (lengths[0] + lengths[1] + lengths[2] + lengths[3] == WIDTH * run.count) {
            close_run(solver, &run, lengths);
        }
    }
    close_run(solver, &run, lengths);
    joints->count = left;
}

void chains_begin(Solver *solver, IntArray *joints) {
    JointChains *chains = solver->chains;
    chains->links.count = 0;
    chains->runs.count = 0;
    if (joints->count == 0) {
        return;
    }
    ARRAY_RESIZE(&chains->is_waiting, solver->world->state.joints.count);
    ARRAY_RESIZE(&chains->last_round, solver->bodies.count);
    memset(chains->is_waiting.items, 0, (size_t)chains->is_waiting.count * sizeof(bool));
    memset(chains->last_round.items, 0, (size_t)chains->last_round.count * sizeof(int));
    for (int i = 0; i < joints->count; i++) {
        chains->is_waiting.items[joints->items[i]] = true;
    }
    for (int round = 1; joints->count > 0; round++) {
        run_round(solver, joints, round);
    }
}

static Vec3 finite_or_zero(Vec3 v) {
    return vec3_is_finite(v) ? v : VEC3_ZERO;
}

static void leave_forces(const Solver *solver, const Link *link) {
    Vec3x4 force = {link->impulses[0], link->impulses[1], link->impulses[2]};
    Vec3x4 torque = torque_of(link, link->impulses, JOINT_MAX_ROWS);
    Vec3x4 bias = {link->biases[0], link->biases[1], link->biases[2]};
    for (int k = 0; k < WIDTH; k++) {
        Joint *joint = link->joints[k];
        if (joint != NULL) {
            JointLoad *load = &joint->load;
            float rate = link->senses[k] / solver->substep;
            joint->held_force = finite_or_zero(vec3_scale(vec3x4_get(&force, k), rate));
            joint->held_torque = finite_or_zero(vec3_scale(vec3x4_get(&torque, k), rate));
            rate = link->senses[k] / solver->settings->time_step;
            load->force = vec3_add_scaled(load->force, vec3x4_get(&link->force_sum, k), rate);
            load->torque = vec3_add_scaled(load->torque, vec3x4_get(&link->torque_sum, k), rate);
            load->reaction = vec3_negate(load->force);
            float gap = vec3_length(finite_or_zero(vec3x4_get(&bias, k))) / link->closing_rate[k];
            linkage_note_gap(joint, gap, solver->substep);
        }
    }
}

void chains_finish(Solver *solver) {
    for (int i = 0; i < solver->chains->links.count; i++) {
        leave_forces(solver, &solver->chains->links.items[i]);
    }
}
