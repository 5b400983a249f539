// What the contests of a career have in common: each owns its track and its run.
#pragma once

#include "app/screens/contests/contests.h"

// The first member of each kind, which must come from NEW.
typedef struct CareerMatch {
    Contest contest;
    Career *career;
    Track *track; // NULL in the arena.
    Path recording;
} CareerMatch;

// Loads the level and the tables, and starts the run. On failure it frees the match.
bool career_match_start(CareerMatch *match, const ContestClass *class, Career *career,
                        const MatchSetup *setup, const char *track, Error *error);

// For a class's `destroy`, or the end of it.
void career_match_destroy(Contest *contest);

// Stores the attempt in the player's craft, if it is a record, and says whether it was.
bool career_match_submit(CareerMatch *match, Stage *stage, PersonalBest attempt);

// One line of a verdict, off the top of `area`.
void verdict_line(Canvas *canvas, Rect *area, Colour colour, const char *text);
