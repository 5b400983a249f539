// The sounds that last for as long as their cause does.
#pragma once

#include "game/kinds.h"
#include "view/sound/bank/effects.h"

#define LOOP_SECONDS 2.0F

typedef enum Loop {
    LOOP_ENGINE, // The first of one for each variant of craft.
    LOOP_BOOST = LOOP_ENGINE + CRAFT_VARIANTS,
    LOOP_SCRAPE,
    LOOP_AIR_BRAKE,
    LOOP_SHIELD,
    LOOP_RUSH,
    LOOP_MISSILE,
    LOOP_BOLT,
    LOOP_ENEMY,
    LOOP_WIND_UP,
    LOOPS,
} Loop;

// An engine's first tone is its fundamental.
extern const Recipe LOOP_RECIPES[LOOPS];
