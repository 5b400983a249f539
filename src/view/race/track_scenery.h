// A track's scenery, and the moving previews for menus.
#pragma once

#include "level/track/track.h"
#include "render/renderer.h"
#include "view/scenery.h"

// ---- Skyline
// A track's landmarks, and farther out a scatter of towers, rocks and crystals to go with them.

enum { SPIRE_KINDS = 4 };

typedef struct Sight {
    const Mesh *mesh;
    Instance instance;
    Vec3 spin; // rad/s, in its own axes
} Sight;

typedef struct Skyline {
    Mesh *landmarks[LANDMARK_KIND_COUNT];
    Mesh *spires[SPIRE_KINDS];
    ARRAY(Sight) sights;
} Skyline;

void skyline_draw(const Skyline *skyline, Renderer *renderer, float time);
void skyline_free(Skyline *skyline);

// ---- Track scenery
// A track, dressed from its palette: road, walls, signs, landmarks, skyline and sky.

// Needs a current GL context. The track must outlast it. Release with scenery_destroy.
Scenery *track_scenery_create(const Track *track);

// Dresses another track in its place, for an editor. The sky is kept unless the palette differs.
void track_scenery_change(Scenery *scenery, const Track *track);

// Queues the track alone, between renderer_begin (with the scenery's environment) and its end.
void track_scenery_draw(const Scenery *scenery, Renderer *renderer);

// ---- Preview
// Moving pictures for menus. Each is a whole scene; `seconds` is any running clock.

// A craft that turns on a stand, in the livery of the craft with this id. What is already in the
// picture shows round it.
void preview_craft(Renderer *renderer, const Art *art, int craft, int variant, float seconds,
                   Viewport viewport);

// A flight round a track, from track_scenery_create.
void preview_track(Renderer *renderer, const Scenery *scenery, float seconds, Viewport viewport);
