// An arena's scenery: the level, and the enemies, supplies and pads in a frame.
#pragma once

#include "game/frame.h"
#include "level/arena.h"
#include "render/renderer.h"
#include "view/arena/arena_art.h"
#include "view/scenery.h"

// ---- Arena scenery
// An arena as a Scenery: the level, and the enemies, supplies and pads in a frame.

// It takes the arena as its own. Needs a current GL context.
Scenery *arena_scenery_create(Arena *arena);

// The point on the way from a craft to a camera's eye that is furthest from the craft and still
// clear of the walls. Needs no GL.
Vec3 arena_camera_clear(const Arena *arena, Vec3 craft, Vec3 eye);

// ---- Enemy look
// Enemies and their debris, as a frame gives them.

void enemy_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *enemy,
                     float time);
void debris_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *piece);
