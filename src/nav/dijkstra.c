// The reference. A shortest path bends only at corners, so try a ray from each corner to every
// other, and run Dijkstra's method: A* with an estimate of nothing. It takes n^2 rays.
#include "nav/path.h"

enum { START, GOAL };

static void add_corners(NavQuery *query, const Chunk *chunk) {
    for (int i = 0; i < chunk->triangles.count; i++) {
        for (Side side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (side_is_wall(side) && corner_at(side).wall.triangle != NULL) {
                ARRAY_PUSH(&query->plain.nodes, (Node){spot_at(side), NO_NODE, INFINITY});
            }
        }
    }
}

static void begin(NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    query->plain.nodes.count = 0;
    ARRAY_PUSH(&query->plain.nodes, (Node){query->journey.start, NO_NODE, 0});
    ARRAY_PUSH(&query->plain.nodes, (Node){query->journey.goal, NO_NODE, INFINITY});
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        if (mesh->cells[cell].chunk != NULL) {
            add_corners(query, mesh->cells[cell].chunk);
        }
    }
    heap_push(&query->open, 0, START);
}

// A ray along a fence may end on its other face, in which case the ray back does not.
static bool sees(Probe *probe, Spot from, Spot to) {
    Walk there = probe_walk(probe, from, to.point, NULL);
    if (there.blocked || probe_arrived(probe, &there, to)) {
        return !there.blocked;
    }
    Walk back = probe_walk(probe, to, from.point, NULL);
    return probe_arrived(probe, &back, from);
}

static NavStatus step(NavQuery *query) {
    const Node *nodes = query->plain.nodes.items;
    int best = search_close_best(query);
    if (best == NO_NODE) {
        return NAV_NO_PATH;
    }
    if (best == GOAL) {
        for (int node = GOAL; node != NO_NODE; node = nodes[node].parent) {
            search_prepend(query, spot_position(nodes[node].spot), false);
        }
        return NAV_FOUND;
    }
    for (int node = 0; node < query->plain.nodes.count; node++) {
        if (!nodes[node].closed && sees(&query->probe, nodes[best].spot, nodes[node].spot)) {
            search_relax(query, best, node, nodes[node].spot, 0);
        }
    }
    return NAV_SEARCHING;
}

const Method DIJKSTRA_METHOD = {begin, step};
