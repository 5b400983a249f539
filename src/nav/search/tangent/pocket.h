// Whether the goal lies in a pocket whose every mouth is too narrow for the agent.
//
// The search would learn that only by trying every tangent on its own side. So once it has gone on
// for a while, a flood spreads from the goal beside it, stopping at gaps that are plainly too
// narrow. The flood may leak, which only leaves the answer to the search.
#pragma once

#include "nav/query/probe.h"

typedef struct Pocket {
    Marks reached;
    TriangleRefs shore; // Reached, and yet to be spread from.
    const Triangle *goal, *start;
    double width; // m that the agent needs
    bool is_open; // The flood has come to the start.
} Pocket;

void pocket_begin(Pocket *pocket, Spot goal, Spot start, double radius);

// Spreads the flood a little. True if it has ended short of the start.
bool pocket_proves_shut(Pocket *pocket);

void pocket_reserve(Pocket *pocket);
void pocket_free(Pocket *pocket);
