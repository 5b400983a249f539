// A* over triangles with the funnel algorithm, and Dijkstra's algorithm as the reference.
#include "nav/path.h"

// ---- A*
// Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
// paths", 1968.

// g(node) = min(g(node), g(parent) + distance), and A* orders the open list by f = g + h.
void search_relax(NavQuery *query, int parent, int node, NavLocation location, double estimate) {
    SearchNode *nodes = query->plain.nodes.items;
    double cost = nodes[parent].cost + point_distance(nodes[parent].location.point, location.point);
    if (!nodes[node].closed && cost < nodes[node].cost) {
        nodes[node] = (SearchNode){location, parent, cost};
        heap_push(&query->open, cost + estimate, node);
        search_trace(query, NAV_TRACE_OPEN, nodes[parent].location, location);
    }
}

// A node that was improved is in the list more than once; its best entry comes out first.
int search_close_best(NavQuery *query) {
    SearchNode *nodes = query->plain.nodes.items;
    while (query->open.count > 0) {
        int best = heap_pop(&query->open).item;
        if (!nodes[best].closed) {
            nodes[best].closed = true;
            int parent = nodes[best].parent == NO_NODE ? best : nodes[best].parent;
            search_trace(query, NAV_TRACE_CLOSE, nodes[parent].location, nodes[best].location);
            return best;
        }
    }
    return NO_NODE;
}

// A triangle gets its node when the search first meets it.
static int node_of(NavQuery *query, const NavTriangle *triangle) {
    int *node = visited_at(&query->known, (uintptr_t)triangle);
    if (*node == UNVISITED) {
        *node = ARRAY_PUSH(&query->plain.nodes, (SearchNode){.parent = NO_NODE, .cost = INFINITY});
    }
    return *node;
}

// h = the straight distance to the goal, which no path can beat.
void astar_expand(NavQuery *query, int node) {
    const NavTriangle *triangle = query->plain.nodes.items[node].location.triangle;
    for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
        if (side_is_wall(side)) {
            continue;
        }
        Vec2d middle = vec2d_lerp(vec2d_of(side_from(side)), vec2d_of(side_to(side)), 0.5);
        NavLocation entry = {side_across(side).triangle, vec2d_snap(middle)};
        double estimate = point_distance(entry.point, query->problem.goal.point);
        search_relax(query, node, node_of(query, entry.triangle), entry, estimate);
    }
}

// ---- The funnel algorithm
// Lee and Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", 1984, in
// the form of Mononen's "Simple stupid funnel algorithm", 2010.

// Positive if `point` lies to the left of the line from the apex through one side of the funnel.
static int64_t left_of(FunnelVertex apex, FunnelVertex side, NavLocation point) {
    return orientation(apex.location.point, side.location.point, point.point);
}

// The funnel is all that can be seen from the apex through every portal so far. A portal may
// narrow it but never widens it. When one side would pass the other, the way ahead is hidden, and
// the string must bend round the end of that other side.
FunnelVertex funnel_next_bend(NavQuery *query, const Portal *portals, int count,
                              FunnelVertex apex) {
    FunnelVertex left = apex;
    FunnelVertex right = apex;
    for (int i = apex.portal + 1; i < count; i++) {
        search_trace(query, NAV_TRACE_PORTAL, portals[i].left, portals[i].right);
        if (left_of(apex, right, portals[i].right) >= 0) {
            if (left_of(apex, left, portals[i].right) > 0) {
                return left;
            }
            right = (FunnelVertex){portals[i].right, i};
            search_trace(query, NAV_TRACE_FUNNEL_RIGHT, apex.location, right.location);
        }
        if (left_of(apex, left, portals[i].left) <= 0) {
            if (left_of(apex, right, portals[i].left) < 0) {
                return right;
            }
            left = (FunnelVertex){portals[i].left, i};
            search_trace(query, NAV_TRACE_FUNNEL_LEFT, apex.location, left.location);
        }
    }
    return (FunnelVertex){portals[count - 1].left, count - 1};
}

