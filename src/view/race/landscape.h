// The tiles round a track. Each is built when it first comes into view, and the one that has gone
// unseen for longest makes room, so neither memory nor loading time grows with a track's length.
#pragma once

#include "view/race/tile.h"

typedef struct Landscape Landscape;

// The track must outlast it.
Landscape *landscape_create(const Track *track);

// Queues what the renderer's camera may see. Needs a current GL context.
void landscape_draw(Landscape *landscape, Renderer *renderer);

// Accepts NULL.
void landscape_destroy(Landscape *landscape);
