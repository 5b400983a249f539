#include "physics/impact.h"

#include "physics/contact_solver.h"
#include "physics/forces.h"
#include "physics/joint_solver.h"
#include "physics/solver.h"

// ---- Blow

// The impulses have settled when a round changes them by less than this share.
#define SETTLED_SHARE 1e-5F

enum { MAX_ROUNDS = 40 };

typedef struct BlowPoint {
    Vec3 arm_a, arm_b;
    Vec3 velocity_before; // m/s, of b's surface from a's
    float mass;           // kg
    float impulse;        // N s
} BlowPoint;

typedef struct Blow {
    const SolverContact *contact;
    Motion *a, *b;
    Ends before;
    InverseMass inverse_a, inverse_b;
    Vec3 normal;
    PhysicsMaterial material;
    Vec3 lag; // m/s to add to the solver's velocities to get the true ones, at this moment
    int point_count;
    BlowPoint points[MANIFOLD_MAX_POINTS];
    BlowPoint middle; // Friction acts here. Its `impulse` is the sum of the points'.
    Vec3 friction;    // N s
} Blow;

static Vec3 velocity_at(const Blow *blow, const BlowPoint *point) {
    Vec3 of_a = point_velocity(blow->a, point->arm_a);
    Vec3 of_b = point_velocity(blow->b, point->arm_b);
    return vec3_add(vec3_sub(of_b, of_a), blow->lag);
}

// Newton's third law: what b gets, a loses.
static void push_at(Blow *blow, const BlowPoint *point, Vec3 impulse) {
    if (blow->inverse_a.linear > 0) {
        *blow->a =
            motion_after_impulse(*blow->a, &blow->inverse_a, vec3_negate(impulse), point->arm_a);
    }
    if (blow->inverse_b.linear > 0) {
        *blow->b = motion_after_impulse(*blow->b, &blow->inverse_b, impulse, point->arm_b);
    }
}

static float mass_at(const Blow *blow, const BlowPoint *point, Vec3 direction) {
    return effective_mass(&blow->inverse_a, point->arm_a, &blow->inverse_b, point->arm_b,
                          direction);
}

static void add_point(Blow *blow, const PatchPoint *from) {
    BlowPoint *point = &blow->points[blow->point_count++];
    *point = (BlowPoint){from->arm_a, from->arm_b};
    point->velocity_before = velocity_at(blow, point);
    point->mass = mass_at(blow, point, blow->normal);
    float share = 1 / (float)blow->point_count;
    blow->middle.arm_a = vec3_lerp(blow->middle.arm_a, point->arm_a, share);
    blow->middle.arm_b = vec3_lerp(blow->middle.arm_b, point->arm_b, share);
}

static void prepare_friction(Blow *blow) {
    Vec3 first = vec3_perpendicular(blow->normal);
    float mass_first = mass_at(blow, &blow->middle, first);
    float mass_second = mass_at(blow, &blow->middle, vec3_cross(blow->normal, first));
    blow->middle.mass = min_float(mass_first, mass_second);
    blow->middle.velocity_before = velocity_at(blow, &blow->middle);
}

// Each point wants the impulse that would bounce it alone, less the help that it has had from the
// others. With one point and no friction, the first round gives the textbook's answer.
static float bounce_point(Blow *blow, BlowPoint *point) {
    float speed_before = vec3_dot(point->velocity_before, blow->normal);
    float speed_now = vec3_dot(velocity_at(blow, point), blow->normal);
    float alone = bounce_impulse(point->mass, speed_before, blow->material.restitution);
    float gained = point->mass * (speed_now - min_float(speed_before, 0));
    float change = max_float(alone - gained, -point->impulse);
    push_at(blow, point, vec3_scale(blow->normal, change));
    point->impulse += change;
    blow->middle.impulse += change;
    return fabsf(change);
}

static float rub(Blow *blow) {
    float slip_before = vec3_length(vec3_on_plane(blow->middle.velocity_before, blow->normal));
    float coefficient = friction_coefficient(&blow->material, slip_before);
    Vec3 slip = vec3_on_plane(velocity_at(blow, &blow->middle), blow->normal);
    Vec3 friction = friction_impulse(blow->friction, slip, blow->middle.mass, coefficient,
                                     max_float(blow->middle.impulse, 0));
    Vec3 change = vec3_sub(friction, blow->friction);
    push_at(blow, &blow->middle, change);
    blow->friction = friction;
    return vec3_length(change);
}

