// Scene files: report/scenes.md lists their sections, keys and limits.
#pragma once

#include "io/text/folders.h"
#include "io/text/text.h"
#include "level/scene/scene.h"

#include <stdio.h>

extern const FileKind SCENE_FILES;

// On failure there is nothing to free. The first takes a path, or a built-in or saved scene's name.
bool scene_load(Scene *scene, const char *path_or_name, Error *error);
bool scene_read(Scene *scene, const Text *text, Error *error);

// `path` is where the text will lie, for the sake of the models that it names.
void scene_write(FILE *file, const Scene *scene, const char *path);
bool scene_save(const Scene *scene, const char *path, Error *error);
