// A track, dressed from its palette: road, walls, signs, landmarks, skyline and sky.
#pragma once

#include "level/track/track.h"
#include "view/scenery.h"

// Needs a current GL context. The track must outlast it. Release with scenery_destroy.
Scenery *track_scenery_create(const Track *track);

// Dresses another track in its place, for an editor. The sky is kept unless the palette differs.
void track_scenery_change(Scenery *scenery, const Track *track);

// Queues the track alone, between renderer_begin (with the scenery's environment) and its end.
void track_scenery_draw(const Scenery *scenery, Renderer *renderer);

const Track *track_scenery_track(const Scenery *scenery);