// The first guess is one impulse at the middle, shared equally. For a box that lands flat that is
// the answer, and the rounds have no lopsided start to undo.
static void guess_evenly(Blow *blow) {
    float speed = vec3_dot(velocity_at(blow, &blow->middle), blow->normal);
    float mass = mass_at(blow, &blow->middle, blow->normal);
    blow->middle.impulse = bounce_impulse(mass, speed, blow->material.restitution);
    push_at(blow, &blow->middle, vec3_scale(blow->normal, blow->middle.impulse));
    for (int i = 0; i < blow->point_count; i++) {
        blow->points[i].impulse = blow->middle.impulse / (float)blow->point_count;
    }
}

// Returns how much the impulses changed.
static float improve(Solver *solver, Blow *blow) {
    float change = 0;
    for (int i = 0; i < blow->point_count; i++) {
        change += bounce_point(blow, &blow->points[i]);
    }
    change += rub(blow);
    joints_absorb_blow(solver, blow->contact->a, blow->contact->b);
    return change;
}

static void settle(Solver *solver, Blow *blows, int count) {
    if (count == 1 && blows[0].point_count > 1) {
        guess_evenly(&blows[0]);
        joints_absorb_blow(solver, blows[0].contact->a, blows[0].contact->b);
    }
    bool settled = false;
    for (int round = 0; round < MAX_ROUNDS && !settled; round++) {
        float change = 0;
        float total = 0;
        for (int i = 0; i < count; i++) {
            change += improve(solver, &blows[i]);
            total += blows[i].middle.impulse;
        }
        settled = change <= SETTLED_SHARE * total;
    }
}

// With friction, Newton's law of restitution can make energy (Kane's paradox). A share s of the
// impulses adds s J . v + s^2 J . (v' - v) / 2, and this finds the largest that adds none.
static float share_that_adds_no_energy(const Blow *blows, int count) {
    float work_before = 0;
    float work_after = 0;
    for (const Blow *blow = blows; blow < blows + count; blow++) {
        work_before += vec3_dot(blow->friction, blow->middle.velocity_before);
        work_after += vec3_dot(blow->friction, velocity_at(blow, &blow->middle));
        for (int i = 0; i < blow->point_count; i++) {
            const BlowPoint *point = &blow->points[i];
            work_before += point->impulse * vec3_dot(blow->normal, point->velocity_before);
            work_after += point->impulse * vec3_dot(blow->normal, velocity_at(blow, point));
        }
    }
    bool adds_energy = work_before < 0 && work_before + work_after > 0;
    return adds_energy ? 2 * work_before / (work_before - work_after) : 1;
}

static Motion part_way(const Motion *before, const Motion *after, float share) {
    return (Motion){vec3_lerp(before->linear, after->linear, share),
                    vec3_lerp(before->angular, after->angular, share)};
}

// Blows share bodies, so every velocity is worked out before any is stored.
static void keep_share(Solver *solver, const Blow *blows, int count, float share) {
    Ends kept[VOLLEY_MAX_STRIKES];
    for (int i = 0; i < count; i++) {
        kept[i] = blows[i].before;
        kept[i].a = part_way(&blows[i].before.a, blows[i].a, share);
        kept[i].b = part_way(&blows[i].before.b, blows[i].b, share);
    }
    for (int i = 0; i < count; i++) {
        solver_store_ends(solver, blows[i].contact->a, blows[i].contact->b, &kept[i]);
    }
}

// Semi-implicit Euler holds the velocity that is true at the middle of the sub-step. Bouncing that
// one instead of the true one would gain or lose height at random.
static Vec3 lag_at(const Solver *solver, const SolverContact *contact, float time) {
    Vec3 falling = vec3_sub(solver->bodies.items[contact->b].acceleration.linear,
                            solver->bodies.items[contact->a].acceleration.linear);
    return vec3_scale(falling, time - solver->sub_step / 2);
}

