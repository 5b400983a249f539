#include "app/profile/stored.h"

#include "io/text/folders.h"
#include "io/text/save.h"

#include <unistd.h>

typedef enum Finding {
    FOUND_FINE, // Or no file at all.
    FOUND_DAMAGED,
    FOUND_UNTOUCHABLE, // It may be good, so it is neither moved nor replaced.
} Finding;

static Finding examine(const StoredFormat *format, const char *path, void *value, Error *error) {
    if (!path_exists(path)) {
        return FOUND_FINE;
    }
    Text text;
    if (!text_load(&text, path, error)) {
        return access(path, R_OK) == 0 ? FOUND_DAMAGED : FOUND_UNTOUCHABLE;
    }
    Finding finding = FOUND_UNTOUCHABLE;
    if (version_check(&text, format->version, error)) {
        finding = format->read(value, &text, error) ? FOUND_FINE : FOUND_DAMAGED;
    }
    text_free(&text);
    return finding;
}

static bool keep_aside(const char *path, Error *error) {
    Path aside;
    int number = 1;
    do {
        aside = path_format("%s.damaged-%d", path, number++);
    } while (path_exists(aside.text));
    if (rename(path, aside.text) != 0) {
        return false;
    }
    error_set(error, "%s (the file is kept as %s)", error->message, path_base_name(aside.text));
    return true;
}

// With the lock held. After FOUND_DAMAGED the file is out of the way.
static Finding load_locked(const StoredFormat *format, const char *path, void *value,
                           Error *error) {
    Finding finding = examine(format, path, value, error);
    return finding == FOUND_DAMAGED && !keep_aside(path, error) ? FOUND_UNTOUCHABLE : finding;
}

// Reading needs no lock. Moving does, and a second look: another copy may have been quicker.
bool stored_load(const StoredFormat *format, const char *path, void *value, Error *error) {
    Finding finding = examine(format, path, value, error);
    if (finding == FOUND_DAMAGED) {
        Error unlockable;
        int lock = save_lock(path, &unlockable);
        if (lock >= 0) {
            finding = load_locked(format, path, value, error);
        }
        save_unlock(lock);
    }
    return finding == FOUND_FINE;
}

static bool save(const StoredFormat *format, const char *path, const void *value, Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    version_write(saving.file, format->version);
    format->write(saving.file, value);
    return save_finish(&saving, error);
}

static int take_lock(const StoredFormat *format, const char *path, Error *error) {
    if (path[0] == '\0') {
        error_set(error, "cannot save the %s: there is no home folder", format->version.kind);
        return -1;
    }
    return folders_make_for(path, error) ? save_lock(path, error) : -1;
}

bool stored_update(const StoredFormat *format, const char *path, void *value, StoredChange change,
                   const void *argument, Error *error) {
    int lock = take_lock(format, path, error);
    Finding finding = lock >= 0 ? load_locked(format, path, value, error) : FOUND_UNTOUCHABLE;
    change(value, argument);
    bool saved = finding != FOUND_UNTOUCHABLE && save(format, path, value, error);
    save_unlock(lock);
    return saved && finding == FOUND_FINE;
}
