// The track as a race will show it, from behind a chosen place.
#pragma once

#include "editor/model/draft.h"
#include "view/scenery.h"

// Zeroed, it is ready; its GL objects are made when it is first drawn.
typedef struct Preview {
    Renderer *renderer;
    Scenery *scenery;
    Track *track;  // Its own, which the scenery points to.
    int builds;    // The draft's, when the scenery was made.
    bool is_stale; // The draft is another one altogether.
} Preview;

// Dresses the draft's track afresh, if it has changed.
bool preview_refresh(Preview *preview, const Draft *draft, Quality quality, Error *error);

void preview_draw(const Preview *preview, const Art *art, TrackPlace place, Viewport viewport);
void preview_free(Preview *preview);