static void prepare(Solver *solver, const Strike *strike, float time, Blow *blow) {
    const SolverContact *contact = strike->contact;
    const Patch *patch = contact->patch;
    *blow = (Blow){
        .contact = contact,
        .a = &solver->velocities.items[contact->a],
        .b = &solver->velocities.items[contact->b],
        .before = solver_load_ends(solver, contact->a, contact->b),
        .inverse_a = solver_present_inverse(solver, contact->a),
        .inverse_b = solver_present_inverse(solver, contact->b),
        .normal = patch->normal,
        .material = patch->material,
        .lag = lag_at(solver, contact, time),
    };
    for (int i = 0; i < patch->point_count; i++) {
        if (strike->touches[i]) {
            add_point(blow, &patch->points[i]);
        }
    }
    prepare_friction(blow);
}

static void record(const Blow *blow, float share) {
    Patch *patch = blow->contact->patch;
    patch->normal_impulse += share * blow->middle.impulse;
    patch->friction_impulse = vec3_add_scaled(patch->friction_impulse, blow->friction, share);
    float approach_speed = -vec3_dot(blow->middle.velocity_before, blow->normal);
    patch->approach_speed = max_float(patch->approach_speed, approach_speed);
}

// Changes the velocities of the bodies that are struck.
static void blows_deal(Solver *solver, const Volley *volley) {
    Blow blows[VOLLEY_MAX_STRIKES];
    int count = volley->count;
    for (int i = 0; i < count; i++) {
        prepare(solver, &volley->strikes[i], volley->time, &blows[i]);
    }
    settle(solver, blows, count);
    float share = share_that_adds_no_energy(blows, count);
    if (share < 1) {
        keep_share(solver, blows, count, share);
    }
    for (int i = 0; i < count; i++) {
        record(&blows[i], share);
    }
}

// ---- Crush

// Among more contacts than this, only a blow between masses this unequal is followed up.
#define FEW_CONTACTS 128
#define MIN_MASS_RATIO 8.0F

// Looking through this many contacts costs as much as solving one.
#define LOOKS_A_SOLVE 64

// It is over when a pass hands on less than this share of what the blow did.
#define SPENT_SHARE 0.0005F

enum { MAX_CONTACTS = 16, DEFAULT_BUDGET = 20000, AMPLE_BUDGET = 160000 };

typedef struct Crush {
    int count;
    SolverContact contacts[MAX_CONTACTS];
    ContactConstraint constraints[MAX_CONTACTS];
} Crush;

// A world with little else to do can afford to stop ten tonnes on one kilogram.
int crush_budget(int pair_count) {
    return pair_count <= MAX_CONTACTS ? AMPLE_BUDGET : DEFAULT_BUDGET;
}

static bool is_included(const Crush *crush, const SolverContact *contact) {
    for (int i = 0; i < crush->count; i++) {
        if (crush->contacts[i].patch == contact->patch) {
            return true;
        }
    }
    return false;
}

// No time passes in a crush, so a point either touches throughout or takes no part.
static void include(Solver *solver, Crush *crush, const SolverContact *contact) {
    ContactConstraint *constraint = &crush->constraints[crush->count];
    crush->contacts[crush->count] = *contact;
    contact_prepare(solver, &crush->contacts[crush->count], constraint);
    constraint->impulses = (ContactImpulses){0};
    bool touches = false;
    for (int i = 0; i < contact->point_count; i++) {
        float moved = row_measure(&constraint->normals[i], &solver->travels.items[contact->a],
                                  &solver->travels.items[contact->b]);
        if (constraint->separations[i] + moved <= CLOSED_GAP) {
            constraint->separations[i] = -moved;
            touches = true;
        }
    }
    crush->count += touches;
}

static void include_contacts_of(Solver *solver, Crush *crush, int slot) {
    solver->crush_budget -= solver->contacts.count / LOOKS_A_SOLVE;
    for (int i = 0; i < solver->contacts.count && crush->count < MAX_CONTACTS; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        if ((contact->a == slot || contact->b == slot) && !is_included(crush, contact) &&
            contact->patch->material.restitution == 0) {
            include(solver, crush, contact);
        }
    }
}

// Outward from the blow, through every body that can be moved.
static void spread(Solver *solver, Crush *crush) {
    for (int i = 0; i < crush->count && crush->count < MAX_CONTACTS; i++) {
        const int slots[] = {crush->contacts[i].a, crush->contacts[i].b};
        for (int k = 0; k < COUNT_OF(slots); k++) {
            if (slots[k] >= solver->first_dynamic_slot) {
                include_contacts_of(solver, crush, slots[k]);
            }
        }
    }
}

