// Every gun swivels a little toward a target ahead, for players and opponents alike.
#pragma once

#include "game/engine.h"

#define AIM_SWIVEL 0.12F // rad to either side of the nose
#define AIM_RANGE 120.0F // m

// The unit direction in which a shot that leaves the craft at `shot_speed` meets the craft or
// enemy most nearly ahead; the nose's own direction if the gun can reach none.
Vec3 aim_direction(GameEngine *engine, const Craft *craft, float shot_speed);
