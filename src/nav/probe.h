// The three traversals that every query is made of: walking a straight line, listing the walls near
// a line, and listing what is visible from a point.
#pragma once

#include "nav/nav_query.h"

// The directions from the eye that lie between two points, as they leave through a side.
typedef struct ViewCone {
    TriangleSide exit;
    Point right, left;
    unsigned right_outcode, left_outcode; // Of each end of the side; see outcode_of.
} ViewCone;

// Scratch memory and results. Zeroed, it is ready.
typedef struct NavProbe {
    TriangleRefs triangles;
    VisitedTable visited;
    ARRAY(ViewCone) cones;
    SideArray walls;    // From probe_walls.
    SideArray vertices; // From probe_visibility; a vertex may be listed twice.
    SideArray borders;  // From probe_visibility: sides between two areas; likewise.
} NavProbe;

typedef struct StraightWalk {
    NavLocation end;
    bool blocked;
    TriangleSide wall; // That blocked it.
    double fraction;   // Of the line that it covered.
    double cost;       // Its length in metres, each times its area's weight.
    uint32_t areas;
} StraightWalk;

// The points p with normal . p >= offset.
typedef struct ClipPlane {
    Vec2d normal;
    double offset; // m
} ClipPlane;

// Limits probe_visibility to a box and two half-planes, which must all hold the eye.
typedef struct ClipRegion {
    Box2i box;
    ClipPlane sides[2];
    bool lists_borders;
} ClipRegion;

// Follows a straight line exactly. It may run along walls and graze corners, but never passes
// where two walls touch. `weights` has one for each area, or is NULL.
StraightWalk probe_walk(NavProbe *probe, NavLocation from, Point to, const float *weights);

// Whether a walk ended on this location, and not on another floor or the far side of a wall.
bool probe_arrived(NavProbe *probe, const StraightWalk *walk, NavLocation location);

// A walk that counts as blocked unless it arrives. From a corner that the floor winds round, it
// tries every floor that lies in that direction.
StraightWalk probe_walk_to(NavProbe *probe, NavLocation from, NavLocation to, const float *weights);

// Lists up to `max_count` walls that are nearer than `range` to a segment, and returns how many.
// It spreads outward from the triangle that holds `from`, and so keeps to one floor.
int probe_walls(NavProbe *probe, const NavTriangle *start, Vec2d from, Vec2d to, double range,
                int max_count);

// Lists the vertices that can be seen from a location. `window` may be NULL.
void probe_visibility(NavProbe *probe, NavLocation eye, const ClipRegion *clip);

// The location for a disc at a position: `radius` from every wall, and moved by at most `reach`.
NavLocation probe_place(NavProbe *probe, const NavMesh *mesh, Vec3 position, double radius,
                        double reach);

void probe_reserve(NavProbe *probe);
void probe_free(NavProbe *probe);
