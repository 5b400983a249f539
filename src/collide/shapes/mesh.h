// The static triangle mesh, and the triangle that it hands out as a piece.
#pragma once

#include "collide/geometry/box_tree.h"
#include "collide/shapes/shapes.h"

typedef struct MeshTriangle {
    Vec3 corners[3];
    Vec3 normal;
    int vertices[3]; // Triangles that meet at a corner share its number.
    int index;       // As the caller counted it.
} MeshTriangle;

typedef struct Mesh {
    Collider base;
    ARRAY(MeshTriangle) triangles;
    BoxTree tree;
    // The triangles round vertex v are fans[fan_starts[v]] up to fans[fan_starts[v + 1]].
    int *fan_starts, *fans;
} Mesh;

// A polytope with two faces and no thickness, whose kind is COLLIDER_MESH. Its origin is its first
// corner, so that it keeps its digits however far out in the mesh it lies.
typedef struct Triangle {
    Collider base;
    Vec3 corners[3];
    Plane planes[2];
    const Mesh *mesh;
    const MeshTriangle *source;
} Triangle;

Triangle triangle_make(const Mesh *mesh, const MeshTriangle *source);

// Whether the edge or corner of a triangle that faces along `normal`, in the mesh's axes, is out
// of reach from there because a neighbouring triangle rises in front of it.
bool triangle_is_sheltered(const Triangle *triangle, Vec3 normal);
