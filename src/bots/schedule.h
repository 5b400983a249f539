// Who races whom, where. A tournament's heats follow from its settings alone, so any process can
// work out any heat, and none needs another.
#pragma once

#include "game/match_kit.h"

enum { HEAT_SIZE = 8, MOST_BOTS = 1000, MOST_ROUNDS_PER_TRACK = 100 };

typedef struct Tournament {
    const char *const *bots; // Paths, as given.
    int bot_count;
    ARRAY(Track *) tracks;
    Tuning tuning;
    uint64_t seed;
    int rounds; // On each track, each with a seed of its own.
    int laps;
    bool items;
    double patience; // s of processor time that a bot has in hand.
    bool echoes_errors;
} Tournament;

typedef struct Heat {
    int number; // From 1.
    int track;
    uint64_t seed;
    int count;
    int bots[HEAT_SIZE]; // Indices into the tournament's, in the order of the grid.
} Heat;

// In each round on each track the bots are drawn into even groups of up to eight. Each group then
// races once for each place on the grid, with the grid turned by one each time.
int schedule_heat_count(const Tournament *tournament);
Heat schedule_heat(const Tournament *tournament, int number);

// The match of a heat. All bots fly the same craft.
MatchKit schedule_kit(const Tournament *tournament, const Heat *heat);

// Differs between any two tournaments whose heats could end differently, or whose bots' files do.
uint64_t schedule_fingerprint(const Tournament *tournament);
