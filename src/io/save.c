#include "io/save.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ANYONE_READS_AND_WRITES = 0666, PERMISSION_BITS = 0777, MAX_LINKS = 40 };

typedef struct Reservation {
    char *name, *target; // As in a Saving.
    bool exists, is_input;
    struct stat facts; // If it exists.
} Reservation;

// The command's outputs. They belong to the process, as its command line does.
static ARRAY(Reservation) reservations;

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// realpath alone will not do, since the file, or the one behind a link, may not exist yet.
Path save_target(const char *path) {
    Path file = path_format("%s", path);
    for (int i = 0; i < MAX_LINKS; i++) {
        Path link = {{0}};
        if (readlink(file.text, link.text, sizeof link.text - 1) < 0) {
            break;
        }
        file = path_beside(file.text, link.text);
    }
    Path folder;
    if (realpath(path_beside(file.text, ".").text, folder.text) == NULL) {
        return (Path){{0}};
    }
    return path_format("%s/%s", folder.text, path_base_name(file.text));
}

// Checks the output of this name, or every output for NULL.
static bool check_is_no_input(const char *name, Error *error) {
    for (int i = 0; i < reservations.count; i++) {
        const Reservation *output = &reservations.items[i];
        if (output->is_input && (name == NULL || strcmp(name, output->name) == 0)) {
            return error_at(error, output->name, 0,
                            "the command reads this file, so it cannot be an output too");
        }
    }
    return true;
}

static bool fail(Saving *saving, Error *error) {
    error_at(error, saving->name, 0, "cannot write: %s", strerror(errno));
    save_abandon(saving);
    return false;
}

// O_EXCL keeps two running copies, and any link left in wait, out of each other's way.
static int create_temporary(Saving *saving) {
    const int max_attempts = 1000;
    for (int attempt = 0; attempt < max_attempts; attempt++) {
        const char *name = path_base_name(saving->target);
        Path path = path_format("%.*s.%.100s.%ld-%d.part", (int)(name - saving->target),
                                saving->target, name, (long)getpid(), attempt);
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
    saving->target = memory_copy_text(save_target(saving->name).text);
    if (saving->target[0] == '\0' || (old != NULL && access(saving->target, W_OK) != 0)) {
        return -1;
    }
    int file = create_temporary(saving);
    if (file >= 0 && old != NULL) {
        fchmod(file, old->st_mode & PERMISSION_BITS);
    }
    return file;
}

// As with `--trace /dev/stdout > file`: replacing that file would lose what else is printed.
// Returns the stream's descriptor, or -1.
static int standard_stream_of(const struct stat *facts) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat open_file;
        if (fstat(stream, &open_file) == 0 && is_same_file(&open_file, facts)) {
            return stream;
        }
    }
    return -1;
}

static int open_output(Saving *saving) {
    struct stat facts;
    if (stat(saving->name, &facts) != 0) {
        return errno == ENOENT ? open_replacement(saving, NULL) : -1;
    }
    int stream = standard_stream_of(&facts);
    if (stream >= 0) {
        return dup(stream);
    }
    return S_ISREG(facts.st_mode) ? open_replacement(saving, &facts)
                                  : open(saving->name, O_WRONLY | O_CLOEXEC);
}

bool save_begin(Saving *saving, const char *path, Error *error) {
    *saving = (Saving){0};
    if (path[0] == '\0') {
        return error_set(error, "cannot write a file with no name");
    }
    if (!check_is_no_input(path, error)) {
        return false;
    }
    saving->name = memory_copy_text(path);
    int file = open_output(saving);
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
    if (!check_is_no_input(saving->name, error)) {
        save_abandon(saving);
        return false;
    }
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

bool save_would_replace(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && standard_stream_of(&facts) < 0 &&
           (S_ISREG(facts.st_mode) || S_ISBLK(facts.st_mode));
}

bool save_check_writable(const char *path, Error *error) {
    struct stat facts;
    // To open a named pipe and close it again would tell its reader that all has been said.
    if (stat(path, &facts) == 0 && S_ISFIFO(facts.st_mode) && standard_stream_of(&facts) < 0) {
        return access(path, W_OK) == 0 ||
               error_at(error, path, 0, "cannot write: %s", strerror(errno));
    }
    Saving trial;
    bool is_writable = save_begin(&trial, path, error);
    save_abandon(&trial);
    return is_writable;
}

bool save_reserve(const char *path, Error *error) {
    if (!save_check_writable(path, error)) {
        return false;
    }
    Reservation output = {0};
    output.exists = stat(path, &output.facts) == 0;
    if (output.exists && S_ISCHR(output.facts.st_mode)) {
        return true; // Such as /dev/null, which holds nothing and takes any number of outputs.
    }
    Path target = save_target(path);
    for (int i = 0; i < reservations.count; i++) {
        const Reservation *other = &reservations.items[i];
        if (output.exists ? other->exists && is_same_file(&output.facts, &other->facts)
                          : strcmp(target.text, other->target) == 0) {
            return error_at(error, path, 0, "two outputs would share this file; give each its own");
        }
    }
    output.name = memory_copy_text(path);
    output.target = memory_copy_text(target.text);
    ARRAY_PUSH(&reservations, output);
    return true;
}

void save_note_input(const char *path) {
    struct stat facts;
    if (reservations.count == 0 || stat(path, &facts) != 0) {
        return;
    }
    for (int i = 0; i < reservations.count; i++) {
        Reservation *output = &reservations.items[i];
        if (output->exists && is_same_file(&facts, &output->facts)) {
            output->is_input = true;
        }
    }
}

bool save_check_inputs(Error *error) {
    return check_is_no_input(NULL, error);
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
