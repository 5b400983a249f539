// Brings a user's track file up to date with an edited description, and changes no other line.
#pragma once

#include "level/track/track_description.h"
#include "workbench/document.h"

// The track that the document describes when it lies at `path`.
bool track_document_read(const Document *document, const char *path, TrackDescription *description,
                         Error *error);

// `description` was read from `original` and then edited: the `line` of each point, feature and
// landmark says which line it came from, or is 0 for a new one. A row that moves takes its
// comments with it, and those of a row that is deleted stay.
//
// The result reads back as `description` when it lies at `path`, whose name gives a track its
// default name and palette. On failure there is nothing to free.
bool track_document_update(Document *updated, const Document *original,
                           const TrackDescription *description, const char *path, Error *error);
