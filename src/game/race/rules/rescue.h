// A rescue stands a craft back on the road: at rest, behind where it last was sound, with a run-up
// to any gap, and out of everybody's way. It is the only thing in a race that sets a position.
#pragma once

#include "game/race/rules/racer.h"

// Begins a rescue if the craft has asked for one, left the road or missed a checkpoint. The craft
// is out of the world until there is a clear place for it, which is nearly always at once.
void rescue_update(Racer *racer, GameEngine *engine, Craft *craft, const Track *track, float time);
