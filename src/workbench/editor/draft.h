// The track that is being edited: changes to it, and their history.
#pragma once

#include "level/track/racing_line.h"
#include "level/track/track.h"
#include "workbench/document.h"

// ---- Edits
// Changes to a track's description that keep its features and landmarks where they stood.

// Files are for people too, so what the mouse sets is kept to tidy numbers.
static inline float round_to_tenth(float value) {
    return roundf(value * 10) / 10 + 0; // Never -0.
}

void edit_tidy_point(TrackPoint *point);

// The point that describes the built road at a place.
TrackPoint edit_point_at(const Track *track, TrackPlace place);

// The features' anchors, and then the landmarks'.
int edit_anchor_count(const TrackDescription *description);
TrackAnchor *edit_anchor_at(TrackDescription *description, int index);

// Each takes the track that the description was last built into. Those that add return the index.

// Adds a point on the road as it is, so that its shape hardly changes.
int edit_insert_point(TrackDescription *description, const Track *track, TrackPlace place);

// Removing a short cut's end removes the short cut. False where a lap would have too few points.
bool edit_remove_point(TrackDescription *description, int route, int index);

// Takes out the run of stunt points that this one is in, but never a route's first or last point.
void edit_remove_stunt(TrackDescription *description, int route, int index);

// Makes a place on the main route the start line.
void edit_move_start(TrackDescription *description, const Track *track, TrackPlace place);

// The same road, driven the other way.
void edit_reverse(TrackDescription *description);

// Joins two places on the main route by a narrow road. Returns its route, or -1 past the limit.
int edit_add_short_cut(TrackDescription *description, const Track *track, TrackPlace a,
                       TrackPlace b);

// Both return -1 past the limit.
int edit_add_feature(TrackDescription *description, FeatureKind kind, TrackAnchor anchor);
int edit_add_landmark(TrackDescription *description, LandmarkKind kind, TrackAnchor anchor);

void edit_remove_feature(TrackDescription *description, int index);
void edit_remove_landmark(TrackDescription *description, int index);

// ---- Tracing
// A surveyed circuit has a point every few metres: far too many to drag.

#define TRACING_TOLERANCE 0.5F // m

// A drawn track, with few points, whose edges keep close to this track's. Bridges become heights.
TrackDescription tracing_of(const Track *track);

// ---- The draft and its history
// To edit, change `description` and rebuild. When the gesture is over, commit, so that a whole drag
// is undone at once.

enum { MAX_DRAFT_VERSIONS = 200 };

typedef struct DraftVersion {
    TrackDescription description;
    int number; // Never used twice.
} DraftVersion;

typedef struct Draft {
    TrackDescription description;

    // The file as it was opened, which the description's line numbers refer to. It has no lines
    // for a new track or a traced one.
    Document original;
    Document saved; // What `path` held when it was last read or written.

    // Built from the description.
    TrackDescription last_built;
    Track *track;
    RacingLine line;
    SpeedProfile profile;
    int builds; // Goes up whenever these change.

    ARRAY(DraftVersion) history;
    int current; // In the history.
    int last_number;
    int saved_number; // Of the version that is on disk, or was opened.
    bool is_changing; // It has been rebuilt since the last commit.
    Path path;        // Where it is saved; empty until it has a file of its own.
} Draft;

// From a path or a track's name; NULL is a new oval. A built-in track or a circuit is only a
// starting point, and is never saved over. On failure there is nothing to free.
bool draft_open(Draft *draft, const char *name, Error *error);
// Likewise, where a circuit that gives no widths is to be `width` m wide; 0 is the default.
bool draft_open_with_width(Draft *draft, const char *name, double width, Error *error);
void draft_free(Draft *draft);

// Where the description makes no road at all, it goes back to the last one that did.
bool draft_rebuild(Draft *draft, Error *error);
void draft_commit(Draft *draft);

// False where there is no step to take.
bool draft_undo(Draft *draft);
bool draft_redo(Draft *draft);

bool draft_is_unsaved(const Draft *draft);

// Opens an autosave as unsaved work on the file that it came from, if it had one. Any change made
// to that file since then is a conflict. On failure there is nothing to free.
bool draft_recover(Draft *draft, const char *autosave_path, Error *error);

// The file among the user's tracks for a title: "Côte d'Or 2" is kept as côte-d-or-2.track.
// Refuses a title that makes no name, or the name of a built-in track.
bool draft_path_for(const char *title, Path *path, Error *error);

// The text of the draft's file, were it at `path`: the original, with only the edited lines
// changed.
bool draft_compose(const Draft *draft, const char *path, Document *document, Error *error);

// The draft then belongs to that path.
bool draft_save(Draft *draft, const char *path, Error *error);
