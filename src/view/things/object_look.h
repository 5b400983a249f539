// Pads, bumpers, crates, pick-ups, shots and mines. They have the same colours on every level.
#pragma once

#include "game/frame.h"
#include "render/renderer.h"
#include "view/art.h"

#define PAD_COLOUR ((Colour){0.2F, 0.75F, 1, 1})
#define BUMPER_COLOUR ((Colour){1, 0.25F, 0.45F, 1})
#define CRATE_COLOUR ((Colour){1, 0.6F, 0.14F, 1})
#define PICK_UP_COLOUR ((Colour){0.35F, 1, 0.5F, 1})
#define SHOT_COLOUR ((Colour){1, 0.6F, 0.2F, 1})

// Passes over kinds that it does not know, and those that have no look, such as checkpoints.
void object_look_draw(Renderer *renderer, const Art *art, const ObjectFrame *object, float time);
