#include "ai/path_follower.h"

#include "base/hash.h"

enum { JOINABLE_POINTS = 3 };

// A body is pushed about, so a line that it follows need only be this share of its width.
#define LEEWAY 0.7F

static NavRequest request_for(Trip trip) {
    return (NavRequest){
        .start = trip.start, .goal = trip.goal, .radius = trip.radius, .reach = 2 * trip.radius};
}

bool route_plan(Route *route, NavQuery *query, Trip trip) {
    NavRequest request = request_for(trip);
    request.partial = true;
    NavPath path = nav_find_path(query, &request);
    *route = (Route){.trip = trip};
    if (path.status != NAV_NO_PATH && path.count > 1) {
        route->count = min_int(path.count - 1, ROUTE_MAX_POINTS);
        COPY_ITEMS(route->points, path.points + 1, route->count);
    }
    return route->count > 0;
}

float trip_length(NavQuery *query, Trip trip, float longest) {
    NavRequest request = request_for(trip);
    request.longest = isfinite(longest) ? longest : 0;
    NavPath path = nav_find_path(query, &request);
    return path.status == NAV_FOUND && path.length < longest ? path.length : INFINITY;
}

static float straight_length(Trip trip) {
    return vec2_distance(vec3_to_plan(trip.start), vec3_to_plan(trip.goal));
}

static int nearest_in_a_straight_line(Trip trip, const Vec3 *goals, int count) {
    int nearest = 0;
    for (int i = 1; i < count; i++) {
        if (vec3_distance(trip.start, goals[i]) < vec3_distance(trip.start, goals[nearest])) {
            nearest = i;
        }
    }
    return nearest;
}

// No path is shorter than the straight line, so starting with the likeliest spares most searches.
int trip_nearest_goal(NavQuery *query, Trip trip, const Vec3 *goals, int count) {
    int likeliest = nearest_in_a_straight_line(trip, goals, count);
    int best = -1;
    float best_length = INFINITY;
    for (int i = 0; i < count; i++) {
        int goal = (likeliest + i) % count;
        trip.goal = goals[goal];
        float length =
            straight_length(trip) < best_length ? trip_length(query, trip, best_length) : INFINITY;
        if (length < best_length) {
            best = goal;
            best_length = length;
        }
    }
    return best;
}

static bool is_in_line(const Route *route, NavQuery *query, Vec3 position, int point) {
    return !nav_ray(query, position, route->points[point], LEEWAY * route->trip.radius).blocked;
}

bool route_join(Route *route, const Route *other, NavQuery *query, Vec3 position) {
    for (int point = min_int(other->count, JOINABLE_POINTS) - 1; point >= 0; point--) {
        if (is_in_line(other, query, position, point)) {
            *route = *other;
            route->next = point;
            return true;
        }
    }
    return false;
}

Vec3 route_follow(Route *route, NavQuery *query, Vec3 position) {
    while (route->next + 1 < route->count && is_in_line(route, query, position, route->next + 1)) {
        route->next++;
    }
    return route->count > 0 ? route->points[route->next] : position;
}

bool route_is_lost(const Route *route, NavQuery *query, Vec3 position) {
    return route->count == 0 || nav_ray(query, position, route->points[route->next], 0).blocked;
}

uint64_t route_hash(uint64_t hash, const Route *route) {
    hash = hash_bytes(hash, &route->trip, sizeof route->trip);
    hash = hash_bytes(hash, route->points, (size_t)route->count * sizeof(Vec3));
    return hash_int(hash, route->next);
}

void route_debug_lines(const Route *route, Vec3 position, DebugLines *lines) {
    const Colour green = {0.3F, 1, 0.6F, 1};
    const float lift = 0.5F; // m
    for (int i = route->next; i < route->count; i++) {
        Vec3 point = vec3_add_scaled(route->points[i], VEC3_UP, lift);
        debug_line(lines, position, point, green);
        position = point;
    }
}
