// Files that the game keeps for its player. None of their troubles stops play: a function that
// returns false has still done what it could, and its error is only for telling the player.
#pragma once

#include "io/text/version.h"

typedef struct StoredFormat {
    FileVersion version;
    bool (*read)(void *value, const Text *text, Error *error); // On failure, changes nothing.
    void (*write)(FILE *file, const void *value);
} StoredFormat;

// A missing file leaves the value as it is. So does a damaged one, which is kept aside as
// NAME.damaged-1, and one from a newer Hover, which is left where it is.
bool stored_load(const StoredFormat *format, const char *path, void *value, Error *error);

typedef void (*StoredChange)(void *value, const void *argument);

// Loads, changes and saves, while other running copies wait: so none undoes another's change.
// The value is changed even where the file cannot be.
bool stored_update(const StoredFormat *format, const char *path, void *value, StoredChange change,
                   const void *argument, Error *error);
