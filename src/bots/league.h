// A tournament: the running of its heats, and its table.
#pragma once

#include "bots/heat.h"

#include <jansson.h>

// ---- The league table
// The sum of a tournament's heats, as text, JSON and CSV.

typedef struct LeagueRow {
    int bot;
    int points, heats, finished, retired;
    double time;              // s, over the heats that it finished
    char reason[REASON_SIZE]; // For its first retirement.
} LeagueRow;

typedef ARRAY(LeagueRow) League;

// A row of zeros for each bot. Free with ARRAY_FREE.
League league_begin(const Tournament *tournament);

// Finishers score 10, 8, 6, 5, 4, 3, 2 and 1. Add every heat before ranking.
void league_add(League *league, const HeatResult *result);

// Best first: by points, then by finishes, then by the lesser time.
void league_rank(League *league);

// The bot's path as given, made safe to print.
Path league_bot_name(const Tournament *tournament, int bot);

void league_print(const League *league, const Tournament *tournament);
json_t *league_to_json(const League *league, const Tournament *tournament);
bool league_save_csv(const League *league, const Tournament *tournament, const char *path,
                     Error *error);

// ---- Running the heats
// With a folder for results, a heat that is already there is read and not run again, so the
// same call starts, resumes and merges.

typedef struct Season {
    const Tournament *tournament;
    const char *folder; // Or NULL.
    bool records;       // A replay beside each result.
    bool (*should_stop)(void);
    uint64_t fingerprint;
} Season;

// Each reports its heats on standard error.
bool season_run_heat(const Season *season, int number, HeatResult *result, Error *error);

// Adds every heat to the league, and ranks it.
bool season_run_all(const Season *season, League *league, Error *error);
