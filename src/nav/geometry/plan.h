// Vectors of the plan in metres, as doubles: for lengths and clearances, which need not be exact.
#pragma once

#include "nav/geometry/point.h"

typedef struct Plan {
    double x, y;
} Plan;

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline Plan plan_of(Point point) {
    return (Plan){to_metres(point.x), to_metres(point.y)};
}

static inline Point plan_snap(Plan plan) {
    return (Point){to_units(plan.x), to_units(plan.y)};
}

static inline Vec2 plan_to_vec2(Plan plan) {
    return (Vec2){(float)plan.x, (float)plan.y};
}

static inline Plan plan_sub(Plan a, Plan b) {
    return (Plan){a.x - b.x, a.y - b.y};
}

static inline Plan plan_scale(Plan v, double factor) {
    return (Plan){v.x * factor, v.y * factor};
}

static inline Plan plan_add_scaled(Plan a, Plan b, double factor) {
    return (Plan){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Plan plan_lerp(Plan from, Plan to, double share) {
    return plan_add_scaled(from, plan_sub(to, from), share);
}

static inline double plan_dot(Plan a, Plan b) {
    return a.x * b.x + a.y * b.y;
}

static inline double plan_cross(Plan a, Plan b) {
    return a.x * b.y - a.y * b.x;
}

// v turned a quarter to the left.
static inline Plan plan_left(Plan v) {
    return (Plan){-v.y, v.x};
}

// v turned left by the angle with this cosine and sine.
static inline Plan plan_turn(Plan v, double cosine, double sine) {
    return plan_add_scaled(plan_scale(v, cosine), plan_left(v), sine);
}

static inline double plan_distance_squared(Plan a, Plan b) {
    return plan_dot(plan_sub(a, b), plan_sub(a, b));
}

static inline double plan_distance(Plan a, Plan b) {
    return sqrt(plan_distance_squared(a, b));
}

// The unit vector from one point to another; zero if they are the same.
static inline Plan plan_direction(Plan from, Plan to) {
    double distance = plan_distance(from, to);
    return plan_scale(plan_sub(to, from), distance > 0 ? 1 / distance : 0);
}

static inline Plan plan_nearest_on_segment(Plan point, Plan from, Plan to) {
    Plan along = plan_sub(to, from);
    double ahead = plan_dot(plan_sub(point, from), along);
    double whole = plan_dot(along, along);
    if (ahead <= 0) {
        return from;
    }
    return ahead >= whole ? to : plan_add_scaled(from, along, ahead / whole);
}

static inline double plan_gap_squared(Plan point, Plan from, Plan to) {
    return plan_distance_squared(point, plan_nearest_on_segment(point, from, to));
}
