// The loops that a frame calls for: engines, scrapes, shields, missiles and enemies.
#pragma once

#include "game/frame.h"
#include "view/sound/hearing.h"

// The factor on an engine's frequency: 1 when it idles at rest. Thrust is from 0 to 1, as is surge,
// and the speed is in m/s.
float engine_pitch(float thrust, float speed, float surge);

// A turbine takes time to spin up and down. Returns the thrust that is heard after `seconds`.
float engine_spool(float heard, float thrust, float seconds);

// Sustains the loudest of them for this frame. `spools` holds the heard thrust of each craft.
void steady_sounds_play(Sound *sound, const Hearing *hearing, const GameFrame *frame,
                        const float *spools);
