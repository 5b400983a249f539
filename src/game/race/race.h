// A race: laps of a track, from the countdown to the flag. It is a mode of the GameEngine.
#pragma once

#include "base/error.h"
#include "game/match.h"
#include "game/tuning.h"
#include "level/track/track.h"

// The setup and the tuning are copied. The track is borrowed, and must outlive the race.
GameEngine *race_create(const MatchSetup *setup, const Track *track, const Tuning *tuning,
                        Error *error);

// The times of the laps that a craft has completed, in seconds.
const double *race_lap_times(const GameEngine *engine, int craft, int *count);

// s, or 0 for a craft that has not finished.
double race_finish_time(const GameEngine *engine, int craft);

// What a place, from 1, scores in a championship or a league: 10, 8, 6, 5, 4, 3, 2, 1, then 0.
int race_points_for_place(int place);

// The time in seconds of a flying lap on the racing line at this craft's limits, with no boost
// and no pads: a yardstick for medals.
float race_ideal_lap_time(const Track *track, const CraftSpec *spec);
