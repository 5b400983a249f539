// The optimal search, for any radius, weights and links: A* over the tangents between corners.
#pragma once

#include "nav/probe.h"
#include "nav/visibility_graph.h"

// ---- Pocket
// Whether the goal lies in a pocket whose every mouth is too narrow for the agent.
//
// The search would learn that only by trying every tangent on its own side. So once it has gone on
// for a while, a flood spreads from the goal beside it, stopping at gaps that are plainly too
// narrow. The flood may leak, which only leaves the answer to the search.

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

// ---- Tangent
// The optimal search, for any radius, weights and links. It needs nothing precomputed, but an
// atlas sharpens its estimate.
//
// The shortest path of a disc is a belt round pulleys: an arc of its radius about each corner that
// it turns, joined by straight tangents. A* runs over those tangents, called legs. It finds a
// pulley's legs by looking round from it, and checks a leg for room only when the leg comes off
// the open list. The start, the goal, the ends of links and points on the borders of weighted
// areas are pulleys of no radius.

enum { NO_LEG = -1, NO_WAYPOINT = -1, START_WAYPOINT = 0, GOAL_WAYPOINT = 1 };

typedef struct Waypoint {
    Spot spot;
    int turn; // A corner is two waypoints: 1 turns left round it, and -1 right. Any other has 0.
    Plan outward;         // A corner's bisector, into the floor.
    double opening;       // The sine of the angle from that to either wall's normal.
    Plan last_normal;     // That of the wall which this turn leads toward.
    double far_from_goal; // m that its rim is known to be, by the landmarks
    int passage;     // The passage that starts here, or else -1. Its exit is the next waypoint.
    int settled;     // The latest leg that was settled here, or NO_LEG.
    int seen_from;   // The last leg whose successors included it.
    double cheapest; // Of the legs to it that are known to be good.
} Waypoint;

typedef struct Leg {
    int parent, waypoint;
    Plan from, to;       // m, where it leaves one pulley and meets the next
    Plan normal;         // From the waypoint's centre toward `to`.
    double cost, length; // Of the whole path up to `to`.
    bool checked;        // It has room, and its cost is the true one and no longer a bound.
    bool by_link;
    // Once settled: the bearings on its pulley that it can reach without meeting a wall,
    double first_bearing, last_bearing;
    int settled_before; // and the leg that was settled there before it.
} Leg;

typedef struct TangentSearch {
    ARRAY(Waypoint) waypoints;
    ARRAY(Leg) legs;
    int closest; // The settled leg that ends nearest the goal.
    bool has_landmarks;
    Bracket goal;
    int settled_count;
    Pocket pocket;
} TangentSearch;

// Adds a waypoint of no radius, and returns its index.
int waypoint_add(NavQuery *query, Spot spot);

// The first of the two waypoints of the corner at a vertex, or NO_WAYPOINT.
int waypoints_at_corner(NavQuery *query, Side vertex);

// The waypoints along a side between two areas. There are none if their weights are equal.
Span waypoints_on_border(NavQuery *query, Side side);

// Puts the tangent from where a settled leg ends to a waypoint on the open list, if it is taut
// and might be worth taking.
void leg_offer(NavQuery *query, int parent, int waypoint);

// The same for both of a corner's waypoints.
void legs_offer_corner(NavQuery *query, int parent, int first);

// Puts a leg on the open list under its present cost.
void leg_open(NavQuery *query, int index);

// Whether a leg that is already settled leads everywhere that this one does, as cheaply.
bool leg_is_outdone(const NavQuery *query, const Leg *leg);

// Whether the disc can pass along a leg. Raises the leg's cost to the true one.
bool leg_check(NavQuery *query, Leg *leg);

void leg_settle(NavQuery *query, int index);

// Writes the path that ends with a leg.
void legs_retrace(NavQuery *query, int last);

// Where a normal points on a pulley, as the sine of its angle from the corner's bisector. It grows
// in the direction of travel.
static inline double waypoint_bearing(const Waypoint *waypoint, Plan normal) {
    return waypoint->turn * plan_cross(waypoint->outward, normal);
}
