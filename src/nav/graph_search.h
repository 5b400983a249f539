// The working state of the search over the kept graphs, which serves any radius on even ground.
#pragma once

#include "nav/tangent_graph.h"

enum { KEPT_RADII = 4 };

// One way to a corner's circle, or to the goal. A corner may have several, because a disc that
// arrives further round its circle cannot leave by all the same tangents.
typedef struct PathLabel {
    TangentEdge edge; // That it arrives by.
    double cost;      // m from the start
    int edge_index;   // In the tangent graph; negative for one from the start or to the goal.
    int parent;
    int next; // The next label at its corner that is free and not dominated.
    bool is_dominated;
} PathLabel;

typedef struct CornerRecord {
    uint32_t generation; // A record from an earlier search is empty.
    int first_label;
    int goal_sight; // The first of the goal's lines of sight that ends here.
    float estimate; // m to the goal, or negative until it is needed
    bool was_expanded;
} CornerRecord;

typedef struct GraphSearch {
    // These last from one search to the next.
    VisibilityGraph own;
    uint64_t copied_at; // The revision of the mesh's graph that `own` was last copied from.
    TangentGraph kept[KEPT_RADII];
    uint64_t search_count;
    int64_t credit; // Work of preparation that the searches since the last edit have earned.

    VisibilityGraph *visibility; // `own`, or the mesh's while that is current.
    TangentGraph *tangents;
    int64_t allowance; // The part of the credit that earlier searches earned.
    bool has_landmarks;
    SeenCorners start_sights, goal_sights;
    LandmarkBounds goal;
    ARRAY(PathLabel) labels;
    IntArray taut; // Edges, while a label is expanded.
    ARRAY(CornerRecord) records;
    uint32_t generation;
    int closed_count;
    int64_t sight_count; // Of the corners that it has expanded.
} GraphSearch;

// So that searches of a mesh of ordinary size allocate nothing.
void graph_search_reserve(GraphSearch *search, const NavMesh *mesh);
void graph_search_free(GraphSearch *search);

// Whether the mesh is one to keep graphs for.
static inline bool graph_search_suits(const NavMesh *mesh) {
    return !mesh_is_streamed(mesh) && mesh->corners.count <= MAX_GRAPH_CORNERS;
}
