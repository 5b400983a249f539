// Scene files and their traces. report/scenes.md lists their sections, keys and limits.
#pragma once

#include "game/scene/scene_world.h"
#include "io/text.h"
#include "level/scene.h"

extern const FileKind SCENE_FILES;

// On failure there is nothing to free. The first takes a path, or a built-in or saved scene's name.
bool scene_load(Scene *scene, const char *path_or_name, Error *error);
bool scene_read(Scene *scene, const Text *text, Error *error);

// What to give the sliders in place of the file's values. Each may be NULL.
typedef struct SceneNumbers {
    const char *student;  // Picks the values of the personal sliders.
    const float *sliders; // MAX_SCENE_SLIDERS of them; one that is not a number stays as it is.
} SceneNumbers;

bool scene_load_with(Scene *scene, const char *path_or_name, SceneNumbers numbers, Error *error);
bool scene_read_with(Scene *scene, const Text *text, SceneNumbers numbers, Error *error);

// The text of the scene at a path. A 3D model stands for a scene that shows it as a level.
bool scene_bytes_load(ByteArray *bytes, const char *path, Error *error);

// Equal to the `text_hash` of the scene that is read from this text.
uint64_t scene_text_hash(const Text *text);

// `path` is where the text will lie, for the sake of the models that it names.
void scene_write(FILE *file, const Scene *scene, const char *path);
void scene_write_body(FILE *file, const Scene *scene, const SceneBody *body, const char *path);
Path scene_model_name(const char *model_path, const char *path);
bool scene_save(const Scene *scene, const char *path, Error *error);

// ---- Traces
// The CSV trace of a running scene: a row for each body that moves, every few ticks.

// Zeroed, it is closed, and noting or finishing it does nothing.
typedef struct SceneTrace {
    Saving saving;
    int every;     // Ticks.
    int next_tick; // So that a tick which is run again after a rewind is not written twice.
} SceneTrace;

// With a NULL path it stays closed.
bool scene_trace_open(SceneTrace *trace, const char *path, int every, Error *error);

// Writes the rows if they are due. False once a write has failed.
bool scene_trace_note(SceneTrace *trace, const SceneWorld *world);

bool scene_trace_finish(SceneTrace *trace, Error *error);
