#include "editor/model/autosave.h"

#include "io/track/catalogue.h"
#include "io/track/track_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define AUTOSAVE_INTERVAL 2.0F // s

enum { SLOT_COUNT = 32 };

// Takes the first slot that no other editor holds, and that has a copy in it or has none.
// Saving replaces the copy's file, so the lock is on another beside it.
static bool take_slot(Autosave *autosave, bool with_copy) {
    for (int slot = 1; slot <= SLOT_COUNT; slot++) {
        Path path = user_path(USER_STATE, path_format("editor-%d" TRACK_EXTENSION, slot).text);
        Error ignored;
        if (path_exists(path.text) != with_copy || !folders_make_for(path.text, &ignored)) {
            continue;
        }
        int lock = open(path_format("%s.lock", path.text).text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
            *autosave = (Autosave){.path = path, .lock = lock};
            return true;
        }
        if (lock >= 0) {
            close(lock);
        }
    }
    return false;
}

bool autosave_adopt_orphan(Autosave *autosave) {
    return take_slot(autosave, true);
}

bool autosave_update(Autosave *autosave, const Draft *draft, float seconds, Error *error) {
    autosave->seconds_left = max_float(autosave->seconds_left - seconds, 0);
    if (!draft_is_unsaved(draft)) {
        autosave_discard(autosave);
        return true;
    }
    if (autosave->builds == draft->builds || autosave->seconds_left > 0) {
        return true;
    }
    bool has_slot = autosave->path.text[0] != '\0' || take_slot(autosave, false);
    autosave->builds = draft->builds;
    autosave->seconds_left = AUTOSAVE_INTERVAL;
    if (!has_slot) {
        return error_at(error, user_path(USER_STATE, "").text, 0, "no file can be made here");
    }
    return track_description_save(&draft->description, autosave->path.text, error);
}

void autosave_release(Autosave *autosave) {
    if (autosave->path.text[0] != '\0') {
        close(autosave->lock);
    }
    *autosave = (Autosave){0};
}

void autosave_discard(Autosave *autosave) {
    if (autosave->path.text[0] != '\0') {
        remove(autosave->path.text);
    }
    autosave_release(autosave);
}
