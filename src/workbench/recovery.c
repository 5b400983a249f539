// Autosave files: their locks, their links to the work's own file, and orphans.
#include "workbench/recovery.h"

#include <stdio.h>
#include <time.h>

#define AUTOSAVE_INTERVAL 2.0F // s

// ---- Locks

// Returns the lock, or why there is none.
static int lock_file(LockedFile *file, Path path, Error *error) {
    int lock = save_try_lock(path.text, error);
    if (lock >= 0) {
        *file = (LockedFile){path, lock};
    }
    return lock;
}

static bool is_locked(const LockedFile *file) {
    return file->path.text[0] != '\0';
}

static void unlock_file(LockedFile *file) {
    if (is_locked(file)) {
        save_unlock(file->lock);
    }
    *file = (LockedFile){0};
}

// A symbolic link beside a copy leads to the file that the work belongs to.
static Path link_of(const char *autosave_path) {
    return path_format("%s.origin", autosave_path);
}

static void remove_file(LockedFile *file) {
    if (is_locked(file)) {
        remove(file->path.text);
        remove(link_of(file->path.text).text);
    }
    unlock_file(file);
}

// ---- Orphans

static const char *extension_of(const Autosave *autosave) {
    return strrchr(autosave->pattern.text, '.');
}

static Path path_of(const Autosave *autosave, const char *stem) {
    Path name = path_format("%s%s", stem, extension_of(autosave));
    return path_beside(autosave->pattern.text, name.text);
}

static int64_t time_written(const Autosave *autosave, const char *stem) {
    return file_info(path_of(autosave, stem).text).modified;
}

static Path take_newest(Autosave *autosave) {
    NameList *stems = &autosave->to_offer;
    int newest = 0;
    for (int i = 1; i < stems->count; i++) {
        if (time_written(autosave, stems->items[i]) >
            time_written(autosave, stems->items[newest])) {
            newest = i;
        }
    }
    Path path = path_of(autosave, stems->items[newest]);
    free(stems->items[newest]);
    stems->items[newest] = stems->items[--stems->count];
    return path;
}

static void offer_next(Autosave *autosave) {
    while (autosave->to_offer.count > 0) {
        Path path = take_newest(autosave);
        Error ignored;
        if (lock_file(&autosave->orphan, path, &ignored) >= 0 && path_exists(path.text)) {
            return;
        }
        unlock_file(&autosave->orphan);
    }
}

// The prefix alone, or with a hyphen and one number, which may be a hash.
static bool is_copy_of(const char *stem, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(stem, prefix, length) != 0) {
        return false;
    }
    const char *rest = stem + length;
    return rest[0] == '\0' ||
           (rest[0] == '-' && rest[1 + strspn(rest + 1, "0123456789abcdef")] == '\0');
}

Path autosave_origin(const char *autosave_path) {
    return link_read(link_of(autosave_path).text);
}

bool autosave_is_older_than(const char *autosave_path, const char *file) {
    return file_info(autosave_path).modified < file_info(file).modified;
}

// Its file was moved or deleted, so waiting for that file to be opened would hide it for good.
static bool has_lost_its_origin(Path copy) {
    Path origin = autosave_origin(copy.text);
    return origin.text[0] != '\0' && !path_exists(origin.text);
}

void autosave_find_orphans(Autosave *autosave) {
    if (autosave->pattern.text[0] == '\0') {
        return;
    }
    Path prefix = path_stem(autosave->pattern.text);
    NameList stems = {0};
    folder_list(&stems, path_beside(autosave->pattern.text, ".").text, extension_of(autosave));
    for (int i = 0; i < stems.count; i++) {
        if (is_copy_of(stems.items[i], prefix.text) ||
            has_lost_its_origin(path_of(autosave, stems.items[i]))) {
            ARRAY_PUSH(&autosave->to_offer, memory_copy_text(stems.items[i]));
        }
    }
    name_list_free(&stems);
    offer_next(autosave);
}

