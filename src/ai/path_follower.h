// An agent's own copy of a path over the navmesh, and how far along it the agent has come. Race
// drivers, arena pilots, enemies and a scene's walkers all follow their paths with it.
#pragma once

#include "base/debug_lines.h"
#include "hover/nav.h"

enum { MAX_PATH_CORNERS = 24 }; // A longer path is cut short, and planned again from there.

// Zeroed, it leads nowhere.
typedef struct PathFollower {
    Vec3 start, goal;               // m, as they were asked for
    float radius;                   // m that the path keeps from walls
    float age;                      // s; its owner adds to it.
    Vec3 corners[MAX_PATH_CORNERS]; // m; the start is not among them.
    int count;
    int next; // The corner that the agent is making for.
} PathFollower;

// When a path should be planned again.
typedef struct ReplanLimits {
    float max_age;       // s
    float max_goal_move; // m
} ReplanLimits;

// ---- Asking for paths

// The usual request: to go as near to the goal as the mesh allows.
NavRequest path_request(Vec3 start, Vec3 goal, float radius);

// The length in metres of the shortest whole path, or INFINITY if none is under `max_length`.
float path_length(NavQuery *query, NavRequest request, float max_length);

// The index of the goal that is nearest by path, or -1 if none can be reached.
int path_nearest_goal(NavQuery *query, Vec3 start, float radius, const Vec3 *goals, int count);

// ---- Following one

// False if there is no way to go at all.
bool path_follower_plan(PathFollower *path, NavQuery *query, const NavRequest *request);

// Takes over another agent's path, if one of its first corners is in a straight line from here.
bool path_follower_join(PathFollower *path, const PathFollower *other, NavQuery *query,
                        Vec3 position);

// Whether it has no path, has passed a limit, or has a wall before its next corner. The request is
// the one that the agent would make now.
bool path_follower_is_stale(const PathFollower *path, NavQuery *query, const NavRequest *request,
                            ReplanLimits limits);

// Moves on past each corner that is within `distance` in plan, but never past the last.
void path_follower_pass_near(PathFollower *path, Vec3 position, float distance);

// Moves on for as long as the corner after is in a straight line from here. It costs a ray or more.
void path_follower_cut_corners(PathFollower *path, NavQuery *query, Vec3 position);

// The corner to make for, or `otherwise` if there is no path.
static inline Vec3 path_follower_target(const PathFollower *path, Vec3 otherwise) {
    return path->count > 0 ? path->corners[path->next] : otherwise;
}

uint64_t path_follower_hash(uint64_t hash, const PathFollower *path);
void path_follower_debug_lines(const PathFollower *path, Vec3 position, DebugLines *lines);
