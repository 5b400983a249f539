// Finding a path: the request, the test of reachability, and the search step by step.
#pragma once

#include "base/memory.h"
#include "nav/astar.h"
#include "nav/nav_debug.h"
#include "nav/probe.h"
#include "nav/tangent_search.h"
#include "nav/visibility_graph.h"

// ---- Heap
// The open list of a search: a binary heap that gives up its least key first.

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

// ---- Search
// What the ways of finding a path share. Each has a `begin`, and a `step` that does one bounded
// piece of work, and writes the path when it has found it.

typedef struct Method {
    void (*begin)(NavQuery *query);
    NavStatus (*step)(NavQuery *query);
} Method;

extern const Method FUNNEL_METHOD, DIJKSTRA_METHOD, TANGENT_METHOD, ATLAS_METHOD;

// One direction of a link that this agent may take.
typedef struct Passage {
    Spot from, to;
    double cost;
    double cost_to_goal; // At least this much, from its entrance and through it.
    bool bargain;        // It costs less than the cheapest floor of its length could.
} Passage;

// A request, checked and placed on the mesh.
typedef struct Journey {
    Spot start, goal;
    double radius, longest, border_spacing; // m
    float weights[NAV_AREA_COUNT];
    double least_weight; // Of the areas that the path might meet.
    bool weighted;       // Whether those differ at all.
    ARRAY(Passage) passages;
    bool has_bargains;
    bool falls_short;    // `goal` stands in for one that cannot be reached.
    bool may_fall_short; // A partial path is better than none.
} Journey;

typedef struct Region {
    int cell, number;
} Region;

struct NavQuery {
    const NavMesh *mesh;
    Probe probe;
    NavTrace *trace;

    NavRequest request;
    uint64_t revision; // Of the mesh when the search began.
    Journey journey;
    ARRAY(Region) regions; // That can be reached from the start.
    const Method *method;
    NavStatus status;

    Heap open;
    Marks known;
    PlainSearch plain;
    TangentSearch tangent;
    AtlasSearch atlas;

    Vec3Array points;
    ARRAY(bool) by_link;
    double cost; // Negative: the length times the one weight.
};

// Settles the journey's goal, which may be nowhere: keeps it if it can be reached, or else puts
// the nearest place that can be in its stead. False if there is to be no path.
bool journey_settle_goal(NavQuery *query);

// No way from here to the goal costs less.
double journey_estimate(const Journey *journey, Plan from);

// Paths are written from the goal back to the start. `by_link` tells how the point is reached.
void search_prepend(NavQuery *query, Vec3 point, bool by_link);

void search_reserve(NavQuery *query);
void search_free(NavQuery *query);

static inline void search_trace(NavQuery *query, NavTraceKind kind, Spot from, Spot to) {
    if (query->trace != NULL) {
        ARRAY_PUSH(query->trace, (NavTraceEvent){kind, spot_position(from), spot_position(to)});
    }
}

// A length from a caller, made safe to compute with: NaN and less than nothing count as 0.
static inline double sane_length(float length) {
    const float longest = NAV_RANGE / 16.0F;
    return length > 0 ? (double)min_float(length, longest) : 0;
}
