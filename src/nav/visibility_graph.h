// The visibility graph of a mesh's corners, and each corner's distances from a few landmarks.
//
// A corner's lines of sight are listed when they are first needed, and again only after a chunk in
// its view has changed. Since |d(L, here) - d(L, goal)| <= d(here, goal) for any landmark L, the
// distances give A* an estimate that knows about the walls: the ALT heuristic (Goldberg and
// Harrelson, "Computing the shortest path: A* search meets graph theory", 2005). No radius makes a
// path shorter, so it serves them all.
//
// The estimate needs only that the distances at the two ends of a line of sight differ by no more
// than its length. After an edit it is therefore enough to lower those that a new line shortens.
#pragma once

#include "nav/corners.h"
#include "nav/open_list.h"
#include "nav/probe.h"

// A mesh with more corners or lines of sight than these is searched without the graph.
enum { LANDMARK_COUNT = 16, MAX_GRAPH_CORNERS = 1 << 18, MAX_SIGHTS = 8 << 20 };

// A line of sight to a corner.
typedef struct Sight {
    int corner;
    int32_t length; // units, rounded down
    // Which floor it is on at each end; see corner_half_turns_to.
    uint16_t near_half_turns, far_half_turns;
} Sight;

typedef struct GraphNode {
    ViewStamp stamp;
    IndexRange sights;
    bool is_unsettled; // The distances have not been spread along these sights.
} GraphNode;

typedef struct LandmarkDistances {
    int32_t from[LANDMARK_COUNT]; // units
} LandmarkDistances;

// A place's distances from the landmarks lie between these.
typedef struct LandmarkBounds {
    LandmarkDistances low, high;
} LandmarkBounds;

// Corners that are connected share the one island of their root.
typedef struct CornerIsland {
    int root, size;
    int farthest;       // Its corner that is farthest from its landmarks so far,
    int32_t remoteness; // and how far, in units.
} CornerIsland;

// How far preparation has come since the mesh last changed.
typedef struct Preparation {
    uint64_t revision;
    int swept;        // Corners whose sights are known to be current.
    int started;      // Landmarks whose distances have begun to spread.
    bool has_islands; // They are needed only to choose landmarks.
    bool is_too_large;
} Preparation;

// Zeroed, it is ready. Its arrays by corner follow the numbers of the mesh.
struct VisibilityGraph {
    ARRAY(GraphNode) nodes;
    ARRAY(Sight) sights;
    int live_sights; // The rest have been replaced.

    Preparation progress;
    ARRAY(LandmarkDistances) distances;
    int landmark_count; // That have been chosen,
    uint64_t chosen_at; // the first of them at this revision.
    IntArray spreading; // The latest landmark's distances again, packed to fit the cache.
    IntArray unsettled;
    ARRAY(CornerIsland) islands;
    Heap open;
};

// Must come before any other use of the graph after the mesh has changed, or a search has ended.
void visibility_graph_follow(VisibilityGraph *graph, const NavMesh *mesh);

// A corner's node, with its sights brought up to date.
const GraphNode *visibility_graph_node(VisibilityGraph *graph, const NavMesh *mesh, NavProbe *probe,
                                       int corner);

// Does about this much more of the preparation. The unit is one line of sight followed once.
void visibility_graph_prepare(VisibilityGraph *graph, const NavMesh *mesh, NavProbe *probe,
                              int work);

// About how much of that work it takes to measure all the landmarks.
int64_t visibility_graph_landmark_work(const VisibilityGraph *graph);

// Has the next preparation choose and measure the landmarks afresh.
void visibility_graph_drop_landmarks(VisibilityGraph *graph);

void visibility_graph_copy(VisibilityGraph *to, const VisibilityGraph *from);
void visibility_graph_free(VisibilityGraph *graph);
size_t visibility_graph_bytes(const VisibilityGraph *graph);
void visibility_graph_destroy(VisibilityGraph *graph);

// For a point that sees these corners.
LandmarkBounds landmark_bounds(const VisibilityGraph *graph, Point point, const SeenCorners *seen);

// In metres. No path from the corner to a place with these bounds is shorter.
double landmark_heuristic(const VisibilityGraph *graph, int corner, const LandmarkBounds *place);

static inline bool visibility_graph_is_prepared(const VisibilityGraph *graph, const NavMesh *mesh) {
    return graph->progress.revision == mesh->revision &&
           graph->progress.started == LANDMARK_COUNT && graph->open.count == 0;
}
