// The HUD of battle and survival.
#pragma once

#include "level/arena.h"
#include "view/hud.h"

// It takes the arena as its own.
HudMode *arena_hud_create(Arena *arena);

// ---- Its parts

extern const char *const PERK_NAMES[];
extern const char *const WEAPON_NAMES[];
