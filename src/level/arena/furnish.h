// Fills an arena's empty rooms. Whatever is solid stands well clear of all else, so furniture never
// cuts a room in two.
#pragma once

#include "level/arena/arena.h"

void arena_furnish(Arena *arena, Random *random);
