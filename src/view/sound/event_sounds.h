// What each of the game's events sounds like.
#pragma once

#include "game/frame.h"
#include "view/sound/hearing.h"

// The gain, from 0 to 1, of a collision at this closing speed in m/s.
float impact_loudness(float closing_speed);

void event_sound_play(Sound *sound, const Hearing *hearing, const GameFrame *frame,
                      const GameEvent *event);