static float pressing(const Crush *crush, int which) {
    const float *impulses = crush->constraints[which].impulses.normal;
    return impulses[0] + impulses[1] + impulses[2] + impulses[3];
}

// The struck contact is the first, and goes last, so that it feels what the others have done.
static void run_passes(Solver *solver, Crush *crush, float least_gain) {
    float gain = INFINITY;
    while (gain > least_gain && solver->crush_budget > 0) {
        float before = pressing(crush, 0);
        for (int i = crush->count - 1; i >= 0; i--) {
            contact_run(solver, &crush->contacts[i], &crush->constraints[i], PASS_RELAX);
        }
        gain = pressing(crush, 0) - before;
        solver->crush_budget -= crush->count;
    }
}

static bool is_worth_following(const Solver *solver, const SolverContact *struck) {
    float inverse_a = solver->bodies.items[struck->a].inverse.linear;
    float inverse_b = solver->bodies.items[struck->b].inverse.linear;
    float heavy = min_float(inverse_a, inverse_b);
    bool unequal = heavy > 0 && max_float(inverse_a, inverse_b) >= MIN_MASS_RATIO * heavy;
    return struck->patch->material.restitution == 0 && solver->crush_budget > 0 &&
           (unequal || solver->contacts.count <= FEW_CONTACTS);
}

// Follows up a blow that has just been dealt, if it is of that kind.
static void crush_follow_up(Solver *solver, const SolverContact *struck) {
    if (!is_worth_following(solver, struck)) {
        return;
    }
    Crush crush; // Too large to be worth zeroing.
    crush.count = 0;
    include(solver, &crush, struck);
    spread(solver, &crush);
    if (crush.count > 1) {
        run_passes(solver, &crush, SPENT_SHARE * struck->patch->normal_impulse);
        for (int i = 0; i < crush.count; i++) {
            crush.contacts[i].patch->normal_impulse += pressing(&crush, i);
        }
    }
}

// ---- Impacts

// m/s. A slower touch does not bounce; nor does one whose flight would last only a few steps.
#define MIN_BOUNCE_SPEED 0.02F
#define MIN_FLIGHT_STEPS 2.0F

enum {
    IMPACTS_MAX_ROUNDS = 24,
    FEW_STRIKERS = 256, // Among more, it takes too long to look for blows that fall together.
};

typedef struct Approach {
    float gaps[MANIFOLD_MAX_POINTS];           // m
    float parting_speeds[MANIFOLD_MAX_POINTS]; // m/s
    float time;                                // s until the first of them closes
    float speed;                               // m/s at which it does
} Approach;

static float along_normal(const Patch *patch, int point, const Motion *a, const Motion *b) {
    Vec3 of_a = point_velocity(a, patch->points[point].arm_a);
    Vec3 of_b = point_velocity(b, patch->points[point].arm_b);
    return vec3_dot(vec3_sub(of_b, of_a), patch->normal);
}

static float least_blow_speed(const Solver *solver, const SolverContact *contact) {
    Vec3 normal = contact->patch->normal;
    float falling_a = vec3_dot(solver->bodies.items[contact->a].acceleration.linear, normal);
    float falling_b = vec3_dot(solver->bodies.items[contact->b].acceleration.linear, normal);
    float falling = max_float(fabsf(falling_a), fabsf(falling_b));
    return MIN_BOUNCE_SPEED + MIN_FLIGHT_STEPS * solver->settings->time_step * falling;
}

static Approach find_approach(const Solver *solver, const SolverContact *contact) {
    const Patch *patch = contact->patch;
    const Motion *velocities = solver->velocities.items;
    const Motion *travels = solver->travels.items;
    float least_speed = least_blow_speed(solver, contact);
    Approach approach = {.time = INFINITY};
    for (int i = 0; i < patch->point_count; i++) {
        float speed = along_normal(patch, i, &velocities[contact->a], &velocities[contact->b]);
        approach.parting_speeds[i] = speed;
        approach.gaps[i] = patch->points[i].separation +
                           along_normal(patch, i, &travels[contact->a], &travels[contact->b]);
        if (speed < -least_speed && time_to_impact(approach.gaps[i], speed) < approach.time) {
            approach.time = time_to_impact(approach.gaps[i], speed);
            approach.speed = -speed;
        }
    }
    return approach;
}

