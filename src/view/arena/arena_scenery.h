// An arena as a Scenery: the level, and the enemies, supplies and pads in a frame.
#pragma once

#include "level/arena/arena.h"
#include "view/scenery.h"

// It takes the arena as its own. Needs a current GL context.
Scenery *arena_scenery_create(Arena *arena);

// The point on the way from a craft to a camera's eye that is furthest from the craft and still
// clear of the walls. Needs no GL.
Vec3 arena_camera_clear(const Arena *arena, Vec3 craft, Vec3 eye);
