// Writes the user's edits into the text of a scene. The result depends on the list of edits alone,
// and never on how far the scene has run: it is the scene that a restart begins with.
#pragma once

#include "sandbox/time/timeline.h"
#include "workbench/document.h"

// `original` is the text that the timeline's world was made from. `path` is where the new text will
// lie, for the sake of the models that it names. The caller frees the result.
Document revision_write(const Document *original, const Timeline *timeline, const char *path);
