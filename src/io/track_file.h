// Track files: circuits, Hover's own format (.track), and the tracks with names.
// report/tracks.md describes the formats.
#pragma once

#include "base/model.h"
#include "io/circuit_format.h"
#include "io/field.h"
#include "io/text.h"
#include "level/track/track.h"

// Reads, builds and checks a track for racing. `name` is a path, or a name in the catalogue; NULL
// is the default track. `scale` multiplies every length. What was done to clean a circuit is said
// on standard error. Release with track_free.
Track *track_load(const char *name, double scale, Error *error);
Track *track_load_with(const char *name, TrackOptions options, Error *error);

// The same, in silence, from a file's contents, such as track_description_to_text gave; `file` is
// for messages.
Track *track_load_text(const char *text, size_t size, const char *file, Error *error);

// The same for the track in a replay: see track_check_replayable.
Track *track_load_recorded(const char *text, size_t size, const char *file, Error *error);

// Reads any format, telling them apart by their contents. On failure there is nothing to free.
bool track_description_read(const char *path, TrackOptions options, TrackDescription *description,
                            Error *error);

// The same from a file's contents. It adds to `notes` what track_description_read prints.
bool track_description_from_bytes(const char *file, const void *bytes, size_t size,
                                  TrackOptions options, TrackDescription *description,
                                  CircuitNotes *notes, Error *error);

#define TRACK_AS_GIVEN ((TrackOptions){.scale = 1})

// Text in Hover's own format that reads back to the same bits, for any description; features and
// landmarks come back in the order of their points. free() it.
char *track_description_to_text(const TrackDescription *description);

// ---- Catalogue
// The tracks that can be asked for by name: the built-in ones, and those in the user's folder.

typedef struct TrackEntry {
    char name[NAME_SIZE]; // What track_load takes: the file's name, less a .track ending.
    char path[PATH_SIZE];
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

// ---- The parts of the .track format, for changing a file line by line

#define TRACK_SHORT_CUT_HEADING "shortcut"

// The oldest format that can hold the track, so that earlier releases can open it if possible.
FileVersion track_format_version(const TrackDescription *description);

// A section of `key = value` lines: [track] or [palette].
typedef struct TrackKeys {
    const char *heading;
    const Field *fields;
    int count;
    size_t offset; // Of the fields' record, in a TrackDescription.
} TrackKeys;

enum { TRACK_KEY_SECTIONS = 2 };
extern const TrackKeys TRACK_KEYS[TRACK_KEY_SECTIONS];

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
TrackRows track_format_rows(const TrackDescription *description, int route);

// The row's line, with no end.
void track_row_print(TrackRow row, char text[FIELD_TEXT_SIZE]);
