// A starter has no optimal search: every path is found by your A* and your funnel.
#include "nav/path.h"

static void begin(NavQuery *query) {
    FUNNEL_METHOD.begin(query);
}

static NavStatus step(NavQuery *query) {
    return FUNNEL_METHOD.step(query);
}

const SearchMethod TANGENT_METHOD = {begin, step};
const SearchMethod GRAPH_METHOD = {begin, step};

// Nothing is prepared, so no mesh ever has a visibility graph.
void nav_mesh_prepare(NavMesh *mesh) {
    (void)mesh;
}

void graph_search_reserve(GraphSearch *search, const NavMesh *mesh) {
    (void)search;
    (void)mesh;
}

void graph_search_free(GraphSearch *search) {
    (void)search;
}

size_t visibility_graph_bytes(const VisibilityGraph *graph) {
    (void)graph;
    return 0;
}

void visibility_graph_destroy(VisibilityGraph *graph) {
    (void)graph;
}
