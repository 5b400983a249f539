// What stands on an arena's floor to be driven over or kept away from: hazards, gates, repair pads
// and supplies, and the signs over them.
#pragma once

#include "game/arena/arena_kinds.h"
#include "level/arena/arena.h"
#include "render/renderer.h"

typedef struct Fixtures {
    Mesh *rim, *grate, *trefoil, *gate, *cross, *canister;
    Mesh *cure_signs[AILMENTS];
    Mesh *item_signs[ITEM_KINDS];
} Fixtures;

Fixtures fixtures_build(void);
void fixtures_free(Fixtures *fixtures);

void fixtures_draw_level(const Fixtures *fixtures, Renderer *renderer, const Arena *arena,
                         const GameFrame *frame);

// Passes over kinds that it does not know.
void fixtures_draw_object(const Fixtures *fixtures, Renderer *renderer, const ObjectFrame *object,
                          float time);
