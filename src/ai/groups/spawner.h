// Decides who comes into the world, where and when.
#pragma once

#include "base/debug_lines.h"

enum { SPAWNER_MOST_KINDS = 4 };

typedef struct SpawnKind {
    int cap;          // The most that may be alive at once.
    int leader_every; // Every this-many-th is a leader, the first among them; 0 for never.
    int owed;         // Still to come: the host adds to it.
    int alive;        // The host takes one off for each death.
    int made;
} SpawnKind;

// Zeroed, with its caps and interval set, a spawner is ready.
typedef struct Spawner {
    SpawnKind kinds[SPAWNER_MOST_KINDS]; // An earlier kind is filled first.
    float interval;                      // s from one to the next
    float wait;                          // s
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
