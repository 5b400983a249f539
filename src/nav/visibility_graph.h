// What nav_mesh_prepare computes, for a point agent on unweighted ground.
//
// The reduced visibility graph (Latombe, "Robot Motion Planning", 1991) has a node for each corner,
// and an edge for each line of sight that is tangent to the walls at both ends. Each node also has
// its true distance from a few landmarks. Since |d(L, here) - d(L, goal)| <= d(here, goal) for any
// landmark L, those give A* an estimate that knows about the walls: the ALT heuristic (Goldberg and
// Harrelson, "Computing the shortest path: A* search meets graph theory", 2005).
//
// Any change to the mesh invalidates the edges. But neither a new obstacle nor a radius makes any
// path shorter, so the tangent search can still use the estimate.
#pragma once

#include "nav/probe.h"

enum { LANDMARK_COUNT = 16 };

// A corner.
typedef struct GraphNode {
    Point point, ahead, behind; // As in WallCorner.
    bool winds;
    int first_edge; // Its edges end where the next node's begin.
} GraphNode;

typedef struct GraphEdge {
    int node;
    float length; // m
} GraphEdge;

typedef ARRAY(GraphEdge) GraphEdges;

typedef struct LandmarkDistances {
    float from[LANDMARK_COUNT]; // m
} LandmarkDistances;

// A place's distances from the landmarks lie between these.
typedef struct LandmarkBounds {
    LandmarkDistances low, high;
} LandmarkBounds;

struct VisibilityGraph {
    uint64_t revision;
    int count;
    ARRAY(GraphNode) nodes; // With one more at the end, to close the last one's edges.
    SideArray walls;        // The wall that starts at each node.
    GraphEdges edges;
    LandmarkDistances *distances;
};

typedef struct NodeRecord {
    uint32_t generation; // A record from an earlier search is empty.
    int parent;
    double cost;    // m from the start
    float estimate; // m to the goal, or negative until it is needed
    bool sees_goal;
} NodeRecord;

typedef struct GraphSearch {
    ARRAY(NodeRecord) records; // One for each node.
    uint32_t generation;
    LandmarkBounds goal;
    int last;         // The last node of the best path so far,
    double best_cost; // and its whole length.
} GraphSearch;

// Bounds a location's distances from the landmarks, and leaves its visible vertices in the probe.
LandmarkBounds landmark_bounds(const NavMesh *mesh, NavProbe *probe, NavLocation location);

// No path from the node to a place with these bounds is shorter.
float landmark_heuristic(const VisibilityGraph *graph, int node, const LandmarkBounds *place);

size_t visibility_graph_bytes(const VisibilityGraph *graph);
void visibility_graph_destroy(VisibilityGraph *graph);

static inline bool visibility_graph_is_current(const NavMesh *mesh) {
    return mesh->graph != NULL && mesh->graph->revision == mesh->revision;
}

static inline bool landmarks_are_valid(const NavMesh *mesh) {
    return mesh->graph != NULL && !mesh->may_have_opened;
}

static inline int node_at(TriangleSide vertex) {
    return vertex.triangle->node[vertex.index];
}
