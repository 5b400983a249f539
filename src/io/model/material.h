// The colours and textures of one part of a model, from assimp's material.
#pragma once

#include "io/model/linked_files.h"
#include "io/model/model_file.h"

#include <assimp/scene.h>

// What a material is read from.
typedef struct ModelSource {
    const struct aiScene *scene;
    ModelFormat format;
    LinkedFiles files;
} ModelSource;

// Where a texture lies on a mesh: an affine map from one of assimp's UV sets to the image.
typedef struct UvMapping {
    unsigned set;
    Vec2 origin, per_u, per_v;
} UvMapping;

typedef struct PartMappings {
    UvMapping texture, emissive_map;
} PartMappings;

// Fills in all of the part but its triangles. A texture that cannot be had goes in the notes.
PartMappings material_read(ModelPart *part, const ModelSource *source,
                           const struct aiMaterial *material, ModelNotes *notes);

// A vertex's place in the image. A mesh that lacks the UV set uses its first.
Vec2 material_uv(const UvMapping *mapping, const struct aiMesh *mesh, unsigned vertex);

// A colour of the file, as a screen shows it.
Colour material_colour(ModelFormat format, struct aiColor4D colour);
