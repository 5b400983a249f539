// Saving that loses nothing. The bytes go to a temporary file beside the target, which takes the
// target's name only once it is whole and on the disk: a crash leaves the old file or the new.
//
//     Saving saving;
//     if (!save_begin(&saving, path, error)) { return false; }
//     fprintf(saving.file, ...); // No need to check: save_finish reports any write that failed.
//     return save_finish(&saving, error);
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct Saving {
    FILE *file;
    char *name;      // The path as the user gave it.
    char *target;    // That path with links followed.
    char *temporary; // NULL for a pipe or a device, which is written directly.
} Saving;

bool save_begin(Saving *saving, const char *path, Error *error);

// Either of these ends the saving, whatever happens. A zeroed Saving may be abandoned.
bool save_finish(Saving *saving, Error *error);
void save_abandon(Saving *saving);

bool save_bytes(const char *path, const void *bytes, size_t size, Error *error);

// Lets only one running copy at a time read, change and save the file at `path`. Waits its turn,
// and returns what save_unlock needs, or -1 with the error.
int save_lock(const char *path, Error *error);
void save_unlock(int lock);
