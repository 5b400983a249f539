#include "ai/ways/roaming.h"

enum { MOST_RAYS = 8 };

int roaming_pick_waypoint(NavQuery *query, Waypoints waypoints, Vec3 position, float radius,
                          Random *random) {
    int rays = 0;
    for (int draw = 0; draw < waypoints.count && rays < MOST_RAYS; draw++) {
        int index = random_below(random, waypoints.count);
        float distance = vec3_distance(position, waypoints.places[index]);
        if (distance < waypoints.nearest || distance > waypoints.farthest) {
            continue;
        }
        rays++;
        if (!nav_ray(query, position, waypoints.places[index], radius).blocked) {
            return index;
        }
    }
    return NO_WAYPOINT;
}

// Where a feeler to the right ends; a negative reach feels to the left.
static Vec3 feel(NavQuery *query, Vec3 point, Vec3 heading, float reach) {
    Vec3 end = vec3_add_scaled(point, vec3_cross(heading, VEC3_UP), reach);
    return vec3_lerp(point, end, nav_ray(query, point, end, 0).share);
}

Vec3 roaming_keep_to_middle(NavQuery *query, Vec3 point, Vec3 heading, float reach) {
    Vec3 left = feel(query, point, heading, -reach);
    Vec3 right = feel(query, point, heading, reach);
    return vec3_lerp(left, right, 0.5F);
}

void roaming_debug_feelers(NavQuery *query, Vec3 point, Vec3 heading, float reach,
                           DebugLines *lines) {
    const Colour blue = {0.4F, 0.6F, 1, 1};
    debug_arrow(lines, point, feel(query, point, heading, -reach), blue);
    debug_arrow(lines, point, feel(query, point, heading, reach), blue);
}
