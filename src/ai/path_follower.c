// Asking the navmesh for paths, and following them from corner to corner.
#include "ai/path_follower.h"

#include "base/hash.h"

// ---- Asking for paths

NavRequest path_request(Vec3 start, Vec3 goal, float radius) {
    return (NavRequest){
        .start = start, .goal = goal, .radius = radius, .reach = 2 * radius, .partial = true};
}

float path_length(NavQuery *query, NavRequest request, float max_length) {
    request.partial = false;
    request.longest = isfinite(max_length) ? max_length : 0;
    NavPath path = nav_find_path(query, &request);
    return path.status == NAV_FOUND && path.length < max_length ? path.length : INFINITY;
}

// Branch and bound. No path is shorter than the straight line, so starting with the goal that is
// nearest in a straight line spares most searches.
int path_nearest_goal(NavQuery *query, Vec3 start, float radius, const Vec3 *goals, int count) {
    int first = 0;
    for (int i = 1; i < count; i++) {
        if (vec3_distance(start, goals[i]) < vec3_distance(start, goals[first])) {
            first = i;
        }
    }
    int best = -1;
    float best_length = INFINITY;
    for (int i = 0; i < count; i++) {
        int goal = (first + i) % count;
        if (vec2_distance(vec3_to_plan(start), vec3_to_plan(goals[goal])) >= best_length) {
            continue;
        }
        float length = path_length(query, path_request(start, goals[goal], radius), best_length);
        if (length < best_length) {
            best = goal;
            best_length = length;
        }
    }
    return best;
}

// ---- Following one

enum { JOINABLE_CORNERS = 3 };

// A body is pushed about, so a line that it follows need only be this fraction of its width.
#define LEEWAY 0.7F

bool path_follower_plan(PathFollower *path, NavQuery *query, const NavRequest *request) {
    NavPath found = nav_find_path(query, request);
    *path =
        (PathFollower){.start = request->start, .goal = request->goal, .radius = request->radius};
    if (found.status != NAV_NO_PATH && found.count > 1) {
        path->count = min_int(found.count - 1, MAX_PATH_CORNERS);
        COPY_ITEMS(path->corners, found.points + 1, path->count);
    }
    return path->count > 0;
}

#define SAME_STOREY 1.0F // m in height

// A ray may also be free because it passes under the corner, or over it.
static bool is_in_line(NavQuery *query, Vec3 position, Vec3 corner, float radius) {
    NavHit hit = nav_ray(query, position, corner, radius);
    return !hit.blocked && fabsf(hit.position.y - corner.y) < SAME_STOREY;
}

bool path_follower_join(PathFollower *path, const PathFollower *other, NavQuery *query,
                        Vec3 position) {
    for (int corner = min_int(other->count, JOINABLE_CORNERS) - 1; corner >= 0; corner--) {
        if (is_in_line(query, position, other->corners[corner], LEEWAY * other->radius)) {
            *path = *other;
            path->next = corner;
            path->age = 0;
            return true;
        }
    }
    return false;
}

bool path_follower_is_stale(const PathFollower *path, NavQuery *query, const NavRequest *request,
                            ReplanLimits limits) {
    return path->count == 0 || path->age > limits.max_age ||
           vec3_distance(path->goal, request->goal) > limits.max_goal_move ||
           !is_in_line(query, request->start, path->corners[path->next], 0);
}

void path_follower_pass_near(PathFollower *path, Vec3 position, float distance) {
    while (path->next + 1 < path->count &&
           vec2_distance(vec3_to_plan(position), vec3_to_plan(path->corners[path->next])) <
               distance) {
        path->next++;
    }
}

void path_follower_cut_corners(PathFollower *path, NavQuery *query, Vec3 position) {
    while (path->next + 1 < path->count &&
           is_in_line(query, position, path->corners[path->next + 1], LEEWAY * path->radius)) {
        path->next++;
    }
}

uint64_t path_follower_hash(uint64_t hash, const PathFollower *path) {
    hash = hash_words(hash, path->corners, (size_t)path->count * sizeof(Vec3));
    return hash_int(HASH_FIELDS(hash, path, start, age), path->next);
}

void path_follower_debug_lines(const PathFollower *path, Vec3 position, DebugLines *lines) {
    const Colour green = {0.3F, 1, 0.6F, 1};
    const float lift = 0.5F; // m
    for (int i = path->next; i < path->count; i++) {
        Vec3 corner = vec3_add_scaled(path->corners[i], VEC3_UP, lift);
        debug_line(lines, position, corner, green);
        position = corner;
    }
}
