// The kinds of match that the menu starts, and what each does with its result.
#pragma once

#include "app/championship.h"
#include "app/records.h"
#include "app/screens/match_screen.h"

// What lasts from one match to the next. It must outlive each contest.
typedef struct Career {
    Resources resources;
    PersonalBests records;
    Championship championship;
    unsigned overlays; // That each match begins with.
} Career;

#define LATEST_REPLAY "latest" // Each match is recorded under this name.

// The file of a replay in the player's folder.
Path replay_path(const char *name);

// Each covers the present screen with a match, or returns false. `track` is a path or a name.

// A race, with nothing at stake.
bool single_race_open(ScreenStack *screens, Career *career, const MatchSetup *setup,
                      const char *track, Error *error);

// Laps against the clock, with splits, medals, a record and a ghost.
bool time_trial_open(ScreenStack *screens, Career *career, const MatchSetup *setup,
                     const char *track, Error *error);

// The next round of the career's championship.
bool championship_round_open(ScreenStack *screens, Career *career, Error *error);

// A battle or a survival match. One player's score may be a record.
bool arena_match_open(ScreenStack *screens, Career *career, const MatchSetup *setup, Error *error);

Colour medal_colour(Medal medal);
