// The working state of the optimal search, which serves any radius, weights and links.
#pragma once

#include "nav/visibility_graph.h"

// ---- The flood fill from the goal
// Finds out whether every gap that leads to the goal is too narrow for the agent.
//
// The search would learn that only by trying every tangent on its own side. So once it has gone on
// for a while, a flood spreads from the goal beside it, stopping at gaps that are plainly too
// narrow. The flood may leak, which only leaves the answer to the search.

typedef struct GoalFlood {
    VisitedTable reached;
    TriangleRefs frontier; // Reached, and yet to be spread from.
    const NavTriangle *goal, *start;
    double width; // m that the agent needs
    bool is_open; // The flood has come to the start.
} GoalFlood;

void goal_flood_begin(GoalFlood *flood, NavLocation goal, NavLocation start, double radius);

// Spreads the flood a little. True if it has ended short of the start.
bool goal_flood_is_cut_off(GoalFlood *flood);

// ---- The state of the search

typedef struct Waypoint {
    NavLocation location;
    int turn;   // A corner is two waypoints: 1 turns left round it, and -1 right. Any other has 0.
    int count;  // Of the waypoints at its corner, which has two for each half turn.
    int onward; // How many waypoints later the next half turn's is; 0 if there is none.
    NavLocation foot;     // A point beside it that tells which floor its arc is on.
    Vec2d outward;        // A corner's bisector, into the floor.
    double opening;       // The sine of the angle from that to either wall's normal.
    Vec2d last_normal;    // That of the wall which this turn leads toward.
    double goal_distance; // m: a lower bound for its circle, from the landmarks
    int link;             // The link that starts here, or else -1. Its exit is the next waypoint.
    int closed;           // The latest tangent that was closed here, or NO_TANGENT.
    int seen_from;        // The last tangent whose successors included it.
    double cheapest;      // Of the tangents to it that are known to be good.
} Waypoint;

typedef struct Tangent {
    int parent, waypoint;
    Vec2d from, to;      // m, where it leaves one circle and meets the next
    Vec2d normal;        // From the waypoint's centre toward `to`.
    double cost, length; // Of the whole path up to `to`.
    bool checked;        // It has room, and its cost is the true one and no longer a bound.
    bool by_link;
    // Once closed: the bearings on its circle that it can reach without meeting a wall,
    double first_bearing, last_bearing;
    int closed_before; // and the tangent that was closed there before it.
} Tangent;

typedef struct TangentSearch {
    ARRAY(Waypoint) waypoints;
    ARRAY(Tangent) tangents;
    int closest; // The closed tangent that ends nearest the goal.
    bool has_landmarks;
    LandmarkBounds goal;
    int closed_count;
    GoalFlood flood;
} TangentSearch;
