// The colours and texture of one part of a model, from assimp's material.
#pragma once

#include "base/model.h"

#include <assimp/scene.h>

// Returns false where the material names a texture that cannot be had; the rest is still set.
bool material_read(ModelPart *part, const struct aiScene *scene, const struct aiMaterial *material,
                   const char *model_path);
