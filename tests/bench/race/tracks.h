// The tracks and tables that the race's benchmarks run on.
#pragma once

#include "bench/bench.h"
#include "game/race/race_state.h"

typedef struct Venue {
    Tuning tuning;
    ARRAY(Track *) tracks; // The game's own first, then the real circuits.
    int own_tracks;
} Venue;

// With `circuits` NULL, only the game's own. Otherwise it lists circuits' names, ending with NULL.
bool venue_open(Venue *venue, Bench *bench, const char *const *circuits);
void venue_close(Venue *venue);

// Called after each tick.
typedef void Marshal(const Race *race, void *notes);

// Runs a whole race, and returns it for the caller to read and destroy. `marshal` may be NULL.
Race *venue_race(const Venue *venue, int track, const MatchSetup *setup, Marshal *marshal,
                 void *notes);
