// The plain searches, which the labs teach.
//
// A* finds a corridor of triangles, and the funnel pulls a string tight
// through it. The result is the shortest path in that corridor, but another may hold a shorter.
#pragma once

#include "nav/nav_query.h"

typedef struct SearchNode {
    NavLocation location; // Where the best way found so far enters its triangle.
    int parent;           // The node that it came from, or NO_NODE for the start.
    double cost;          // m from the start; INFINITY until a way is found
    bool closed;          // Its cost is final.
} SearchNode;

// An edge between two triangles of the corridor, as seen by someone passing through it.
typedef struct Portal {
    NavLocation left, right;
} Portal;

typedef struct PlainSearch {
    ARRAY(SearchNode) nodes;
    ARRAY(Portal) portals;
} PlainSearch;

// A place where the string bends, and the portal that it belongs to.
typedef struct FunnelVertex {
    NavLocation location;
    int portal;
} FunnelVertex;

// Offers `node` a way from `parent` to `location`. If the node is not closed and that way is
// cheaper than its own, it takes it and joins the open list, keyed by its cost plus `estimate`.
void search_relax(NavQuery *query, int parent, int node, NavLocation location, double estimate);

// Closes and returns the open node with the least key, or NO_NODE if none is open.
int search_close_best(NavQuery *query);

// Relaxes each triangle next to a node's own, at the middle of the side between them, with the
// straight distance from there to the goal as its estimate.
void astar_expand(NavQuery *query, int node);

// The next bend after `apex` of the shortest path through the portals that follow the apex's own.
// The last portal has no width: it is the end, and is returned if there is no bend before it.
FunnelVertex funnel_next_bend(NavQuery *query, const Portal *portals, int count, FunnelVertex apex);
