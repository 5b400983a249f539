// Joins a hull's coplanar triangles into whole faces, so that it rests on all of a face at once.
#pragma once

#include "collide/geometry/quickhull.h"
#include "collide/shapes/shapes.h"

// Fills in everything but the hull's base.
void hull_set_faces(Hull *hull, const TriangleHull *triangles);
