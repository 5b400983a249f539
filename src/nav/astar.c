#include "nav/path.h"

// ---- Astar

// g(node) = min(g(node), g(parent) + distance), and A* orders the open list by f = g + h.
void search_relax(NavQuery *query, int parent, int node, Spot spot, double estimate) {
    Node *nodes = query->plain.nodes.items;
    double cost = nodes[parent].cost + point_distance(nodes[parent].spot.point, spot.point);
    if (!nodes[node].closed && cost < nodes[node].cost) {
        nodes[node] = (Node){spot, parent, cost};
        heap_push(&query->open, cost + estimate, node);
        search_trace(query, NAV_TRACE_OPEN, nodes[parent].spot, spot);
    }
}

// A node that was improved is in the list more than once; its best entry comes out first.
int search_close_best(NavQuery *query) {
    Node *nodes = query->plain.nodes.items;
    while (query->open.count > 0) {
        int best = heap_pop(&query->open).item;
        if (!nodes[best].closed) {
            nodes[best].closed = true;
            int parent = nodes[best].parent == NO_NODE ? best : nodes[best].parent;
            search_trace(query, NAV_TRACE_CLOSE, nodes[parent].spot, nodes[best].spot);
            return best;
        }
    }
    return NO_NODE;
}

// A triangle gets its node when the search first meets it.
static int node_of(NavQuery *query, const Triangle *triangle) {
    int *node = marks_at(&query->known, (uintptr_t)triangle);
    if (*node == UNMARKED) {
        *node = ARRAY_PUSH(&query->plain.nodes, (Node){.parent = NO_NODE, .cost = INFINITY});
    }
    return *node;
}

// h = the straight distance to the goal, which no path can beat.
void astar_expand(NavQuery *query, int node) {
    const Triangle *triangle = query->plain.nodes.items[node].spot.triangle;
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        if (side_is_wall(side)) {
            continue;
        }
        Plan middle = plan_lerp(plan_of(side_from(side)), plan_of(side_to(side)), 0.5);
        Spot entry = {side_across(side).triangle, plan_snap(middle)};
        double estimate = point_distance(entry.point, query->journey.goal.point);
        search_relax(query, node, node_of(query, entry.triangle), entry, estimate);
    }
}

// Follows the parents, so the portals run from the goal to the start. So does a written path.
static void list_portals(NavQuery *query, int last) {
    PlainSearch *search = &query->plain;
    search->portals.count = 0;
    ARRAY_PUSH(&search->portals, (Portal){query->journey.goal, query->journey.goal});
    const Node *nodes = search->nodes.items;
    for (const Node *node = &nodes[last]; node->parent != NO_NODE; node = &nodes[node->parent]) {
        Side exit = {node->spot.triangle, 0};
        while (side_across(exit).triangle != nodes[node->parent].spot.triangle) {
            exit = side_next(exit);
        }
        ARRAY_PUSH(&search->portals, (Portal){spot_at(side_next(exit)), spot_at(exit)});
    }
    ARRAY_PUSH(&search->portals, (Portal){query->journey.start, query->journey.start});
}

static void pull_string(NavQuery *query) {
    const PlainSearch *search = &query->plain;
    Bend bend = {query->journey.goal, 0};
    search_prepend(query, spot_position(bend.spot), false);
    // Every bend is at a later portal than the last, so there are no more bends than portals.
    for (int i = 0; i < search->portals.count && bend.portal < search->portals.count - 1; i++) {
        bend = funnel_next_bend(query, search->portals.items, search->portals.count, bend);
        search_prepend(query, spot_position(bend.spot), false);
    }
}

static void begin(NavQuery *query) {
    query->plain.nodes.count = 0;
    int start = node_of(query, query->journey.start.triangle);
    query->plain.nodes.items[start] = (Node){query->journey.start, NO_NODE};
    heap_push(&query->open, 0, start);
}

static NavStatus step(NavQuery *query) {
    int node = search_close_best(query);
    if (node == NO_NODE) {
        return NAV_NO_PATH;
    }
    if (query->plain.nodes.items[node].spot.triangle != query->journey.goal.triangle) {
        astar_expand(query, node);
        return NAV_SEARCHING;
    }
    list_portals(query, node);
    pull_string(query);
    return NAV_FOUND;
}

const Method FUNNEL_METHOD = {begin, step};

// ---- Funnel

// Positive if `point` lies to the left of the line from the apex through one side of the funnel.
static int64_t left_of(Bend apex, Bend side, Spot point) {
    return orientation(apex.spot.point, side.spot.point, point.point);
}

// The funnel is all that can be seen from the apex through every portal so far. A portal may
// narrow it but never widens it. When one side would pass the other, the way ahead is hidden, and
// the string must bend round the end of that other side.
Bend funnel_next_bend(NavQuery *query, const Portal *portals, int count, Bend apex) {
    Bend left = apex;
    Bend right = apex;
    for (int i = apex.portal + 1; i < count; i++) {
        search_trace(query, NAV_TRACE_PORTAL, portals[i].left, portals[i].right);
        if (left_of(apex, right, portals[i].right) >= 0) {
            if (left_of(apex, left, portals[i].right) > 0) {
                return left;
            }
            right = (Bend){portals[i].right, i};
            search_trace(query, NAV_TRACE_FUNNEL_RIGHT, apex.spot, right.spot);
        }
        if (left_of(apex, left, portals[i].left) <= 0) {
            if (left_of(apex, right, portals[i].left) < 0) {
                return right;
            }
            left = (Bend){portals[i].left, i};
            search_trace(query, NAV_TRACE_FUNNEL_LEFT, apex.spot, left.spot);
        }
    }
    return (Bend){portals[count - 1].left, count - 1};
}