// Follows the parents, so the portals run from the goal to the start. So does a written path.
static void list_portals(NavQuery *query, int last) {
    PlainSearch *search = &query->plain;
    search->portals.count = 0;
    ARRAY_PUSH(&search->portals, (Portal){query->problem.goal, query->problem.goal});
    const SearchNode *nodes = search->nodes.items;
    for (const SearchNode *node = &nodes[last]; node->parent != NO_NODE;
         node = &nodes[node->parent]) {
        TriangleSide exit = {node->location.triangle, 0};
        while (side_across(exit).triangle != nodes[node->parent].location.triangle) {
            exit = side_next(exit);
        }
        ARRAY_PUSH(&search->portals, (Portal){location_at(side_next(exit)), location_at(exit)});
    }
    ARRAY_PUSH(&search->portals, (Portal){query->problem.start, query->problem.start});
}

static void pull_string(NavQuery *query) {
    const PlainSearch *search = &query->plain;
    FunnelVertex bend = {query->problem.goal, 0};
    search_prepend(query, location_position(bend.location), false);
    // Every bend is at a later portal than the last, so there are no more bends than portals.
    for (int i = 0; i < search->portals.count && bend.portal < search->portals.count - 1; i++) {
        bend = funnel_next_bend(query, search->portals.items, search->portals.count, bend);
        search_prepend(query, location_position(bend.location), false);
    }
}

static void funnel_begin(NavQuery *query) {
    query->plain.nodes.count = 0;
    int start = node_of(query, query->problem.start.triangle);
    query->plain.nodes.items[start] = (SearchNode){query->problem.start, NO_NODE};
    heap_push(&query->open, 0, start);
}

static NavStatus funnel_step(NavQuery *query) {
    int node = search_close_best(query);
    if (node == NO_NODE) {
        return NAV_NO_PATH;
    }
    if (query->plain.nodes.items[node].location.triangle != query->problem.goal.triangle) {
        astar_expand(query, node);
        return NAV_SEARCHING;
    }
    list_portals(query, node);
    pull_string(query);
    return NAV_FOUND;
}

const SearchMethod FUNNEL_METHOD = {funnel_begin, funnel_step};

// ---- Dijkstra's algorithm
// Dijkstra, "A note on two problems in connexion with graphs", 1959: A* with an estimate of zero.
// A shortest path bends only at corners, so this tries a ray between every pair. It takes n^2 rays.

enum { START, GOAL };

static void add_corners(NavQuery *query, const Chunk *chunk) {
    for (int i = 0; i < chunk->triangles.count; i++) {
        for (TriangleSide side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (side_is_wall(side) && corner_at(side).wall.triangle != NULL) {
                ARRAY_PUSH(&query->plain.nodes, (SearchNode){location_at(side), NO_NODE, INFINITY});
            }
        }
    }
}

static void dijkstra_begin(NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    query->plain.nodes.count = 0;
    ARRAY_PUSH(&query->plain.nodes, (SearchNode){query->problem.start, NO_NODE, 0});
    ARRAY_PUSH(&query->plain.nodes, (SearchNode){query->problem.goal, NO_NODE, INFINITY});
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        if (mesh->cells[cell].chunk != NULL) {
            add_corners(query, mesh->cells[cell].chunk);
        }
    }
    heap_push(&query->open, 0, START);
}

// A ray along a fence may end on its other face, in which case the ray back does not.
static bool sees(NavProbe *probe, NavLocation from, NavLocation to) {
    return !probe_walk_to(probe, from, to, NULL).blocked ||
           !probe_walk_to(probe, to, from, NULL).blocked;
}

static NavStatus dijkstra_step(NavQuery *query) {
    const SearchNode *nodes = query->plain.nodes.items;
    int best = search_close_best(query);
    if (best == NO_NODE) {
        return NAV_NO_PATH;
    }
    if (best == GOAL) {
        for (int node = GOAL; node != NO_NODE; node = nodes[node].parent) {
            search_prepend(query, location_position(nodes[node].location), false);
        }
        return NAV_FOUND;
    }
    for (int node = 0; node < query->plain.nodes.count; node++) {
        if (!nodes[node].closed &&
            sees(&query->probe, nodes[best].location, nodes[node].location)) {
            search_relax(query, best, node, nodes[node].location, 0);
        }
    }
    return NAV_SEARCHING;
}

const SearchMethod DIJKSTRA_METHOD = {dijkstra_begin, dijkstra_step};
