// The tracks that can be asked for by name: the built-in ones, and those that the user has saved.
#pragma once

#include "base/error.h"
#include "base/model.h"
#include "io/text/folders.h"

enum { TRACK_PATH_SIZE = PATH_SIZE };

typedef struct TrackEntry {
    char name[NAME_SIZE]; // What track_load takes: the file's name without its ending.
    char path[TRACK_PATH_SIZE];
    bool built_in;
} TrackEntry;

typedef ARRAY(TrackEntry) TrackCatalogue;

// The built-in tracks by name, of which the first is the default; then the user's.
// Free with ARRAY_FREE.
TrackCatalogue track_catalogue(void);

#define TRACK_EXTENSION ".track"

// Where a track of this name would be kept. The user's path is empty where there is no home.
Path track_catalogue_built_in_path(const char *name);
Path track_catalogue_user_path(const char *name);

// The file that a path or a name stands for; NULL is the default track.
bool track_catalogue_find(const char *name, TrackEntry *entry, Error *error);