static void add_strike(Volley *volley, SolverContact *contact, const Approach *approach) {
    Strike *strike = &volley->strikes[volley->count++];
    strike->contact = contact;
    for (int i = 0; i < contact->patch->point_count; i++) {
        float gap = approach->gaps[i] + approach->parting_speeds[i] * approach->time;
        strike->touches[i] = gap <= CLOSED_GAP;
    }
}

// Whether any of the volley's first `count` strikes moves the body in a slot.
static bool moves(const Solver *solver, const Volley *volley, int count, int slot) {
    for (int i = 0; i < count && slot >= solver->first_dynamic_slot; i++) {
        if (volley->strikes[i].contact->a == slot || volley->strikes[i].contact->b == slot) {
            return true;
        }
    }
    return false;
}

static void add_simultaneous_strikes(Solver *solver, Volley *volley) {
    for (int i = 0; i < solver->strikers.count && volley->count < VOLLEY_MAX_STRIKES; i++) {
        SolverContact *other = &solver->contacts.items[solver->strikers.items[i]];
        if (other->may_strike && other != volley->strikes[0].contact &&
            (moves(solver, volley, volley->count, other->a) ||
             moves(solver, volley, volley->count, other->b))) {
            Approach approach = find_approach(solver, other);
            if (approach.speed > 0 &&
                fabsf(approach.time - volley->time) * approach.speed <= CLOSED_GAP) {
                add_strike(volley, other, &approach);
            }
        }
    }
}

// Moves each of the volley's bodies, once.
static void coast(Solver *solver, const Volley *volley, float time) {
    for (int i = 0; i < volley->count; i++) {
        const int slots[] = {volley->strikes[i].contact->a, volley->strikes[i].contact->b};
        for (int k = 0; k < COUNT_OF(slots); k++) {
            if (slots[k] >= solver->first_dynamic_slot && !moves(solver, volley, i, slots[k])) {
                motion_coast(solver, slots[k], time);
            }
        }
    }
}

// False if the contact does not close in this sub-step.
static bool gather_volley(Solver *solver, SolverContact *contact, Volley *volley) {
    Approach approach = find_approach(solver, contact);
    if (approach.time > solver->sub_step) {
        return false;
    }
    *volley = (Volley){approach.time};
    add_strike(volley, contact, &approach);
    if (solver->strikers.count <= FEW_STRIKERS) {
        add_simultaneous_strikes(solver, volley);
    }
    return true;
}

static void note_struck(Solver *solver, int slot, int round) {
    if (solver->bodies.items[slot].inverse.linear > 0) {
        solver->struck_at.items[slot] = round;
    }
}

// On to the moment of the blows, and then back along the new velocities: the sub-step that follows
// moves the bodies at those throughout, and so ends in the right place.
static void strike(Solver *solver, const Volley *volley, int round) {
    coast(solver, volley, volley->time);
    blows_deal(solver, volley);
    crush_follow_up(solver, volley->strikes[0].contact);
    coast(solver, volley, -volley->time);
    for (int i = 0; i < volley->count; i++) {
        SolverContact *contact = volley->strikes[i].contact;
        // Bodies that do not bounce stay together, and the sub-steps take over.
        contact->may_strike = contact->patch->material.restitution > 0;
        note_struck(solver, contact->a, round);
        note_struck(solver, contact->b, round);
    }
}

// Only a body that was struck in this round or the last can have a new blow to deal.
static bool run_round(Solver *solver, int round) {
    const int *struck_at = solver->struck_at.items;
    bool struck_any = false;
    for (int i = 0; i < solver->strikers.count; i++) {
        SolverContact *contact = &solver->contacts.items[solver->strikers.items[i]];
        bool disturbed = max_int(struck_at[contact->a], struck_at[contact->b]) >= round - 1;
        Volley volley;
        if (contact->may_strike && disturbed && gather_volley(solver, contact, &volley)) {
            strike(solver, &volley, round);
            struck_any = true;
        }
    }
    return struck_any;
}

void impacts_run(Solver *solver) {
    if (solver->strikers.count == 0) {
        return;
    }
    ARRAY_RESIZE(&solver->struck_at, solver->bodies.count);
    memset(solver->struck_at.items, 0, (size_t)solver->bodies.count * sizeof(int));
    int round = 1;
    while (round <= IMPACTS_MAX_ROUNDS && run_round(solver, round)) {
        round++;
    }
}
