// The tracks that can be asked for by name: the built-in ones, and those that the user has saved.
#pragma once

#include "base/error.h"
#include "base/model.h"

enum { TRACK_PATH_SIZE = 4096 };

typedef struct TrackEntry {
    char name[NAME_SIZE]; // What track_load takes: the file's name without its ending.
    char path[TRACK_PATH_SIZE];
    bool built_in;
} TrackEntry;

typedef ARRAY(TrackEntry) TrackCatalogue;

// The built-in tracks in their fixed order, the default first; then the user's, by name.
// Free with ARRAY_FREE.
TrackCatalogue track_catalogue(void);

// The file that a path or a name stands for; NULL is the default track.
bool track_catalogue_find(const char *name, TrackEntry *entry, Error *error);
