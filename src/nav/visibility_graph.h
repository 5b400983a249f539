// What nav_mesh_prepare works out: the tuned twin of the tangent search, for a point on plain
// ground. It keeps every taut line of sight between two corners, and each corner's true distance
// from a few landmarks. Since |d(L, here) - d(L, goal)| <= d(here, goal) for any landmark L, those
// give A* an estimate that knows about the walls (Goldberg and Harrelson's ALT).
//
// Any change to the mesh spoils the lines of sight. But neither a new obstacle nor a radius makes
// any path shorter, so the tangent search can still use the estimate.
#pragma once

#include "nav/probe.h"

enum { LANDMARK_COUNT = 16 };

// A corner.
typedef struct Station {
    Point point, ahead, behind; // As in Corner.
    int first_hop;              // Its hops end where the next station's begin.
} Station;

typedef struct Hop {
    int station;
    float length; // m
} Hop;

typedef ARRAY(Hop) HopArray;

typedef struct Distances {
    float from[LANDMARK_COUNT]; // m
} Distances;

// A place's distances from the landmarks lie between these.
typedef struct Bracket {
    Distances low, high;
} Bracket;

struct Atlas {
    uint64_t revision;
    int count;
    ARRAY(Station) stations; // With one more at the end, to close the last one's hops.
    SideArray walls;         // The wall that starts at each station.
    HopArray hops;
    Distances *distances;
};

typedef struct Visit {
    uint32_t round; // A visit from an earlier round has not happened.
    int parent;
    double cost;    // m from the start
    float estimate; // m to the goal, or negative until it is needed
    bool sees_goal;
} Visit;

typedef struct AtlasSearch {
    ARRAY(Visit) visits; // One for each station.
    uint32_t round;
    Bracket goal;
    int last;         // The last station of the best path so far,
    double best_cost; // and its whole length.
} AtlasSearch;

// Looks round from a spot, and leaves what it saw in the probe.
Bracket atlas_bracket(const NavMesh *mesh, Probe *probe, Spot spot);

// No path from the station to the bracketed place is shorter.
float atlas_bound(const Atlas *atlas, int station, const Bracket *place);

size_t atlas_bytes(const Atlas *atlas);
void atlas_destroy(Atlas *atlas);

static inline bool atlas_is_current(const NavMesh *mesh) {
    return mesh->atlas != NULL && mesh->atlas->revision == mesh->revision;
}

static inline bool atlas_gives_bounds(const NavMesh *mesh) {
    return mesh->atlas != NULL && !mesh->may_have_opened;
}

// Whether the line from a point through a station has both of the station's walls on one side.
static inline bool station_is_grazed(const Station *station, Point from) {
    int64_t ahead = orientation(from, station->point, station->ahead);
    int64_t behind = orientation(from, station->point, station->behind);
    return (ahead >= 0 && behind >= 0) || (ahead <= 0 && behind <= 0);
}

static inline int station_at(Side vertex) {
    return vertex.triangle->station[vertex.index];
}
