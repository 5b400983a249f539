#include "platform/platform.h"
#include "platform/process.h"
#include "support/test.h"

#include <sys/stat.h>

TEST(a_program_answers_through_its_pipes_and_its_exit_is_told) {
    const char *path = test_scratch_file("echo", "#!/bin/sh\nread word\necho \"$word!\"\nexit 3\n");
    Process process;
    Error error;
    ck_assert_int_eq(process_start(&process, path, &error), START_BAD_PROGRAM);
    ck_assert(strstr(error.message, "not executable"));

    chmod(path, S_IRWXU);
    ck_assert_int_eq(process_start(&process, path, &error), START_DONE);
    char answer[16] = "";
    ck_assert_int_eq(process_read(&process, STREAM_OUTPUT, answer, sizeof answer), 0);
    ck_assert(!process_has_ended(&process, &error));
    ck_assert_int_eq(process_write(&process, "go\n", 3), 3);
    while (!process_has_ended(&process, &error)) {
        platform_sleep(0.001);
    }
    ck_assert_str_eq(error.message, "exited with status 3");

    ProcessPoll poll = {&process};
    process_poll(&poll, 1, 0);
    ck_assert(poll.is_ready[STREAM_OUTPUT] && !poll.is_ready[STREAM_INPUT]);
    ck_assert_int_eq(process_read(&process, STREAM_OUTPUT, answer, sizeof answer), 4);
    ck_assert_str_eq(answer, "go!\n");
    ck_assert_int_eq(process_read(&process, STREAM_OUTPUT, answer, sizeof answer), STREAM_CLOSED);
    process_kill(&process);
}
