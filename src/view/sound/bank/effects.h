// The sounds that play once.
#pragma once

#include "audio/synth/tone.h"

typedef enum Effect {
    EFFECT_NONE,

    // These come from a place.
    EFFECT_KNOCK,
    EFFECT_CRASH,
    EFFECT_BUMPER,
    EFFECT_PAD,
    EFFECT_GUN,
    EFFECT_MISSILE,
    EFFECT_MINE,
    EFFECT_SHIELD,
    EFFECT_TURBO,
    EFFECT_REPAIR,
    EFFECT_RICOCHET,
    EFFECT_HIT,
    EFFECT_EXPLOSION,
    EFFECT_CRATE,
    EFFECT_WRECK,
    EFFECT_RETURN,

    // These are calls, which speak to the player.
    EFFECT_PICK_UP,
    EFFECT_COUNT,
    EFFECT_GO,
    EFFECT_SECTOR,
    EFFECT_LAP,
    EFFECT_LAST_LAP,
    EFFECT_FINISH,
    EFFECT_WAVE,
    EFFECT_SCORE,
    EFFECT_PERK,
    EFFECT_WARNING,
    EFFECT_MENU_MOVE,
    EFFECT_MENU_CHOOSE,
    EFFECT_MENU_BACK,
    EFFECTS,
} Effect;

// A sound, and its place in the mix.
typedef struct Recipe {
    float gain;  // On a clip that peaks just under full scale.
    float reach; // m within which it has all that gain; 0 if it has no place.
    Patch patch;
} Recipe;

extern const Recipe EFFECT_RECIPES[EFFECTS];
