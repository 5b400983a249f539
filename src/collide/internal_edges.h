// Internal edges between separate colliders, and the ghost collisions that they cause.
//
// A body that slides from one tile to the next meets the side of the second, which is buried in
// the floor, and would trip on it. But the first tile already holds the body above a plane, and
// a face, edge or corner that lies wholly under that plane is internal: its contact is a ghost.
// The internal edges of one mesh are found in triangle_mesh.c.
#pragma once

#include "collide/manifold.h"

// One manifold between a moving body and something that stands still.
typedef struct StaticContact {
    Placed ground;
    int part; // Of the ground, if that is a mesh or a compound.
    int point_count;
    Vec3 normal;      // Out of the ground, toward the body.
    Vec3 point;       // m, the deepest point on the ground's surface, from the ground's origin
    float separation; // m, at that point
    bool is_ghost;
} StaticContact;

// Given all of one body's contacts with the ground, marks those that the solver should skip.
void mark_ghost_contacts(StaticContact *contacts, int count);
