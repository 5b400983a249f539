// Who is where in the field, and how far behind the leader.
#pragma once

#include "game/race/rules/racer.h"

typedef struct Standings {
    int count;
    int order[MOST_CRAFT];  // Craft ids, the leader first.
    int places[MOST_CRAFT]; // By craft, from 1.
    FloatArray lead_times;  // s at which the first craft came to each of a row of even marks.
} Standings;

void standings_begin(Standings *standings, const Racer *racers, int count, float race_length);

// Those who have finished come first, by time; then those racing, by progress; then the retired.
void standings_update(Standings *standings, const Racer *racers, float time);

// Seconds since the leader passed where this racer is; at the finish, behind the winner.
float standings_gap(const Standings *standings, const Racer *racers, int craft, float time);

void standings_free(Standings *standings);
