// Draws craft, pads, bumpers, crates, pick-ups, shots and mines.
#pragma once

#include "game/frame.h"
#include "render/renderer.h"
#include "view/art.h"

// ---- Craft look
// One craft: its hull, flames, shield and shadow.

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

// ---- Object look
// Pads, bumpers, crates, pick-ups, shots and mines. They have the same colours on every level.

#define PAD_COLOUR ((Colour){0.2F, 0.75F, 1, 1})
#define BUMPER_COLOUR ((Colour){1, 0.25F, 0.45F, 1})
#define CRATE_COLOUR ((Colour){1, 0.6F, 0.14F, 1})
#define PICK_UP_COLOUR ((Colour){0.35F, 1, 0.5F, 1})
#define SHOT_COLOUR ((Colour){1, 0.6F, 0.2F, 1})

// Passes over kinds that it does not know, and those that have no look, such as checkpoints.
void object_look_draw(Renderer *renderer, const Art *art, const ObjectFrame *object, float time);
