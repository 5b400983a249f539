// One race between bots, in lockstep: the simulation waits for every answer, so a slow machine
// changes nothing. A bot that fails is retired with the reason, and the race goes on.
#pragma once

#include "bots/schedule.h"

enum { REASON_SIZE = 320 };

typedef struct Finish {
    int bot; // Its index in the tournament.
    int place;
    bool finished;
    double time;               // s, if it finished
    char retired[REASON_SIZE]; // Why, or "".
} Finish;

typedef struct HeatResult {
    int count;
    Finish finishes[HEAT_SIZE];   // In the order of the grid.
    bool is_from_earlier_release; // Read from a file whose fingerprint cannot be checked.
} HeatResult;

typedef struct HeatOptions {
    const char *replay_path;   // Or NULL.
    bool (*should_stop)(void); // Asked often; true abandons the heat, which then fails.
} HeatOptions;

bool heat_run(const Tournament *tournament, const Heat *heat, HeatOptions options,
              HeatResult *result, Error *error);
