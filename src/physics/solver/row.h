// A row is one direction in which two bodies are kept from moving freely: one row of the
// constraints' Jacobian. Contacts, friction and joints are all made of rows.
#pragma once

#include "physics/laws/impulse.h"

typedef struct Row {
    Vec3 axis;             // n
    Vec3 lever_a, lever_b; // r x n, for each body
    Vec3 turn_a, turn_b;   // I^-1 (r x n): the spin that a unit impulse gives
} Row;

// The velocities of the two bodies that a constraint works on.
typedef struct Ends {
    Motion a, b;
    float inverse_mass_a, inverse_mass_b; // 1/kg
} Ends;

// A constraint that gives a little, like a stiff damped spring, instead of jerking bodies into
// place. The three numbers follow from the spring's frequency and damping ratio.
typedef struct Softness {
    float bias_rate;     // 1/s: the speed of correction for each metre of error
    float mass_scale;    // The share of the rigid impulse that is given.
    float impulse_scale; // The share of the impulse so far that is let go.
} Softness;

#define RIGID ((Softness){.bias_rate = 0, .mass_scale = 1, .impulse_scale = 0})

// One implicit Euler step of x'' + 2 zeta w x' + w^2 x = 0, written as an impulse. `phase` is w
// times the sub-step, in radians.
static inline Softness softness_of_spring(float phase, float damping_ratio, float sub_step) {
    float damping = 2 * damping_ratio + phase;
    float give = 1 / (1 + phase * damping);
    return (Softness){phase / (damping * sub_step), 1 - give, give};
}

// Along `axis`, between the points at the ends of two arms.
static inline Row row_along(Vec3 axis, const InverseMass *a, Vec3 arm_a, const InverseMass *b,
                            Vec3 arm_b) {
    Vec3 lever_a = vec3_cross(arm_a, axis);
    Vec3 lever_b = vec3_cross(arm_b, axis);
    return (Row){axis, lever_a, lever_b, mat3_apply(&a->angular, lever_a),
                 mat3_apply(&b->angular, lever_b)};
}

// Of turning only, about `lever`.
static inline Row row_about(Vec3 lever, const InverseMass *a, const InverseMass *b) {
    return (Row){VEC3_ZERO, lever, lever, mat3_apply(&a->angular, lever),
                 mat3_apply(&b->angular, lever)};
}

// J v: how fast b moves from a along the row, or how far if the motions are displacements.
static inline float row_measure(const Row *row, const Motion *a, const Motion *b) {
    float linear = vec3_dot(row->axis, vec3_sub(b->linear, a->linear));
    return linear + (vec3_dot(row->lever_b, b->angular) - vec3_dot(row->lever_a, a->angular));
}

// J_1 M^-1 J_2^T: the speed along one row that a unit impulse along another gives. For a row with
// itself, that is one over its effective mass. `inverse_masses` is the sum of the two bodies'.
static inline float row_response(const Row *one, const Row *other, float inverse_masses) {
    return inverse_masses * vec3_dot(one->axis, other->axis) +
           vec3_dot(one->lever_a, other->turn_a) + vec3_dot(one->lever_b, other->turn_b);
}

// v' = v + M^-1 J^T j: the impulse pushes b along the row, and a equally the other way.
static inline void row_push(const Row *row, Ends *ends, float impulse) {
    ends->a.linear = vec3_add_scaled(ends->a.linear, row->axis, -impulse * ends->inverse_mass_a);
    ends->a.angular = vec3_add_scaled(ends->a.angular, row->turn_a, -impulse);
    ends->b.linear = vec3_add_scaled(ends->b.linear, row->axis, impulse * ends->inverse_mass_b);
    ends->b.angular = vec3_add_scaled(ends->b.angular, row->turn_b, impulse);
}
