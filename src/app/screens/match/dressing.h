// How each mode is shown: its level, and its own parts of the HUD.
#pragma once

#include "game/match_kit.h"
#include "view/hud/hud.h"
#include "view/scenery.h"

typedef struct Dressing {
    Scenery *scenery;
    HudMode *hud;
} Dressing;

// Needs a current GL context. The kit must outlast what this returns.
bool dressing_create(Dressing *dressing, const MatchKit *kit, Error *error);
