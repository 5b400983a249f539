// The three ways of feeling along the floor that every query is made of: walk a line, list the
// walls near a line, and look round.
#pragma once

#include "nav/nav_query.h"

// The directions from the eye that lie between two points, as they leave through a side.
typedef struct Cone {
    Side exit;
    Point right, left;
    unsigned right_limits, left_limits; // Those of the window that each end of the side is beyond.
} Cone;

// Working room and results. Zeroed, it is ready.
typedef struct Probe {
    TriangleRefs triangles;
    Marks visited;
    ARRAY(Cone) cones;
    SideArray walls;    // From probe_walls.
    SideArray vertices; // From probe_look; a vertex may be listed twice.
    SideArray borders;  // From probe_look: sides between two areas; likewise.
} Probe;

typedef struct Walk {
    Spot end;
    bool blocked;
    Side wall;    // That blocked it.
    double share; // Of the way that it went.
    double cost;  // Its length in metres, each times its area's weight.
    uint32_t areas;
} Walk;

// The points p with normal . p >= offset.
typedef struct HalfPlane {
    Plan normal;
    double offset; // m
} HalfPlane;

// Limits a look to a box and two half-planes, which must all hold the eye.
typedef struct Window {
    Box box;
    HalfPlane sides[2];
    bool lists_borders;
} Window;

// Follows a straight line exactly. It may run along walls and graze corners, but never passes
// where two walls touch. `weights` has one for each area, or is NULL.
Walk probe_walk(Probe *probe, Spot from, Point to, const float *weights);

// Whether a walk ended on this spot, and not on another floor or the far side of a wall.
bool probe_arrived(Probe *probe, const Walk *walk, Spot spot);

// Lists up to `most` walls that are nearer than `range` to a segment, and returns how many.
// It spreads from a triangle that lies within that range, and so keeps to one floor.
int probe_walls(Probe *probe, const Triangle *start, Plan from, Plan to, double range, int most);

// Lists the vertices that can be seen from a spot. `window` may be NULL.
void probe_look(Probe *probe, Spot eye, const Window *window);

// The spot for a disc at a position: `radius` from every wall, and moved by at most `reach`.
Spot probe_place(Probe *probe, const NavMesh *mesh, Vec3 position, double radius, double reach);

void probe_reserve(Probe *probe);
void probe_free(Probe *probe);
