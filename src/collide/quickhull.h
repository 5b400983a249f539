// The convex hull of a cloud of points, as triangles. Barber, Dobkin and Huhdanpaa, "The Quickhull
// Algorithm for Convex Hulls", 1996.
#pragma once

#include "collide/geometry.h"

typedef struct HullTriangle {
    int corners[3]; // Anticlockwise from outside.
    Vec3 normal;
    float area; // m^2
} HullTriangle;

typedef struct TriangleHull {
    int corner_count, triangle_count;
    Vec3 corners[POLYTOPE_MAX_CORNERS]; // Some may have ended up inside, in no triangle.
    HullTriangle triangles[POLYTOPE_MAX_FACES];
    float tolerance;   // m: a point that stood out by less than this was left out
    bool lost_corners; // It was full before all the points were in.
} TriangleHull;

// Adds the point that stands out most, again and again, until none does or the hull is full.
// False if the cloud is thinner than `thinnest` metres, or than the tolerance.
bool quickhull(const Vec3 *points, int count, float thinnest, TriangleHull *hull);
