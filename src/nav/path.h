// Finding a path: the request, the test of reachability, and the search step by step.
#pragma once

#include "nav/astar.h"
#include "nav/graph_search.h"
#include "nav/nav_debug.h"
#include "nav/tangent_search.h"

// ---- The flood fill from the goal
// Finds out whether every gap that leads to the goal is too narrow for the agent.
//
// A search would learn that only by trying every tangent on its own side. So once it has gone on
// for a while, a flood spreads from the goal beside it, stopping at gaps that are plainly too
// narrow. The flood may leak, which only leaves the answer to the search.

typedef struct GoalFlood {
    int calls; // Of goal_is_cut_off in this search.
    VisitedTable reached;
    TriangleRefs frontier; // Reached, and yet to be spread from.
    const NavTriangle *goal, *start;
    double width; // m that the agent needs
    bool is_open; // The flood has come to the start.
} GoalFlood;

// A search calls this as it goes, to spread the flood. True if that has ended short of the start.
bool goal_is_cut_off(NavQuery *query);

// ---- What all searches have in common
// Each method has a `begin`, and a `step` that does one bounded piece of work, and writes the path
// when it has found it.

typedef struct SearchMethod {
    void (*begin)(NavQuery *query);
    NavStatus (*step)(NavQuery *query);
} SearchMethod;

extern const SearchMethod FUNNEL_METHOD, DIJKSTRA_METHOD, TANGENT_METHOD, GRAPH_METHOD;

// One direction of a link that this agent may take.
typedef struct OffMeshLink {
    NavLocation from, to;
    double cost;
    double cost_to_goal; // At least this much, from its entrance and through it.
    bool is_shortcut;    // It costs less than the cheapest floor of its length could.
} OffMeshLink;

// A request, checked and placed on the mesh.
typedef struct PathProblem {
    NavLocation start, goal;
    double radius, longest, border_spacing; // m
    float weights[NAV_AREA_COUNT];
    double min_weight; // Of the areas that the path might meet.
    bool weighted;     // Whether those differ at all.
    ARRAY(OffMeshLink) links;
    bool has_shortcuts;
    bool is_partial;     // `goal` replaces one that cannot be reached.
    bool allows_partial; // A partial path is better than none.
    bool is_aimed_short; // By path_aim_short.
} PathProblem;

typedef struct ChunkRegion {
    int cell, number;
} ChunkRegion;

struct NavQuery {
    const NavMesh *mesh;
    NavProbe probe;
    NavTrace *trace;

    NavRequest request;
    uint64_t revision; // Of the mesh when the search began.
    PathProblem problem;
    ARRAY(ChunkRegion) regions; // That can be reached from the start.
    // Regions that a flood has found to be connected have the same number, until the mesh changes.
    VisitedTable components;
    const SearchMethod *method;
    NavStatus status;

    Heap open;
    VisitedTable known;
    PlainSearch plain;
    TangentSearch optimal;
    GraphSearch graph;
    GoalFlood flood;

    Vec3Array points;
    ARRAY(bool) by_link;
    double cost; // Negative: the length times the one weight.
};

// An admissible heuristic: no path from here to the goal costs less.
double path_heuristic(const PathProblem *problem, Vec2d from);

// False if every path that takes a link must cost at least this much.
bool path_link_may_beat(const PathProblem *problem, double cost);

// Starts a search that has run out of ways again, for a location that it can reach instead.
void path_aim_short(NavQuery *query, NavLocation substitute);

// Paths are written from the goal back to the start. `by_link` tells how the point is reached.
void search_prepend(NavQuery *query, Vec3 point, bool by_link);

#define ARC_BULGE 0.004 // m by which the polygon that stands for an arc lies outside it

typedef struct ArcPolygon {
    int sides;
    float half_side; // rad
} ArcPolygon;

// The polygon stands round the arc, so that no chord cuts inside it. A side that turns through d
// reaches r / cos(d / 2) from the centre, which is about r d^2 / 8 beyond the arc.
static inline ArcPolygon arc_polygon(double radius, float angle) {
    int sides = 1 + (int)((double)angle * max_double(sqrt(radius / (8 * ARC_BULGE)), 1));
    return (ArcPolygon){sides, angle / (float)(2 * sides)};
}

static inline void search_trace(NavQuery *query, NavTraceKind kind, NavLocation from,
                                NavLocation to) {
    if (query->trace != NULL) {
        ARRAY_PUSH(query->trace,
                   (NavTraceEvent){kind, location_position(from), location_position(to)});
    }
}

// A length from a caller, made safe to compute with: NaN and negative lengths count as 0.
static inline double valid_length(float length) {
    const float longest = NAV_RANGE / 16.0F;
    return length > 0 ? (double)min_float(length, longest) : 0;
}
