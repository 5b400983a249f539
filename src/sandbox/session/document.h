// The file behind an open scene: saving it, autosaving it, and noticing when an editor changes it.
#pragma once

#include "io/text/folders.h"
#include "sandbox/session/session.h"

#include <time.h>

typedef struct FileStamp {
    struct timespec modified;
    long size; // bytes
} FileStamp;

typedef struct Document {
    Path path;
    FileStamp stamp; // Of the file, when it was last read or written.
    int saved_mark;  // The timeline's work mark then; negative where the file holds less.
} Document;

Document document_at(const char *path);

bool document_is_unsaved(const Document *document, const Session *session);

// A built-in scene is never written over: it is saved under a new name.
bool document_is_built_in(const Document *document);

// A bare name means a file among the user's own scenes.
Path document_path_for(const char *name_or_path);

// Saves the scene as it stands now. The document then belongs to that path.
bool scene_document_save(Document *document, const Scene *scene, const Session *session, Path path,
                         Error *error);

// True once for each change that something else makes to the file.
bool document_was_changed(Document *document);

// What autosave_begin needs.
Path document_autosave_pattern(const Document *document);

// A new file among the user's exports, named after the scene. `extension` is such as ".csv".
Path document_export_path(const Document *document, const char *extension);
