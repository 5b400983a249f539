// How fast a craft can go along a line, in three passes: the most that each bend allows; then
// backwards, braking in time for each; then forwards, speeding up as hard as it can.
#pragma once

#include "level/track/racing_line.h"

// The line from one of its points to the next, as a craft feels it.
typedef struct Stride {
    float length;    // m
    float curvature; // 1/m in plan; positive turns right
    float crest;     // 1/m by which the road curves away underneath
    float bank;      // The sine of the banking; positive suits a right-hand bend.
    float climb;     // The sine of the slope; positive is uphill.
    float grip;      // A share of normal grip.
    bool airborne;   // It cannot brake here.
} Stride;

// m/s above which the craft would slide wide, fail to turn in time, or leave the road.
float corner_speed(const SpeedLimits *craft, Stride stride);

// The share of its thrust or braking that is left, from 0 to 1, while it corners at this speed.
float spare_grip(const SpeedLimits *craft, Stride stride, float speed);

// Lowers each speed to one from which the craft can brake to the next. There is a speed for the
// start of each stride, and one more for the end of the last.
void brake_backwards(const SpeedLimits *craft, const Stride *strides, int count, float *speeds);

// Lowers each speed to one that the craft can reach from the one before.
void accelerate_forwards(const SpeedLimits *craft, const Stride *strides, int count, float *speeds);

// Seconds to cover the strides at those speeds.
float travel_time(const Stride *strides, int count, const float *speeds);
