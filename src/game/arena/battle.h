// Battle: every craft for itself, against the clock. The most kills win.
#pragma once

#include "game/match.h"

enum { BATTLE_SECONDS = 180 };

// NULL if the kit's arena is too small for its rooms or its craft.
GameEngine *battle_create(const MatchDef *def, Error *error);
