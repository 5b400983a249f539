// A race's part of the HUD: place, lap, gaps, times, the minimap and the wrong-way warning.
#pragma once

#include "level/track/track.h"
#include "view/hud/hud.h"

enum { RACE_HUD_READINGS = 4 }; // The rows of readings that it may take.

HudMode *race_hud_create(const Track *track);
