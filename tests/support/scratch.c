#include "support/test.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_PATHS = 256, PATH_SIZE = 512, OPEN_FOLDERS = 8 };

static char folder[] = "/tmp/hover-test-XXXXXX";
static pid_t owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    if (getpid() == owner) {
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}

const char *test_scratch_path(const char *name) {
    static char paths[MAX_PATHS][PATH_SIZE];
    static int count;
    if (owner == 0) {
        owner = getpid();
        ck_assert_ptr_nonnull(mkdtemp(folder));
        atexit(remove_folder);
    }
    char *path = paths[count++ % MAX_PATHS];
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    return path;
}

const char *test_scratch_file(const char *name, const char *contents) {
    const char *path = test_scratch_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(contents, file);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}
