// Moving pictures for menus. Each is a whole scene; `seconds` is any running clock.
#pragma once

#include "view/scenery.h"

// A craft that turns on a stand, in the livery of the craft with this id. What is already in the
// picture shows round it.
void preview_craft(Renderer *renderer, const Art *art, int craft, int variant, float seconds,
                   Viewport viewport);

// A flight round a track, from track_scenery_create.
void preview_track(Renderer *renderer, const Scenery *scenery, float seconds, Viewport viewport);
