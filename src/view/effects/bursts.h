// Which particles each thing that happens gives off.
#pragma once

#include "game/frame.h"
#include "view/effects/particles.h"

// For one tick: its events, and what scrapes, smokes or flies. The same frame gives the same ones.
void bursts_from_frame(Particles *particles, const GameFrame *frame);
