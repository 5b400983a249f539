// Reads a model file of any format that assimp knows.
#pragma once

#include "base/error.h"
#include "base/model.h"

enum {
    MODEL_SIZE_LIMIT = 256 << 20, // bytes
    MODEL_TRIANGLE_LIMIT = 2000000,
    MODEL_TEXTURE_SIDE_LIMIT = 8192, // pixels
};

// What the file lacked, and the reader made up for.
typedef struct ModelRepairs {
    int made_normals; // vertices
    int parts_without_uvs;
    int missing_textures; // Their parts keep the material's plain colour.
} ModelRepairs;

// One part for each material, in the file's own units. A file with no triangle is refused.
// `repairs` may be NULL. On failure there is nothing to free.
bool model_load(Model *model, const char *path, ModelRepairs *repairs, Error *error);

// The same triangles with no materials, and with equal points made one.
bool model_load_triangles(TriangleList *triangles, const char *path, Error *error);
