// Reynolds, Steering Behaviors for Autonomous Characters, 1999.
#include "ai/steering_behaviours.h"

#include "base/maths.h"
#include "hover/ai.h"

// ---- Seek, arrive and pursue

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

// ---- Wandering and containment, on a navmesh

enum { MAX_RAYS = 8 };

int steering_pick_waypoint(NavQuery *query, Waypoints waypoints, Vec3 position, float radius,
                           Random *random) {
    int rays = 0;
    for (int draw = 0; draw < waypoints.count && rays < MAX_RAYS; draw++) {
        int index = random_below(random, waypoints.count);
        float distance = vec3_distance(position, waypoints.places[index]);
        if (distance < waypoints.min_distance || distance > waypoints.max_distance) {
            continue;
        }
        rays++;
        if (!nav_ray(query, position, waypoints.places[index], radius).blocked) {
            return index;
        }
    }
    return NO_WAYPOINT;
}

// Where a feeler to the right ends; a negative length feels to the left.
static Vec3 feel(NavQuery *query, Vec3 point, Vec3 heading, float length) {
    Vec3 end = vec3_add_scaled(point, vec3_cross(heading, VEC3_UP), length);
    return vec3_lerp(point, end, nav_ray(query, point, end, 0).share);
}

Vec3 steering_keep_to_middle(NavQuery *query, Vec3 point, Vec3 heading, float length) {
    Vec3 left = feel(query, point, heading, -length);
    Vec3 right = feel(query, point, heading, length);
    return vec3_lerp(left, right, 0.5F);
}

void steering_debug_feelers(NavQuery *query, Vec3 point, Vec3 heading, float length,
                            DebugLines *lines) {
    const Colour blue = {0.4F, 0.6F, 1, 1};
    debug_arrow(lines, point, feel(query, point, heading, -length), blue);
    debug_arrow(lines, point, feel(query, point, heading, length), blue);
}
