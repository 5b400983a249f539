#include "io/text.h"
#include "platform/files.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int read_number(const char *path) {
    Text text;
    Error error;
    ASSERT_THAT(text_load(&text, path, &error), "%s", error.message);
    int number = (int)strtol(text.lines.items[0], NULL, 10);
    text_free(&text);
    return number;
}

TEST(a_program_killed_in_mid_save_leaves_the_old_file) {
    const char *path = test_scratch_file("score", "1");
    if (fork() == 0) {
        Saving saving;
        Error error;
        save_begin(&saving, path, &error);
        fputs("2", saving.file);
        fflush(saving.file);
        raise(SIGKILL);
    }
    wait(NULL);
    ck_assert_int_eq(read_number(path), 1);
}

TEST(a_full_disk_is_reported_and_leaves_the_old_file) {
    const char *path = test_scratch_file("score", "1");
    static char large[1 << 20];
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof large / 2, sizeof large / 2});
    Error error;
    ck_assert(!save_bytes(path, large, sizeof large, &error));
    ASSERT_CONTAINS(error.message, "score: cannot write: File too large");
    ck_assert_int_eq(read_number(path), 1);
}

TEST(saving_through_a_link_changes_the_file_behind_it) {
    const char *path = test_scratch_file("score", "1");
    const char *link = test_scratch_path("link");
    Error error;
    ck_assert(symlink(path, link) == 0 && save_bytes(link, "2", 1, &error));
    ck_assert_int_eq(read_number(path), 2);
}

static void add_one(const char *path) {
    Error error;
    int lock = save_lock(path, &error);
    char text[16];
    int length = snprintf(text, sizeof text, "%d", read_number(path) + 1);
    save_bytes(path, text, (size_t)length, &error);
    save_unlock(lock);
}

TEST(two_running_copies_lose_no_change) {
    const char *path = test_scratch_file("score", "0");
    pid_t other = fork();
    for (int i = 0; i < 5; i++) {
        add_one(path);
    }
    if (other == 0) {
        _exit(0);
    }
    wait(NULL);
    ck_assert_int_eq(read_number(path), 10);
}

TEST(a_users_file_is_found_by_name_and_a_typing_error_gets_a_hint) {
    setenv("XDG_DATA_HOME", test_scratch_path("data"), 1);
    Path saved = user_path(USER_DATA, "lamps/Porch light.ini");
    Error error;
    ck_assert(folders_make_for(saved.text, &error) && save_bytes(saved.text, "", 0, &error));

    FileKind lamps = {"lamp", "lamps", ".ini"};
    Path found;
    ck_assert(file_find(&found, "porch-light", lamps, &error));
    ck_assert_str_eq(found.text, saved.text);
    ck_assert(!file_find(&found, "proch-light", lamps, &error));
    ASSERT_CONTAINS(error.message, "did you mean \"Porch light\"?");
}

TEST(reading_refuses_a_folder_and_a_file_past_the_limit) {
    const char *path = test_scratch_file("five", "12345");
    ByteArray bytes;
    Error error;
    ck_assert(file_read(&bytes, path, 5, &error));
    ck_assert_int_eq(bytes.count, 5);
    ck_assert_mem_eq(bytes.items, "12345", 5);
    ARRAY_FREE(&bytes);
    ck_assert(!file_read(&bytes, path, 4, &error) && strstr(error.message, "larger"));
    ck_assert(!file_read(&bytes, path_beside(path, ".").text, 5, &error));
    ck_assert(strstr(error.message, "folder") && bytes.items == NULL);
}

TEST(a_link_is_the_same_file_and_a_copy_is_not) {
    const char *path = test_scratch_file("Own.txt", "1");
    const char *link = test_scratch_path("link");
    Error error;
    ck_assert(link_write(link, path, &error) && path_is_same_file(link, path));
    ck_assert(!path_is_same_file(test_scratch_file("copy.txt", "1"), path));
    ck_assert_str_eq(path_match_any_case(path_beside(path, "oWN.TXT").text).text, path);
    file_set_modified(path, 7 * FILE_TIME_SECOND);
    ck_assert_int_eq(file_info(link).modified, 7 * FILE_TIME_SECOND);
}

TEST(a_claimed_file_is_busy_until_it_is_unlocked) {
    const char *path = test_scratch_path("work");
    Error error;
    int lock = save_try_lock(path, &error);
    ck_assert_int_ge(lock, 0);
    ck_assert_int_eq(save_try_lock(path, &error), LOCK_BUSY);
    save_unlock(lock);
    ck_assert_int_ge(save_try_lock(path, &error), 0);
    ck_assert_int_eq(save_try_lock(test_scratch_path("no/folder"), &error), LOCK_FAILED);
}
