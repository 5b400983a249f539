// Velocities that take an agent, or its shot, to a target.
#include "base/maths.h"
#include "hover/ai.h"

Vec3 ai_seek(Vec3 position, Vec3 target, float speed) {
    return vec3_scale(vec3_unit(vec3_sub(target, position)), speed);
}

// Braking at a from the speed v takes the distance d = v^2 / 2a, so v may be at most sqrt(2 a d).
Vec3 ai_arrive(Vec3 position, Vec3 target, float speed, float deceleration) {
    float stoppable = sqrtf(2 * deceleration * vec3_distance(position, target));
    return ai_seek(position, target, min_float(speed, stoppable));
}

Vec3 ai_pursue(Vec3 position, Vec3 target, Vec3 target_velocity, float speed) {
    Vec3 aim;
    if (ai_lead_shot(vec3_sub(target, position), target_velocity, speed, &aim)) {
        return ai_seek(position, vec3_add(position, aim), speed);
    }
    return ai_seek(position, target, speed);
}

// A shot of speed s meets a target at d + v t when |d + v t| = s t, that is when
//     a t^2 + 2 b t + c = 0,   with a = v.v - s^2,  b = d.v,  c = d.d.
// The earliest root is t = c / (sqrt(b^2 - a c) - b), a form that still holds when a = 0.
bool ai_lead_shot(Vec3 offset, Vec3 velocity, float shot_speed, Vec3 *aim) {
    float a = vec3_dot(velocity, velocity) - square(shot_speed);
    float b = vec3_dot(offset, velocity);
    float c = vec3_dot(offset, offset);
    float discriminant = b * b - a * c;
    if (discriminant < 0 || sqrtf(discriminant) <= b) {
        return false;
    }
    float flight_time = c / (sqrtf(discriminant) - b);
    *aim = vec3_add_scaled(offset, velocity, flight_time);
    return true;
}
