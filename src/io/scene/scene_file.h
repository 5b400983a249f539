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

// Equal to the `text_hash` of the scene that is read from this text.
uint64_t scene_text_hash(const Text *text);

// `path` is where the text will lie, for the sake of the models that it names.
void scene_write(FILE *file, const Scene *scene, const char *path);
void scene_write_body(FILE *file, const Scene *scene, const SceneBody *body, const char *path);
Path scene_model_name(const char *model_path, const char *path);
bool scene_save(const Scene *scene, const char *path, Error *error);
