// One craft: its hull, flames, shield and shadow.
#pragma once

#include "game/frame.h"
#include "render/renderer.h"
#include "view/art.h"
#include "view/livery.h"

typedef struct CraftLook {
    const CraftArt *art;
    const Mesh *ball; // For its shield.
    Livery livery;
    float flash; // 0 to 1: lights the hull for a moment after a hit.
    float time;  // s
} CraftLook;

// How the craft with this id and variant looks when nothing has hit it.
CraftLook craft_look(const Art *art, int craft, int variant, float time);

void craft_look_draw(Renderer *renderer, const CraftLook *look, const CraftFrame *craft);

// A see-through copy, which fades as the camera nears it so that it never hides the road.
void craft_look_draw_ghost(Renderer *renderer, const CraftArt *art, Transform pose);

// How hard its engines burn: 0 on a wreck, about 1 at full thrust and up to 2 under boost.
float craft_burn(const CraftFrame *craft);
