// All that a match is made from. With the outside pilots' commands it fixes the whole match, so it
// is what a replay stores and what a restart starts from.
#pragma once

#include "game/match.h"
#include "game/tuning.h"
#include "level/arena.h"
#include "level/track/track.h"

typedef struct MatchDef {
    MatchSetup setup;
    Tuning tuning;
    const Track *track; // For a race. It is borrowed, and must outlive the match.
    ArenaSize arena;    // For battle and survival, whose level comes from this and the seed.
} MatchDef;

// The match of the setup's mode, at the start of its countdown. Release with match_destroy.
Match *match_start(const MatchDef *def, Error *error);
