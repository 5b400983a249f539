// What a Mesh holds. Only the renderer's passes look inside.
#pragma once

#include "render/gl/buffers/vertices.h"
#include "render/mesh/mesh.h"

enum { MESH_ATTRIBUTES = 6 }; // Locations that a MeshVertex takes in shaders/mesh.vert.

// The triangles that share a texture, or have none.
typedef struct MeshPart {
    int first_corner, corner_count;
    GLuint texture, emissive_map; // It has the second only with the first.
} MeshPart;

struct Mesh {
    VertexBuffer vertices;
    GLuint corners;
    ARRAY(MeshPart) parts;
    Aabb bounds;
    Mesh *coarser;
    float coarser_below; // pixels of radius
};
