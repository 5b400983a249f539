// The three traversals that every query is made of: walking a straight line, listing the walls near
// a line, and listing what is visible from a point.
#pragma once

#include "nav/nav_query.h"

// The directions from the eye that lie between two points, as they leave through a side.
typedef struct ViewCone {
    TriangleSide exit;
    const NavTriangle *origin; // That it leaves the eye through.
    Point right, left;
    bool right_is_corner, left_is_corner; // That edge of the cone has passed a corner.
} ViewCone;

typedef struct SeenCorner {
    TriangleSide vertex; // In the triangle that the line of sight arrives through.
    const NavTriangle *origin;
} SeenCorner;

typedef ARRAY(SeenCorner) SeenCorners;

// Scratch memory and results. Zeroed, it is ready.
typedef struct NavProbe {
    TriangleRefs triangles;
    VisitedTable visited;
    ARRAY(ViewCone) cones;
    // From probe_walls. Where the floor winds, a disc can overlap a corner with both of its walls
    // out of sight, so those corners are listed too, perhaps more than once.
    SideArray walls, winding_corners;
    // From probe_visibility, which may list a corner or a border twice:
    SeenCorners corners;
    SideArray borders; // Sides between two areas.
    Box2i view;        // Holds every wall that is in sight, but only if there is a clip region.
    ARRAY(ViewCone) far_cones; // That it has left unfinished at the clip region's `near` box.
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

// Limits probe_visibility to a box and some half-planes, which must all hold the eye.
typedef struct ClipRegion {
    Box2i box;
    Box2i near; // A cone that leaves this is put aside for the caller to resume.
    ClipPlane sides[2];
    int side_count;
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

// Whether no wall, and no corner that the floor winds round, is nearer than `range` to a segment.
bool probe_is_clear(NavProbe *probe, const NavTriangle *start, Vec2d from, Vec2d to, double range);

// Lists the corners that can be seen from a location, but only the nearest of any that are exactly
// in line. `clip` may be NULL.
void probe_visibility(NavProbe *probe, NavLocation eye, const ClipRegion *clip);

// The same for what lies in one cone that was put aside.
void probe_resume_view(NavProbe *probe, Point eye, ViewCone cone, const ClipRegion *clip);

// Where a disc comes to rest that is moved toward a point, and slides along the walls that it
// meets.
NavLocation probe_slide(NavProbe *probe, NavLocation from, Point to, double radius);

// The location for a disc at a position: `radius` from every wall, and moved by at most `reach`.
NavLocation probe_place(NavProbe *probe, const NavMesh *mesh, Vec3 position, double radius,
                        double reach);

void probe_reserve(NavProbe *probe);
void probe_free(NavProbe *probe);
