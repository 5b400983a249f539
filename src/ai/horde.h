// Large groups: the work that a horde reuses, and the spawning of its members.
#pragma once

#include "ai/path_follower.h"
#include "base/debug_lines.h"

// ---- Shared paths and posts

enum { MAX_SHARED_PATHS = 32 };

// One agent that is closing in on the quarry.
typedef struct Chaser {
    int id;        // The host's own.
    float bearing; // rad from the quarry, from +x toward +z: where it is,
    float post;    // and where horde_surround sends it.
} Chaser;

// Zeroed, a horde is ready.
typedef struct Horde {
    PathFollower paths[MAX_SHARED_PATHS];
    int searches_left;     // On this tick.
    long searches, reuses; // How many requests were met each way.
} Horde;

// Ages the paths, and allows this many searches until it is next called.
void horde_begin_tick(Horde *horde, int searches, float time_step);

// Gives an agent a fresh path that another found to about the same goal, if it can get onto it,
// or else a new one. False, with the path as it was, if this tick's searches are used up.
bool horde_find_path(Horde *horde, NavQuery *query, PathFollower *path, const NavRequest *request);

// Sorts the chasers by bearing, and gives them posts evenly spaced round the quarry.
void horde_surround(Chaser *chasers, int count);

// The next point on the way to a post on a ring of this radius: round the quarry, not through it.
Vec3 horde_way_to_post(Vec3 position, Vec3 quarry, float post, float radius);

float horde_bearing(Vec3 position, Vec3 quarry);

uint64_t horde_hash(uint64_t hash, const Horde *horde);
void horde_debug_lines(const Horde *horde, DebugLines *lines);

// ---- Spawning
// A spawner decides who comes into the world, where and when.

enum { SPAWNER_MAX_KINDS = 4 };

typedef struct SpawnKind {
    int cap;          // The most that may be alive at once.
    int leader_every; // Every this-many-th is a leader, the first among them; 0 for never.
    int owed;         // Still to come: the host adds to it.
    int alive;        // The host takes one off for each death.
    int made;
} SpawnKind;

// Zeroed, with its caps and interval set, a spawner is ready.
typedef struct Spawner {
    SpawnKind kinds[SPAWNER_MAX_KINDS]; // An earlier kind is filled first.
    float interval;                     // s from one to the next
    float wait;                         // s
    int next_point;
} Spawner;

typedef struct SpawnPoints {
    int count;
    bool (*is_free)(void *context, int point);
    void *context;
} SpawnPoints;

typedef struct SpawnOrder {
    int kind;
    int point;
    bool leader;
} SpawnOrder;

// True, with an order that is counted as carried out, if one is due. With no free point it waits.
bool spawner_update(Spawner *spawner, SpawnPoints points, float time_step, SpawnOrder *order);

// A ring at a point: green if it is free, red if not, and doubled if its turn is next.
void spawner_debug_point(const Spawner *spawner, SpawnPoints points, int point, Vec3 place,
                         DebugLines *lines);
