// Reads a model file of any format that assimp knows, and fits it to a size.
#pragma once

#include "base/error.h"
#include "base/model.h"

enum {
    MAX_MODEL_FILE_SIZE = 256 << 20, // bytes
    MAX_MODEL_TRIANGLES = 2000000,
    MAX_TEXTURE_SIDE = 8192, // pixels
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

// Whether the path ends as that of a model does.
bool model_is_named(const char *path);

// On standard error.
void model_print_warnings(const ModelNotes *notes);

// The same triangles with no materials, and with equal points made one. It prints the warnings
// where a texture is missing.
bool model_load_triangles(TriangleList *triangles, const char *path, Error *error);

// ---- Fitting a model to a size
// Models come in any units and with any axis up; this turns one into a body of a given size.

typedef enum UpAxis { UP_AXIS_Y, UP_AXIS_Z, UP_AXIS_X } UpAxis;

extern const char *const UP_AXIS_NAMES[]; // Ends with NULL.

Quat rotation_to_y_up(UpAxis up);

typedef struct ModelFit {
    Quat to_upright;
    float turn; // rad, about the up axis, to bring the nose to -z.
    Vec3 size;  // m: the box to fit in.
} ModelFit;

// Turns the model, centres it on the origin, and scales it evenly until it just fits.
void model_fit(Model *model, ModelFit fit);
