// Copies of unsaved work, against a crash. Each running workbench writes a file of its own, and
// holds a lock on it. A file that nobody holds is an orphan: it is offered to the user, and stays
// as it is until the user recovers or discards it.
#pragma once

#include "platform/files.h"
#include "ui/ui.h"

// A file that no other running copy of Hover will write, offer or remove. Zeroed, it is none.
typedef struct LockedFile {
    Path path;
    int lock; // An open file, while `path` is set.
} LockedFile;

// Zeroed, it holds nothing and may be ended.
typedef struct Autosave {
    Path pattern;       // For "editor.track", the copies are editor-1.track, editor-2.track...
    LockedFile copy;    // Of the work that is open.
    LockedFile orphan;  // The one on offer.
    NameList to_offer;  // The stems of the files that come after it.
    float seconds_left; // Until the next copy is due.
    bool has_failed;    // The last copy could not be written.
} Autosave;

// `pattern` is a name in the user's state folder.
void autosave_begin(Autosave *autosave, const char *pattern);

// Lets go of every file, and leaves the copy for the next workbench to offer.
void autosave_end(Autosave *autosave);

// Counts the time off, and is true once in a few seconds. An endless `seconds` does not wait.
bool autosave_is_due(Autosave *autosave, float seconds);

// Where to write the copy: never a file that holds other work. NULL with the error.
const char *autosave_claim_path(Autosave *autosave, Error *error);

// Records the file that the claimed copy belongs to; NULL for work that has none of its own.
bool autosave_set_origin(const Autosave *autosave, const char *file, Error *error);

// Dates the copy just before a file's last change, which the copy lacks. Whoever recovers it then
// sees that the file holds newer work.
void autosave_date_before(const Autosave *autosave, const char *changed_file);

// Says how writing the copy went. The user is told of a failure once, not at every attempt.
void autosave_report(Autosave *autosave, Ui *ui, bool is_written, const Error *error);

// Removes the copy of the open work, once that is saved or given up. No orphan is touched.
void autosave_remove_copy(Autosave *autosave);

// ---- Orphans

// The whole path of the file that a copy belongs to, which may have gone; empty if it has none.
Path autosave_origin(const char *autosave_path);

// Whether the file has changed since the copy was written, and so holds work that the copy lacks.
bool autosave_is_older_than(const char *autosave_path, const char *file);

// Puts the newest, if there is any, on offer. Copies of files that have gone match every pattern.
void autosave_find_orphans(Autosave *autosave);

// The path of the one on offer, or NULL.
const char *autosave_orphan(const Autosave *autosave);

// Its work is now the open work, so it becomes the copy. The offers end, and the others stay.
void autosave_adopt_orphan(Autosave *autosave);

// After either of these, the next older orphan is on offer.
void autosave_keep_orphan(Autosave *autosave);
void autosave_discard_orphan(Autosave *autosave);

// Shows the offer for one frame, with the work's name and time, and acts on Discard and Later.
// True for Recover: the caller opens the orphan and adopts it, or keeps it if it does not open.
bool autosave_show_offer(Autosave *autosave, Ui *ui, const char *name);