const char *autosave_orphan(const Autosave *autosave) {
    return is_locked(&autosave->orphan) ? autosave->orphan.path.text : NULL;
}

void autosave_adopt_orphan(Autosave *autosave) {
    unlock_file(&autosave->copy);
    autosave->copy = autosave->orphan;
    autosave->orphan = (LockedFile){0};
    name_list_free(&autosave->to_offer);
}

void autosave_keep_orphan(Autosave *autosave) {
    unlock_file(&autosave->orphan);
    offer_next(autosave);
}

void autosave_discard_orphan(Autosave *autosave) {
    remove_file(&autosave->orphan);
    offer_next(autosave);
}

bool autosave_show_offer(Autosave *autosave, Ui *ui, const char *name) {
    enum { RECOVER, DISCARD, LATER, MESSAGE_SIZE = 512 };
    time_t written = (time_t)(file_info(autosave->orphan.path.text).modified / FILE_TIME_SECOND);
    struct tm local;
    char when[MESSAGE_SIZE / 4];
    strftime(when, sizeof when, "%d %B at %H:%M:%S", localtime_r(&written, &local));
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message,
             "\"%.200s\" was left with unsaved changes on %s. They stay until you recover or "
             "discard them.",
             name, when);
    Dialog dialog = {"Recover unsaved work?", message, {"Recover", "Discard", "Later"}};
    int answer = ui_dialog(ui, dialog);
    if (answer == DISCARD) {
        autosave_discard_orphan(autosave);
    } else if (answer == LATER) {
        autosave_keep_orphan(autosave);
    }
    return answer == RECOVER;
}

// ---- The copy of the open work

void autosave_begin(Autosave *autosave, const char *pattern) {
    *autosave = (Autosave){.pattern = user_path(USER_STATE, pattern)};
}

bool autosave_is_due(Autosave *autosave, float seconds) {
    autosave->seconds_left -= seconds;
    if (autosave->seconds_left > 0) {
        return false;
    }
    autosave->seconds_left = AUTOSAVE_INTERVAL;
    return true;
}

const char *autosave_claim_path(Autosave *autosave, Error *error) {
    if (autosave->pattern.text[0] == '\0') {
        error_set(error, "there is no home folder: set HOME");
        return NULL;
    }
    if (!folders_make_for(autosave->pattern.text, error)) {
        return NULL;
    }
    Path prefix = path_stem(autosave->pattern.text);
    for (int number = 1; !is_locked(&autosave->copy); number++) {
        Path path = path_of(autosave, path_format("%s-%d", prefix.text, number).text);
        if (lock_file(&autosave->copy, path, error) == LOCK_FAILED) {
            return NULL;
        }
        // Looked for under the lock, since another process may write one until then.
        if (path_exists(path.text)) {
            unlock_file(&autosave->copy);
        }
    }
    return autosave->copy.path.text;
}

bool autosave_set_origin(const Autosave *autosave, const char *file, Error *error) {
    Path link = link_of(autosave->copy.path.text);
    if (file == NULL) {
        remove(link.text);
    }
    return file == NULL || link_write(link.text, file, error);
}

void autosave_date_before(const Autosave *autosave, const char *changed_file) {
    file_set_modified(autosave->copy.path.text,
                      file_info(changed_file).modified - FILE_TIME_SECOND);
}

void autosave_report(Autosave *autosave, Ui *ui, bool is_written, const Error *error) {
    if (!is_written && !autosave->has_failed) {
        ui_toast(ui, "Cannot autosave: %s", error->message);
    }
    autosave->has_failed = !is_written;
}

void autosave_remove_copy(Autosave *autosave) {
    remove_file(&autosave->copy);
}

void autosave_end(Autosave *autosave) {
    unlock_file(&autosave->copy);
    unlock_file(&autosave->orphan);
    name_list_free(&autosave->to_offer);
    *autosave = (Autosave){0};
}
