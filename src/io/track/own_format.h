// Hover's own track format: an INI file whose [road] lists points, each followed by what stands
// between it and the next. report/tracks.md describes it.
#pragma once

#include "io/text/text.h"
#include "level/track/description.h"

#include <stdio.h>

// Whether the text has an INI heading, as no table does.
bool own_format_recognises(const Text *text);

// What the file leaves out stays as it was. The caller frees the description, even on failure.
bool own_format_read(const Text *text, TrackDescription *description, Error *error);

void own_format_write(FILE *file, const TrackDescription *description);
