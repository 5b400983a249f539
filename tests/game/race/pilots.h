// Simulated people: a first-timer, and the cheapest ways to race that anybody has thought of. The
// tests and the benchmarks both race them.
#pragma once

#include "game/race/race_state.h"

// The seat of craft 0, which is an outside pilot's.
typedef struct Cockpit {
    Race *race;
    const Craft *craft;
    const Racer *racer;
    Command pressed; // In the last tick.
    Command decided; // What a slow pilot is about to press.
} Cockpit;

typedef Command TestPilot(Cockpit *cockpit);

typedef struct Strategy {
    const char *name;
    TestPilot *pilot;
    bool assist;
} Strategy;

// It has only keys, aims at the middle of the road, never boosts or drifts, and brakes only when
// the nose is already far from where it should be. It changes keys five times a second, and what it
// presses then answers what it saw a tenth of a second before.
Command first_timer(Cockpit *cockpit);

// The expert's own controller, on the racing line and blind to all else.
Command line_follower(Cockpit *cockpit);

// The line follower, with the boost on whenever the brake is off.
Command boost_holder(Cockpit *cockpit);

// Thrust, boost and one steering key, for ever.
Command hold_left(Cockpit *cockpit);
Command hold_right(Cockpit *cockpit);

// It presses the key for the way that the road bends, and needs the assist for the rest.
Command steer_by_the_bend(Cockpit *cockpit);

// Those that never look at the road, and those that follow it but look for something for nothing.
enum { BLIND_STRATEGY_COUNT = 9, CRUDE_STRATEGY_COUNT = 14 };

extern const Strategy BLIND_STRATEGIES[BLIND_STRATEGY_COUNT];
extern const Strategy CRUDE_STRATEGIES[CRUDE_STRATEGY_COUNT];

// Drives craft 0, and asks for a rescue whenever it has been stuck for three seconds. Returns its
// race time, or infinity if it has not finished within `max_seconds`. A craft that the game drives
// needs no pilot.
double pilot_race(Race *race, TestPilot *pilot, double max_seconds);
