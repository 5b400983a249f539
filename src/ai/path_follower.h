// An agent's own copy of a path over the navmesh, and how far along it the agent has come.
#pragma once

#include "base/debug_lines.h"
#include "hover/nav.h"

enum { ROUTE_MAX_POINTS = 24 }; // A longer path is cut short, and planned again from there.

typedef struct Trip {
    Vec3 start, goal; // m
    float radius;     // m to keep from walls
} Trip;

// Zeroed, it leads nowhere.
typedef struct Route {
    Trip trip;
    Vec3 points[ROUTE_MAX_POINTS]; // m; the start is not among them.
    int count;
    int next; // The point that the agent is making for.
} Route;

// Goes as near to the goal as the mesh allows. False if there is no way to go at all.
bool route_plan(Route *route, NavQuery *query, Trip trip);

// The length in metres of the shortest way, or INFINITY if there is none shorter than `longest`.
float trip_length(NavQuery *query, Trip trip, float longest);

// The index of the goal that is nearest by path, or -1 if none can be reached.
int trip_nearest_goal(NavQuery *query, Trip trip, const Vec3 *goals, int count);

// Takes over another agent's route, if one of its first points is in a straight line from here.
bool route_join(Route *route, const Route *other, NavQuery *query, Vec3 position);

// The next point to make for. It passes over those that no longer need to be visited.
Vec3 route_follow(Route *route, NavQuery *query, Vec3 position);

// Whether a wall has come between the agent and its next point, or it has none.
bool route_is_lost(const Route *route, NavQuery *query, Vec3 position);

uint64_t route_hash(uint64_t hash, const Route *route);
void route_debug_lines(const Route *route, Vec3 position, DebugLines *lines);
