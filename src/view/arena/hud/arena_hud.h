// The HUD of battle and survival.
#pragma once

#include "level/arena/arena.h"
#include "view/hud/hud.h"

// It takes the arena as its own.
HudMode *arena_hud_create(Arena *arena);

// ---- Its parts

// minimap.c: the level round the pane's craft, north up.
void arena_map_draw(const HudPane *pane, const Arena *arena);

// sights.c: where the gun points, and which way each near threat lies.
void arena_sights_draw(const HudPane *pane);

// upkeep.c: survival's five gauges and two weapons.
void arena_upkeep_draw(const HudPane *pane);

extern const char *const PERK_NAMES[];
extern const char *const WEAPON_NAMES[];
