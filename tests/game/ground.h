// An engine with a wide, level floor, for tests of craft and objects.
#pragma once

#include "game/objects.h"

// The game's own tables.
const Tuning *test_tuning(void);

typedef struct Ground {
    GameEngine *engine;
    Craft *craft; // The first craft: at the origin, facing along -z.
    Collider *slab;
} Ground;

Ground ground_create(int variant);
void ground_free(Ground *ground);

// A pose on the floor, facing along -z.
Transform on_ground(float x, float z);

// A long wall on the craft's right, with its face at this x.
void ground_add_wall(Ground *ground, float x);

void ground_set_velocity(Ground *ground, Craft *craft, Vec3 velocity);

// Steps for this long, and returns how many events of a kind there were.
int ground_run_counting(Ground *ground, float seconds, GameEventKind kind);
void ground_run(Ground *ground, float seconds);
