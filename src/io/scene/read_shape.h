// Reads what a body and a part have in common: a shape, and the points or the model behind it.
#pragma once

#include "io/scene/keys.h"

// Like keys_read, but passes over the keys `point` and `triangle`, which may be given many times.
bool shape_read_keys(const Keys *keys, const IniSection *section, void *record, Error *error);

// Checks that the section gives all that the shape needs and nothing that it lacks, and adds a
// hull's or a mesh's geometry to the scene.
bool shape_complete(SceneShape *shape, const ModelSource *source, const IniSection *section,
                    Scene *scene, Error *error);
