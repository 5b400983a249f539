// The soak plays episode after episode, with random commands among the drivers, and watches for a
// number that is not one, a craft outside its world, and memory that grows.
#pragma once

#include "base/error.h"
#include "base/random.h"
#include "game/frame.h"
#include "game/tuning.h"

#include <stdio.h>

typedef struct Episode {
    const Tuning *tuning;
    int number; // Within its mode. It chooses the level, and seeds all that is random.
    Random random;
    double seconds; // Simulated: first the most that is allowed, then how many were run.
    char level[64];
} Episode;

bool soak_race(Episode *episode, Error *error);
bool soak_arena(Episode *episode, Error *error);
bool soak_sandbox(Episode *episode, Error *error);

// Now and then replaces the command with any other, out of range or not a number at times.
void soak_jostle(Random *random, Command *command);

double soak_heap_megabytes(void);
