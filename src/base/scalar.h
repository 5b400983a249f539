// Small functions of single numbers.
#pragma once

#include <math.h>

#define PI 3.14159265358979F
#define STANDARD_GRAVITY 9.81F // m/s^2

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

// The index in [0, count) of a ring's item, for any index, negative ones too.
static inline int wrap_int(int index, int count) {
    int rest = index % count;
    return rest < 0 ? rest + count : rest;
}

// The value in [0, period] that differs from `value` by whole periods.
static inline float wrap_float(float value, float period) {
    return value - period * floorf(value / period);
}

static inline float square(float value) {
    return value * value;
}

static inline float sign_of(float value) {
    return value < 0 ? -1.0F : 1.0F;
}

// `from` at share 0, `to` at share 1.
static inline float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

// How far `value` has come from `from` to `to`, kept within 0 to 1.
static inline float ramp(float value, float from, float to) {
    return clamp_float((value - from) / (to - from), 0, 1);
}

// Rises from 0 to 1 as `share` does, but starts and ends level: 3 s^2 - 2 s^3.
static inline float ease(float share) {
    return share * share * (3 - 2 * share);
}

// Moves toward the target by at most `step`, and never past it.
static inline float approach(float value, float target, float step) {
    return value + clamp_float(target - value, -step, step);
}

static inline float to_radians(float degrees) {
    return degrees * (PI / 180);
}

static inline float to_degrees(float radians) {
    return radians * (180 / PI);
}
