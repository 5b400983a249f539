// The tangent graph for one radius (Liu and Arimoto, 1992), kept from one search to the next.
//
// The shortest path of a disc is an arc of its radius about each corner that it turns, joined by
// straight tangents. A place on a corner's circle is named by its angle about the corner, as in
// corners.h. The part of the circle that is clear of the corner's own walls is its rim, and runs
// from pi / 2 to span - pi / 2. With no radius, this is the reduced visibility graph.
#pragma once

#include "nav/visibility_graph.h"

// A turn that is not quite taut is still a path, so comparisons of angles err that way.
#define ANGLE_TOLERANCE 1e-5F // rad

typedef enum Clearance { CLEARANCE_UNKNOWN, CLEARANCE_FREE, CLEARANCE_BLOCKED } Clearance;

// The part of a rim that a disc can roll along without meeting a wall.
typedef struct FreeArc {
    float low, high; // rad
} FreeArc;

// A tangent, to a corner's circle or to the goal.
typedef struct TangentEdge {
    double length;            // m
    int corner;               // That it leads to; NO_NODE for the goal.
    float departure, arrival; // rad, on the circle at each end
    FreeArc arc;              // Round the arrival, once the edge is known to be free.
    int8_t turn;              // At the arrival: 1 turns left round the corner, and -1 right.
    uint8_t clearance;
} TangentEdge;

typedef struct TangentNode {
    ViewStamp stamp;
    int first, left_count, right_count; // Its edges, by the way that they turn as they leave.
    int sight_count;
} TangentNode;

// Zeroed, it is ready.
typedef struct TangentGraph {
    double radius; // m
    ARRAY(TangentNode) nodes;
    ARRAY(TangentEdge) edges;
    int live_edges;   // The rest have been replaced.
    uint64_t used_at; // Counts searches.
} TangentGraph;

// Must come before each search. Another radius than the last empties the graph.
void tangent_graph_follow(TangentGraph *graph, const NavMesh *mesh, double radius);

// A corner's node, with its edges brought up to date. Their clearance is left for the search.
const TangentNode *tangent_graph_node(TangentGraph *graph, VisibilityGraph *visibility,
                                      const NavMesh *mesh, NavProbe *probe, int corner);

// The tangent from a point to the circle of a corner that it sees, with this turn there. False
// if it misses the rim.
bool tangent_from_point(const NavMesh *mesh, double radius, Point point, TriangleSide vertex,
                        int turn, TangentEdge *edge);

// The location at an offset from a corner, which lies at this angle. A wall stops it short.
NavLocation circle_location(NavProbe *probe, const MeshCorner *corner, float angle, Vec2d offset);

// Whether a disc can pass from a location to a place on a corner's circle.
bool tangent_is_clear(NavProbe *probe, NavLocation from, const MeshCorner *corner, float angle,
                      double radius);

FreeArc circle_free_arc(NavProbe *probe, const MeshCorner *corner, float angle, double radius);
