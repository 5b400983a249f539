#include "io/text/save.h"

#include "io/text/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ANYONE_READS_AND_WRITES = 0666, PERMISSION_BITS = 0777 };

static bool fail(Saving *saving, Error *error) {
    error_at(error, saving->name, 0, "cannot write: %s", strerror(errno));
    save_abandon(saving);
    return false;
}

// O_EXCL keeps two running copies, and any link left in wait, out of each other's way.
static int create_temporary(Saving *saving) {
    const int most_attempts = 1000;
    for (int attempt = 0; attempt < most_attempts; attempt++) {
        Path name = path_format(".%.100s.%ld-%d.part", path_base_name(saving->target),
                                (long)getpid(), attempt);
        Path path = path_beside(saving->target, name.text);
        int file =
            open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, ANYONE_READS_AND_WRITES);
        if (file >= 0) {
            saving->temporary = memory_copy_text(path.text);
        }
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
    return -1;
}

// `old` describes the file that is to be replaced, if there is one.
static int open_replacement(Saving *saving, const struct stat *old) {
    saving->target = old != NULL ? realpath(saving->name, NULL) : memory_copy_text(saving->name);
    if (saving->target == NULL || (old != NULL && access(saving->target, W_OK) != 0)) {
        return -1;
    }
    int file = create_temporary(saving);
    if (file >= 0 && old != NULL) {
        fchmod(file, old->st_mode & PERMISSION_BITS);
    }
    return file;
}

// As with `--trace /dev/stdout > file`: replacing that file would lose what else is printed.
static bool is_standard_output(const struct stat *facts) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == facts->st_dev &&
           output.st_ino == facts->st_ino;
}

bool save_begin(Saving *saving, const char *path, Error *error) {
    *saving = (Saving){.name = memory_copy_text(path)};
    if (path[0] == '\0') {
        save_abandon(saving);
        return error_set(error, "cannot write a file with no name");
    }
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    int file = -1;
    if (exists && is_standard_output(&facts)) {
        file = dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(facts.st_mode)) {
        file = open(path, O_WRONLY | O_CLOEXEC);
    } else {
        file = open_replacement(saving, exists ? &facts : NULL);
    }
    saving->file = file >= 0 ? fdopen(file, "w") : NULL;
    return saving->file != NULL || fail(saving, error);
}

// The new name is itself a change to the folder, which a power cut could otherwise undo.
static void sync_folder_of(const char *file) {
    int folder = open(path_beside(file, ".").text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool save_finish(Saving *saving, Error *error) {
    errno = EIO; // For an earlier write that failed, whose own cause is gone.
    if (fflush(saving->file) != 0 || ferror(saving->file) ||
        (saving->temporary != NULL && fsync(fileno(saving->file)) != 0)) {
        return fail(saving, error);
    }
    bool is_closed = fclose(saving->file) == 0;
    saving->file = NULL;
    if (!is_closed || (saving->temporary && rename(saving->temporary, saving->target) != 0)) {
        return fail(saving, error);
    }
    if (saving->temporary != NULL) {
        sync_folder_of(saving->target);
        free(saving->temporary);
        saving->temporary = NULL;
    }
    save_abandon(saving);
    return true;
}

void save_abandon(Saving *saving) {
    if (saving->file != NULL) {
        fclose(saving->file);
    }
    if (saving->temporary != NULL) {
        unlink(saving->temporary);
    }
    free(saving->name);
    free(saving->target);
    free(saving->temporary);
    *saving = (Saving){0};
}

bool save_bytes(const char *path, const void *bytes, size_t size, Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    if (size > 0 && fwrite(bytes, 1, size, saving.file) != size) {
        return fail(&saving, error);
    }
    return save_finish(&saving, error);
}

// The lock is on a file of its own, because saving replaces the file that it guards.
int save_lock(const char *path, Error *error) {
    Path lock_path = path_beside(path, path_format(".%s.lock", path_base_name(path)).text);
    int lock = open(lock_path.text, O_RDWR | O_CREAT | O_CLOEXEC, ANYONE_READS_AND_WRITES);
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (lock >= 0) {
        if (fcntl(lock, F_SETLKW, &whole_file) == 0) {
            return lock;
        }
        if (errno != EINTR) {
            break;
        }
    }
    error_at(error, path, 0, "cannot write: %s", strerror(errno));
    save_unlock(lock);
    return -1;
}

void save_unlock(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}
