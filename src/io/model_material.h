// A model's materials and textures, and the files that it links to.
#pragma once

#include "io/model_file.h"
#include "platform/files.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

// ---- Linked files
// The files that a model names: buffers, material libraries and textures. assimp opens its files
// through this, which is how Hover learns where an OBJ's material libraries are.

typedef struct LinkedFiles {
    const char *model_path;
    ARRAY(Path) libraries; // The MTL files that were opened, in order.
    Path missing_library;  // The first that could not be; otherwise empty.
    char *patched;         // What assimp reads in place of the model's own file, or NULL.
    size_t patched_size;   // bytes
} LinkedFiles;

// For aiImportFileEx. `files` must outlast the import.
struct aiFileIO linked_files_io(LinkedFiles *files);
void linked_files_free(LinkedFiles *files);

// ---- Materials
// The colours and textures of one part of a model, from assimp's material.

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

// Adds a warning that gives this cause, and says that a plain colour stands in.
void material_warn(const ModelSource *source, ModelNotes *notes, const char *format, ...)
    PRINTF_LIKE(3, 4);

// A vertex's place in the image. A mesh that lacks the UV set uses its first.
Vec2 material_uv(const UvMapping *mapping, const struct aiMesh *mesh, unsigned vertex);

// A colour of the file, as a screen shows it.
Colour material_colour(ModelFormat format, struct aiColor4D colour);
