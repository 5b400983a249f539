// A search for the scene's route, laid out to be stepped through.
#pragma once

#include "game/scene/world.h"
#include "nav/debug.h"

enum { SEARCH_METHODS = NAV_DIJKSTRA + 1 };

extern const char *const SEARCH_METHOD_NAMES[SEARCH_METHODS];

// Zeroed, it is the optimal search and shows nothing.
typedef struct SearchShow {
    NavMethod method;
    NavTrace trace;
    float shown; // How many of the trace's events; a fraction while it plays.
    bool is_playing;
    float length; // m of the path that this method finds

    // What the trace is of.
    NavMethod traced_method;
    SceneRoute traced_route;
    uint64_t traced_revision;
} SearchShow;

// Searches again if the mesh, the route or the method has changed, and plays on.
void search_show_update(SearchShow *show, const SceneWorld *world, float frame_seconds);

// Stops playing. It wraps round at both ends.
void search_show_step(SearchShow *show, int events);
