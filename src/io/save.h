// Saving that loses nothing. The bytes go to a temporary file beside the target, which takes the
// target's name only once it is whole and on the disk: a crash leaves the old file or the new.
//
//     Saving saving;
//     if (!save_begin(&saving, path, error)) { return false; }
//     fprintf(saving.file, ...); // No need to check: save_finish reports any write that failed.
//     return save_finish(&saving, error);
#pragma once

#include "base/error.h"
#include "io/folders.h"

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

// The full path that a save would write, with links followed. Empty if its folder is missing.
Path save_target(const char *path);

// False for a new file, and for a pipe, a terminal or standard output, where nothing is lost.
bool save_would_replace(const char *path);

// Fails as save_begin would, and changes nothing.
bool save_check_writable(const char *path, Error *error);

// An input may name further inputs, so they are known only as they are read. A command therefore
// reserves its outputs first, and every reader notes each file that it opens. A reserved file that
// was read, under any name, can no longer be saved; save_check_inputs says so before work starts.
// save_reserve fails if the path cannot be written, or if its file is reserved already.
bool save_reserve(const char *path, Error *error);
void save_note_input(const char *path);
bool save_check_inputs(Error *error);

// Lets only one running copy at a time read, change and save the file at `path`. Waits its turn,
// and returns what save_unlock needs, or -1 with the error.
int save_lock(const char *path, Error *error);
void save_unlock(int lock);
