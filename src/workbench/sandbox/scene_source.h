// The text behind an open scene, and how the user's edits revise it.
#pragma once

#include "io/scene_file.h"
#include "platform/files.h"
#include "workbench/document.h"
#include "workbench/sandbox/session.h"

// ---- Revision (scene_revision.c)
// Writes the user's edits into the text of a scene. The result depends on the list of edits alone,
// and never on how far the scene has run: it is the scene that a restart begins with.

// `original` is the text that the timeline's world was made from. `path` is where the new text will
// lie, for the sake of the models that it names. The caller frees the result.
Document revision_write(const Document *original, const History *history, const char *path);

// ---- Scene source
// The file behind an open scene: its text, saving it, and noticing when something else changes it.

// Zeroed, it may be freed.
typedef struct SceneSource {
    Path path;
    Document original; // What the world was made from. Saving leaves it, so undo reaches further.
    Document saved;    // What the file held when it was last read or written.
    FileInfo stamp;    // Of the file when it was last looked at, which spares reading it again.
    int saved_mark;    // The timeline's work mark at the last save; negative if the file has less.
    bool is_set_by_slider[MAX_SCENE_SLIDERS]; // The world was made with a value from an edit.
} SceneSource;

// On failure there is nothing to free.
bool source_load(SceneSource *source, const char *path, Error *error);
void source_free(SceneSource *source);

// Reads a document as the scene at `path`. On failure there is nothing to free.
bool source_read_scene(Scene *scene, const Document *document, const char *path,
                       SceneNumbers numbers, Error *error);

// The same as a world, with the tables, threads and student of the world
// `like`. `sliders` is as in SceneNumbers.
SceneWorld *source_create_world(const SceneWorld *like, const Document *document, const char *path,
                                const float *sliders, Error *error);

// A slider that sets the scene up needs the text to be read again, once it has been moved or its
// move has been undone. Following it restarts the scene. A move that the scene cannot take is
// undone.
bool source_lags_sliders(const SceneSource *source, const Session *session);
bool source_follow_sliders(SceneSource *source, Session *session, Error *error);

// Whether the scene was read from the source's text, and not from an earlier one.
bool source_matches(const SceneSource *source, const Scene *scene);

bool source_is_unsaved(const SceneSource *source, const Session *session);

bool source_is_built_in(const SceneSource *source);

// A built-in scene, or a model, is never written over: it is saved under a new name.
bool source_is_read_only(const SceneSource *source);

// By whatever name or link.
bool source_is_at(const SceneSource *source, const char *path);

// A bare name means a file among the user's own scenes.
Path source_path_for(const char *name_or_path);

// Saves the original text with the session's edits. The source then belongs to that path.
bool source_save(SceneSource *source, const Session *session, Path path, Error *error);

// Whether the file holds a change from elsewhere, which saving would lose.
bool source_has_conflict(const SceneSource *source);

// True once for each such change.
bool source_was_changed(SceneSource *source);

// Takes an autosave's text as unsaved work. Any change made to the file since then is a conflict.
void source_recover(SceneSource *source, Document recovered, const char *autosave_path);

// What autosave_begin needs.
Path source_autosave_pattern(const SceneSource *source);

// A new file among the user's exports, named after the scene. `extension` is such as ".csv".
Path source_export_path(const SceneSource *source, const char *extension);
