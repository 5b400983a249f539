// Simulated people: a first-timer, and the cheapest ways to race that anybody has thought of.
#pragma once

#include "game/race/circuit.h"

// What craft 0 is asked to do now.
typedef Command TestPilot(Circuit *circuit);

typedef struct Strategy {
    const char *name;
    TestPilot *pilot;
    bool assist;
} Strategy;

// It has only keys, aims at the middle of the road, never boosts or drifts, and brakes only when
// the nose is already far from where it should be. It changes keys five times a second, and what it
// presses then answers what it saw a tenth of a second before.
Command first_timer(Circuit *circuit);

// The expert's own controller, on the racing line and blind to all else.
Command line_follower(Circuit *circuit);

// Those that never look at the road, and those that follow it but look for something for nothing.
enum { BLIND_STRATEGY_COUNT = 8, CRUDE_STRATEGY_COUNT = 7 };

extern const Strategy BLIND_STRATEGIES[BLIND_STRATEGY_COUNT];
extern const Strategy CRUDE_STRATEGIES[CRUDE_STRATEGY_COUNT];

// Drives craft 0, and asks for a rescue whenever it has been stuck for three seconds. Returns its
// race time, or infinity if it has not finished within `max_seconds`.
double pilot_race(Circuit *circuit, TestPilot *pilot, double max_seconds);
