// Reads a model file of any format that assimp knows.
#pragma once

#include "base/error.h"
#include "base/model.h"

enum {
    MODEL_SIZE_LIMIT = 256 << 20, // bytes
    MODEL_TRIANGLE_LIMIT = 2000000,
    MODEL_TEXTURE_SIDE_LIMIT = 8192, // pixels
    MAX_MODEL_WARNINGS = 8,
};

// The formats that have conventions of their own.
typedef enum ModelFormat { MODEL_OTHER, MODEL_GLTF, MODEL_FBX } ModelFormat;

// What the reader learned of the file, and what it made up for.
typedef struct ModelNotes {
    ModelFormat format;
    Quat to_upright;      // Already applied, for the up axis that an FBX file declares.
    int stored_triangles; // A mesh that the file places many times counts once.
    int made_normals;     // vertices
    int parts_without_uvs;
    int missing_textures;               // Their parts keep the material's plain colour.
    Error warnings[MAX_MODEL_WARNINGS]; // Each names a file that could not be had.
    int warning_count;
} ModelNotes;

// One part for each material, in the file's own units. A file with no triangle is refused.
// A texture's top left is uv (0, 0). `notes` may be NULL. On failure there is nothing to free.
bool model_load(Model *model, const char *path, ModelNotes *notes, Error *error);

// On standard error.
void model_print_warnings(const ModelNotes *notes);

// The same triangles with no materials, and with equal points made one. It prints the warnings
// where a texture is missing.
bool model_load_triangles(TriangleList *triangles, const char *path, Error *error);
