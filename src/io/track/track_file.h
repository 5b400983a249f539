// Track files. Hover reads surveyed circuits (.csv), and reads and writes its own format (.track).
#pragma once

#include "io/text/text.h"
#include "level/track/track.h"

// Reads, builds and checks a track for racing. `name` is a path, or a name in the catalogue; NULL
// is the default track. `scale` multiplies every length. Release with track_free.
Track *track_load(const char *name, double scale, Error *error);

// The same from a file's contents, such as track_description_to_text gave; `file` is for messages.
Track *track_load_text(const char *text, size_t size, const char *file, Error *error);

// Reads either format, telling them apart by their contents. On failure there is nothing to free.
bool track_description_read(const char *path, double scale, TrackDescription *description,
                            Error *error);

// The same from a file's lines, which it frees.
bool track_description_from_text(Text *text, double scale, TrackDescription *description,
                                 Error *error);

// Text in Hover's own format that reads back to the same bits, for any description; features and
// landmarks come back in the order of their points. free() it.
char *track_description_to_text(const TrackDescription *description);

// The old file stays whole until the new one is.
bool track_description_save(const TrackDescription *description, const char *path, Error *error);
