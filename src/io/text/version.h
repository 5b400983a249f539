// Every text file that Hover writes opens with a comment such as "# hover scene format 1".
#pragma once

#include "io/text/text.h"

#include <stdio.h>

typedef struct FileVersion {
    const char *kind; // One word, such as "scene".
    int number;
} FileVersion;

void version_write(FILE *file, FileVersion version);

// Refuses a file of another kind, or of a newer version than this. A file that states no version
// was written by hand, and passes.
bool version_check(const Text *text, FileVersion newest, Error *error);
