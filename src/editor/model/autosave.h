// A copy of unsaved work, against a crash. Each running editor has a file of its own, which it
// holds a lock on; a file that nobody holds was left by an editor that has gone.
#pragma once

#include "editor/model/draft.h"

// Zeroed, it has no file yet.
typedef struct Autosave {
    Path path;
    int lock;           // An open file, while `path` is set.
    int builds;         // The draft's, when it was last copied.
    float seconds_left; // Until the next copy may be made.
} Autosave;

// Keeps the copy up to date, at most once in a few seconds, and removes it once the draft is
// saved. An endless `seconds` does not wait.
bool autosave_update(Autosave *autosave, const Draft *draft, float seconds, Error *error);

// Takes over a file that an editor left behind, if there is one; `path` then names it.
bool autosave_adopt_orphan(Autosave *autosave);

// Both let go of the file. The first leaves it for the next editor to offer.
void autosave_release(Autosave *autosave);
void autosave_discard(Autosave *autosave);
