// What blows and crashes do to a craft, and how a wreck comes back.
#pragma once

#include "game/craft/craft.h"

// Two entries of CRAFT_CLASS.
void hull_touch(GameEngine *engine, GameObject *object, const Touch *touch);
void hull_hurt(GameEngine *engine, GameObject *object, const Blow *blow);

// Slows a craft that keeps leaning on a wall.
void hull_grind_on_walls(GameEngine *engine, Craft *craft, float time_step);

// Revives a wreck once it has stopped, if the engine's wrecks do.
void hull_update_wreck(GameEngine *engine, Craft *craft, float time_step);
