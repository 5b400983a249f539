// Hover's own track format: an INI file whose [road] lists points, each followed by what stands
// between it and the next. report/tracks.md describes it.
#pragma once

#include "io/text/field.h"
#include "io/text/text.h"
#include "level/track/description.h"

#include <stdio.h>

// Whether the text has an INI heading, as no table does.
bool own_format_recognises(const Text *text);

// What the file leaves out stays as it was. The caller frees the description, even on failure.
bool own_format_read(const Text *text, TrackDescription *description, Error *error);

void own_format_write(FILE *file, const TrackDescription *description);

// ---- The format's parts, for changing a file line by line

#define TRACK_SHORT_CUT_HEADING "shortcut"

// A section of `key = value` lines: [track] or [palette].
typedef struct TrackSettings {
    const char *heading;
    const Field *fields;
    int count;
    size_t offset; // Of the fields' record, in a TrackDescription.
} TrackSettings;

enum { TRACK_SETTINGS_COUNT = 2 };
extern const TrackSettings TRACK_SETTINGS[TRACK_SETTINGS_COUNT];

// A point, a feature or a landmark, as one line of a road.
typedef struct TrackRow {
    const char *key;
    const void *record; // In the description.
    const Field *fields;
    int field_count;
    int needed_count; // The fields after these have their defaults, and may be left out.
    int line;         // That it was read from, or 0.
    bool is_point;
} TrackRow;

typedef ARRAY(TrackRow) TrackRows;

// Each point of a route, followed by its features and then its landmarks. The caller frees it.
TrackRows own_format_rows(const TrackDescription *description, int route);

// The row's line, with no end. free() it.
char *own_format_row_text(TrackRow row);
