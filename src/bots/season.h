// Runs a tournament's heats. With a folder for results, a heat that is already there is read and
// not run again: so the same call starts, resumes and merges.
#pragma once

#include "bots/league.h"

typedef struct Season {
    const Tournament *tournament;
    const char *folder; // Or NULL.
    bool records;       // A replay beside each result.
    bool (*should_stop)(void);
    uint64_t fingerprint;
} Season;

// Each reports its heats on standard error.
bool season_settle_heat(const Season *season, int number, HeatResult *result, Error *error);

// Adds every heat to the league, and ranks it.
bool season_settle_all(const Season *season, League *league, Error *error);
