#include "io/text.h"
#include "platform/files.h"
#include "support/test.h"
#include "workbench/recovery.h"

#include <fcntl.h>
#include <sys/stat.h>

static Error error;

static void begin(Autosave *autosave) {
    setenv("XDG_STATE_HOME", test_scratch_path("state"), 1);
    autosave_begin(autosave, "work.txt");
    autosave_find_orphans(autosave);
}

// The work is a number, which is also the second at which it was written.
static void write_work(const char *path, int work) {
    ck_assert(path != NULL && save_bytes(path, &work, sizeof work, &error));
    const struct timespec times[] = {{.tv_sec = work}, {.tv_sec = work}};
    ck_assert(utimensat(AT_FDCWD, path, times, 0) == 0);
}

// 0 where nothing is on offer.
static int work_on_offer(const Autosave *autosave) {
    int work = 0;
    ByteArray bytes = {0};
    if (autosave_orphan(autosave) != NULL) {
        ck_assert(file_read(&bytes, autosave_orphan(autosave), MAX_TEXT_FILE_SIZE, &error));
        memcpy(&work, bytes.items, sizeof work);
    }
    ARRAY_FREE(&bytes);
    return work;
}

static void put_off_every_offer(Autosave *autosave) {
    while (autosave_orphan(autosave) != NULL) {
        autosave_keep_orphan(autosave);
    }
}

static void crash_with(int work) {
    Autosave autosave;
    begin(&autosave);
    put_off_every_offer(&autosave);
    write_work(autosave_claim_path(&autosave, &error), work);
    autosave_end(&autosave);
}

TEST(work_that_is_put_off_outlasts_any_number_of_crashes_and_saves) {
    const int crashes = 40;
    for (int work = 1; work <= crashes; work++) {
        crash_with(work);
    }
    Autosave autosave;
    begin(&autosave);
    put_off_every_offer(&autosave);
    write_work(autosave_claim_path(&autosave, &error), crashes + 1);
    autosave_remove_copy(&autosave);
    autosave_end(&autosave);

    begin(&autosave);
    for (int work = crashes; work >= 0; work--) {
        ck_assert_int_eq(work_on_offer(&autosave), work);
        autosave_keep_orphan(&autosave);
    }
    autosave_end(&autosave);
}

TEST(recovering_or_discarding_one_orphan_leaves_the_others) {
    crash_with(1);
    crash_with(2);
    crash_with(3);
    Autosave autosave;
    begin(&autosave);
    autosave_discard_orphan(&autosave);
    ck_assert_int_eq(work_on_offer(&autosave), 2);
    autosave_adopt_orphan(&autosave);
    ck_assert_int_eq(work_on_offer(&autosave), 0);
    autosave_remove_copy(&autosave);
    autosave_end(&autosave);

    begin(&autosave);
    ck_assert_int_eq(work_on_offer(&autosave), 1);
    autosave_keep_orphan(&autosave);
    ck_assert_int_eq(work_on_offer(&autosave), 0);
    autosave_end(&autosave);
}

TEST(two_running_workbenches_leave_each_others_copies_alone) {
    Autosave first;
    Autosave second;
    begin(&first);
    write_work(autosave_claim_path(&first, &error), 1);
    begin(&second);
    ck_assert_int_eq(work_on_offer(&second), 0);
    write_work(autosave_claim_path(&second, &error), 2);
    autosave_remove_copy(&second);
    autosave_end(&second);
    autosave_end(&first);

    begin(&first);
    begin(&second);
    ck_assert(work_on_offer(&first) == 1 && work_on_offer(&second) == 0);
    autosave_end(&first);
    autosave_end(&second);
}

TEST(a_copy_with_no_number_is_offered_and_one_of_other_work_is_not) {
    crash_with(1);
    write_work(user_path(USER_STATE, "work.txt").text, 2);
    write_work(user_path(USER_STATE, "other-1.txt").text, 3);
    write_work(user_path(USER_STATE, "work-2-1.txt").text, 4);
    write_work(user_path(USER_STATE, "works.txt").text, 5);
    Autosave autosave;
    begin(&autosave);
    ck_assert_int_eq(work_on_offer(&autosave), 2);
    autosave_end(&autosave);
}

TEST(a_state_folder_that_cannot_be_made_is_reported) {
    setenv("XDG_STATE_HOME", test_scratch_file("not-a-folder", ""), 1);
    Autosave autosave;
    autosave_begin(&autosave, "work.txt");
    ck_assert_ptr_null(autosave_claim_path(&autosave, &error));
    ASSERT_CONTAINS(error.message, "not-a-folder");
    autosave_end(&autosave);
}
