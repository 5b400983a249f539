// Large groups: shared paths, posts round a quarry, and spawning.
#include "ai/horde.h"

#include "base/hash.h"

// ---- Shared paths and posts

#define MAX_SHARED_AGE 1.5F // s
#define SAME_GOAL 10.0F     // m
#define SAME_START 35.0F    // m
#define MAX_ARC 0.7F        // rad round the quarry that one leg may go

void horde_begin_tick(Horde *horde, int searches, float time_step) {
    horde->searches_left = searches;
    for (int i = 0; i < MAX_SHARED_PATHS; i++) {
        horde->paths[i].age += time_step;
    }
}

static bool is_fresh(const PathFollower *shared) {
    return shared->count > 0 && shared->age < MAX_SHARED_AGE;
}

static bool suits(const PathFollower *shared, const NavRequest *request) {
    return is_fresh(shared) && shared->radius == request->radius &&
           vec3_distance(shared->goal, request->goal) < SAME_GOAL &&
           vec3_distance(shared->start, request->start) < SAME_START;
}

// A cache whose oldest entry makes way for a new one.
bool horde_find_path(Horde *horde, NavQuery *query, PathFollower *path, const NavRequest *request) {
    PathFollower *oldest = horde->paths;
    for (int i = 0; i < MAX_SHARED_PATHS; i++) {
        PathFollower *shared = &horde->paths[i];
        if (suits(shared, request) && path_follower_join(path, shared, query, request->start)) {
            horde->reuses++;
            return true;
        }
        if (shared->age > oldest->age) {
            oldest = shared;
        }
    }
    if (horde->searches_left == 0) {
        return false;
    }
    horde->searches_left--;
    horde->searches++;
    path_follower_plan(path, query, request);
    *oldest = *path;
    return true;
}

float horde_bearing(Vec3 position, Vec3 quarry) {
    return trig_atan2(position.z - quarry.z, position.x - quarry.x);
}

// The same angle, from -pi to pi.
static float wrap_angle(float angle) {
    return wrap_float(angle + PI, 2 * PI) - PI;
}

// Insertion sort: it is stable, and unlike qsort it allocates nothing.
static void sort_by_bearing(Chaser *chasers, int count) {
    for (int i = 1; i < count; i++) {
        Chaser moved = chasers[i];
        int place = i;
        for (; place > 0 && chasers[place - 1].bearing > moved.bearing; place--) {
            chasers[place] = chasers[place - 1];
        }
        chasers[place] = moved;
    }
}

// Chaser i of n takes the post  turn + 2 pi i / n.  Keeping their order means that no two cross,
// and the turn that moves them least is the mean of  bearing - 2 pi i / n.
void horde_surround(Chaser *chasers, int count) {
    sort_by_bearing(chasers, count);
    float turn = 0;
    for (int i = 0; i < count; i++) {
        chasers[i].post = 2 * PI * (float)i / (float)count;
        turn += (chasers[i].bearing - chasers[i].post) / (float)count;
    }
    for (int i = 0; i < count; i++) {
        chasers[i].post += turn;
    }
}

Vec3 horde_way_to_post(Vec3 position, Vec3 quarry, float post, float radius) {
    float bearing = horde_bearing(position, quarry);
    bearing += clamp_float(wrap_angle(post - bearing), -MAX_ARC, MAX_ARC);
    return vec3_add_scaled(quarry, (Vec3){trig_cos(bearing), 0, trig_sin(bearing)}, radius);
}

uint64_t horde_hash(uint64_t hash, const Horde *horde) {
    for (const PathFollower *path = horde->paths; path < horde->paths + MAX_SHARED_PATHS; path++) {
        hash = is_fresh(path) ? path_follower_hash(hash, path) : hash_float(hash, path->age);
    }
    return hash;
}

void horde_debug_lines(const Horde *horde, DebugLines *lines) {
    for (const PathFollower *path = horde->paths; path < horde->paths + MAX_SHARED_PATHS; path++) {
        if (is_fresh(path)) {
            path_follower_debug_lines(path, path->start, lines);
        }
    }
}

// ---- Spawning

enum { NOTHING = -1 };

static int first_kind_due(const Spawner *spawner) {
    for (int i = 0; i < SPAWNER_MAX_KINDS; i++) {
        if (spawner->kinds[i].owed > 0 && spawner->kinds[i].alive < spawner->kinds[i].cap) {
            return i;
        }
    }
    return NOTHING;
}

static int next_free_point(const Spawner *spawner, SpawnPoints points) {
    for (int i = 0; i < points.count; i++) {
        int point = (spawner->next_point + i) % points.count;
        if (points.is_free(points.context, point)) {
            return point;
        }
    }
    return NOTHING;
}

bool spawner_update(Spawner *spawner, SpawnPoints points, float time_step, SpawnOrder *order) {
    spawner->wait = max_float(spawner->wait - time_step, 0);
    order->kind = first_kind_due(spawner);
    if (spawner->wait > 0 || order->kind == NOTHING) {
        return false;
    }
    spawner->wait = spawner->interval;
    order->point = next_free_point(spawner, points);
    if (order->point == NOTHING) {
        return false;
    }
    SpawnKind *kind = &spawner->kinds[order->kind];
    order->leader = kind->leader_every > 0 && kind->made % kind->leader_every == 0;
    kind->owed--;
    kind->alive++;
    kind->made++;
    spawner->next_point = (order->point + 1) % points.count;
    return true;
}

void spawner_debug_point(const Spawner *spawner, SpawnPoints points, int point, Vec3 place,
                         DebugLines *lines) {
    const float radius = 3; // m
    Colour colour = points.is_free(points.context, point) ? (Colour){0.2F, 1, 0.3F, 1}
                                                          : (Colour){1, 0.2F, 0.2F, 1};
    debug_circle(lines, place, VEC3_UP, radius, colour);
    if (point == spawner->next_point) {
        debug_circle(lines, place, VEC3_UP, 2 * radius, colour);
    }
}
