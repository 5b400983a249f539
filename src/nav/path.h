// Finding a path: the request, the test of reachability, and the search step by step.
#pragma once

#include "nav/astar.h"
#include "nav/nav_debug.h"
#include "nav/tangent_search.h"

// ---- The open list
// A binary heap that gives up its smallest key first.

typedef struct HeapEntry {
    double key;
    int item;
} HeapEntry;

typedef ARRAY(HeapEntry) Heap;

static inline void heap_push(Heap *heap, double key, int item) {
    int at = ARRAY_PUSH(heap, (HeapEntry){0});
    for (; at > 0 && key < heap->items[(at - 1) / 2].key; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = (HeapEntry){key, item};
}

// The heap must not be empty.
static inline HeapEntry heap_pop(Heap *heap) {
    HeapEntry *items = heap->items;
    HeapEntry least = items[0];
    HeapEntry last = items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1].key < items[child].key;
        if (items[child].key >= last.key) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return least;
}

// ---- What all searches have in common
// Each method has a `begin`, and a `step` that does one bounded piece of work, and writes the path
// when it has found it.

typedef struct SearchMethod {
    void (*begin)(NavQuery *query);
    NavStatus (*step)(NavQuery *query);
} SearchMethod;

extern const SearchMethod FUNNEL_METHOD, DIJKSTRA_METHOD, TANGENT_METHOD, VISIBILITY_GRAPH_METHOD;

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
    const SearchMethod *method;
    NavStatus status;

    Heap open;
    VisitedTable known;
    PlainSearch plain;
    TangentSearch optimal;
    GraphSearch prepared;

    Vec3Array points;
    ARRAY(bool) by_link;
    double cost; // Negative: the length times the one weight.
};

// An admissible heuristic: no path from here to the goal costs less.
double path_heuristic(const PathProblem *problem, Vec2d from);

// Paths are written from the goal back to the start. `by_link` tells how the point is reached.
void search_prepend(NavQuery *query, Vec3 point, bool by_link);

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
