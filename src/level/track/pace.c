#include "level/track/pace.h"

#define SLOWEST_SPEED 2.0F   // m/s; on an impossible bend or hill, times stay finite
#define GENTLEST_CURVE 1e-6F // 1/m

// m/s^2 toward the inside of the bend: the grip, and gravity's pull down the banking.
static float cornering_limit(const SpeedLimits *craft, Stride stride) {
    float grip = craft->grip * stride.grip;
    float least = grip / 4;
    return max_float(grip + craft->gravity * stride.bank * sign_of(stride.curvature), least);
}

// A bend of curvature k asks for a = v^2 k sideways and a turn rate of w = v k, so
//     v <= sqrt(a / k)  and  v <= w / k.
// A crest is a bend too, in which the craft is held down instead of sideways.
float corner_speed(const SpeedLimits *craft, Stride stride) {
    float curvature = max_float(fabsf(stride.curvature), GENTLEST_CURVE);
    float by_grip = sqrtf(cornering_limit(craft, stride) / curvature);
    float by_steering = craft->turn_rate / curvature;
    float by_crest = sqrtf(craft->hold_down / max_float(stride.crest, GENTLEST_CURVE));
    float speed = min_float(min_float(by_grip, by_steering), by_crest);
    return clamp_float(speed, SLOWEST_SPEED, craft->top_speed);
}

// The friction circle: (along / most along)^2 + (sideways / most sideways)^2 <= 1.
float spare_grip(const SpeedLimits *craft, Stride stride, float speed) {
    float sideways = square(speed) * fabsf(stride.curvature);
    float used = min_float(sideways / cornering_limit(craft, stride), 1);
    return lerp(1, sqrtf(1 - square(used)), craft->grip_sharing);
}

// v^2 = u^2 + 2 a s
static float speed_after(float speed, float acceleration, float distance) {
    return sqrtf(max_float(square(speed) + 2 * acceleration * distance, square(SLOWEST_SPEED)));
}

// Braking, run backwards in time, is speeding up: u^2 = v^2 + 2 b s.
void brake_backwards(const SpeedLimits *craft, const Stride *strides, int count, float *speeds) {
    for (int i = count - 1; i >= 0; i--) {
        Stride stride = strides[i];
        float exit_speed = speeds[i + 1];
        float braking = craft->braking * stride.grip * spare_grip(craft, stride, exit_speed) +
                        craft->gravity * stride.climb;
        braking = stride.airborne ? 0 : max_float(braking, 0);
        speeds[i] = min_float(speeds[i], speed_after(exit_speed, braking, stride.length));
    }
}

// a = thrust - linear_drag v - quadratic_drag v^2 - g sin(slope)
void accelerate_forwards(const SpeedLimits *craft, const Stride *strides, int count,
                         float *speeds) {
    for (int i = 0; i < count; i++) {
        Stride stride = strides[i];
        float speed = speeds[i];
        float drag = craft->linear_drag * speed + craft->quadratic_drag * square(speed);
        float acceleration = craft->thrust - drag - craft->gravity * stride.climb;
        if (acceleration > 0) {
            acceleration *= spare_grip(craft, stride, speed);
        }
        speeds[i + 1] = min_float(speeds[i + 1], speed_after(speed, acceleration, stride.length));
    }
}

// At a steady acceleration the mean speed is (u + v) / 2, so t = 2 s / (u + v).
float travel_time(const Stride *strides, int count, const float *speeds) {
    float seconds = 0;
    for (int i = 0; i < count; i++) {
        seconds += 2 * strides[i].length / (speeds[i] + speeds[i + 1]);
    }
    return seconds;
}
