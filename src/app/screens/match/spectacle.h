// All that is shown of a match: the 3D view, HUD and sound, for one viewer or two. It is fed frames
// and knows nothing of where they come from, so it serves a live match, a demo and a replay alike.
#pragma once

#include "app/screens/match/dressing.h"
#include "view/match_view.h"
#include "view/sound/match_sound.h"

enum { MOST_VIEWERS = MOST_EARS };

#define SPLIT_ZOOM 0.72F // Of the HUD in half of a split screen.

typedef struct Viewer {
    CameraRig rig;
    HudKeys keys;
} Viewer;

typedef struct Spectacle {
    // Change these at any time.
    Viewer viewers[MOST_VIEWERS];
    int viewer_count;
    bool shows_hud;
    float aside; // How far right of the middle the craft shows, as a share of the width.
    const CraftFrame *ghost; // Or NULL.
    DebugLines lines;

    MatchView *view;
    Hud *hud;
    MatchSound sound;
    Hearing hearing; // From the cameras of the last picture.
} Spectacle;

// One viewer, who chases craft 0 with the HUD on. Needs a current GL context.
bool spectacle_init(Spectacle *spectacle, const Art *art, const MatchKit *kit, Error *error);

// Accepts a zeroed one.
void spectacle_free(Spectacle *spectacle);

// After each tick.
void spectacle_notice(Spectacle *spectacle, const GameFrame *frame);

// Fills a picture of this many pixels, and adds the HUD to the canvas.
void spectacle_draw(Spectacle *spectacle, Renderer *renderer, Canvas *canvas,
                    const GameFrame *frame, int width, int height);

// After spectacle_draw, with the same frame: plays what its cameras hear.
void spectacle_sound(Spectacle *spectacle, Sound *sound, const GameFrame *frame);
