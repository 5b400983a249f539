// The result of a match, for programs and for people.
#pragma once

#include "game/match_kit.h"

#include <jansson.h>

typedef struct Outcome {
    const MatchKit *kit;
    const GameFrame *frame; // The last.
    const Match *match;     // NULL for a replay that was only watched: it has no hash or lap times.
    uint64_t state_hash;    // At that frame.
} Outcome;

json_t *result_to_json(Outcome outcome);
void result_print(Outcome outcome);
