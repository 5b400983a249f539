// The working state of the tangent search, which serves any radius, weights and links.
#pragma once

#include "nav/probe.h"

typedef struct Waypoint {
    NavLocation location;
    int turn;   // A corner is two waypoints: 1 turns left round it, and -1 right. Any other has 0.
    int count;  // Of the waypoints at its corner, which has two for each half turn.
    int onward; // How many waypoints later the next half turn's is; 0 if there is none.
    const MeshCorner *corner;
    NavLocation foot;    // A point beside it that tells which floor its arc is on.
    Vec2d outward;       // A corner's bisector, into the floor.
    float outward_angle; // rad, of that about the corner
    double opening;      // The sine of the angle from that to either wall's normal.
    Vec2d last_normal;   // That of the wall which this turn leads toward.
    int link;            // The link that starts here, or else -1. Its exit is the next waypoint.
    int closed;          // The latest tangent that was closed here, or NO_TANGENT.
    int seen_from;       // The last tangent whose successors included it.
    double cheapest;     // Of the tangents to it that are known to be good.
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

// A cone of sight from the end of a closed tangent, which waits its turn on the open list.
typedef struct FarView {
    ViewCone cone;
    int tangent;
} FarView;

typedef struct TangentSearch {
    ARRAY(Waypoint) waypoints;
    ARRAY(Tangent) tangents;
    ARRAY(FarView) far_views; // The open list has them under negative numbers.
    IntArray vacant_views;
    int closest; // The closed tangent that ends nearest the goal.
} TangentSearch;
