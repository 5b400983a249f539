// A survival match that holds still for measuring: nobody in it can be destroyed, and no wave
// comes.
#pragma once

#include "game/arena/survival.h"

// Survival for one autopilot, at normal difficulty.
bool siege_def(MatchDef *def, uint64_t seed, Error *error);

// Scatters ten drones for each heavy within 120 m of the craft, all on their way to it.
void siege_begin(GameEngine *engine, int enemy_count);
