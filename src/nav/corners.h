// The mesh's table of corners, which numbers them for the graphs that the searches keep.
#pragma once

#include "nav/nav_query.h"

// Angles about a corner are measured from the wall that starts there, counter-clockwise over the
// floor. They pass 2 pi where the floor winds, so each names one floor.
struct MeshCorner {
    WallCorner walls; // `walls.wall` has no triangle if the slot is vacant.
    Point point;
    float span;       // rad, as far as the other wall
    uint64_t made_at; // The mesh's revision. A slot may be used again for another corner.
};

// Call these just before and just after a cell's chunk is replaced. They renumber its corners, and
// those on its borders.
void corners_release(NavMesh *mesh, int cell);
void corners_number(NavMesh *mesh, int cell);

// How many whole half turns lie between a corner's first wall and the direction toward a point,
// which leaves the corner through a triangle of its fan.
int corner_half_turns_to(const MeshCorner *corner, const NavTriangle *through, Point point);

// The angle of that direction.
float corner_angle_to(const MeshCorner *corner, int half_turns, Point point);

// The unit vector at an angle.
Vec2d corner_direction(const MeshCorner *corner, float angle);

static inline int node_at(TriangleSide vertex) {
    return vertex.triangle->node[vertex.index];
}

// ---- Stamps
// What is worked out from a corner's view holds until a chunk in that view changes.

// Zeroed, it is out of date.
typedef struct ViewStamp {
    Box2i box;         // Holds all that the corner can see.
    uint64_t revision; // Of the mesh when it was last found to hold.
} ViewStamp;

// Brings the stamp up to the mesh's revision, unless the corner or its view has changed.
bool view_stamp_renew(ViewStamp *stamp, const NavMesh *mesh, int corner);

static inline bool view_stamp_holds(ViewStamp *stamp, const NavMesh *mesh, int corner) {
    return stamp->revision == mesh->revision || view_stamp_renew(stamp, mesh, corner);
}
