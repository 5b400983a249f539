// hover-tests [--junit FILE] [PART...]: runs each test whose "file/name" holds one of the parts.
#include "base/memory.h"
#include "support/junit.h"
#include "support/test.h"

#include <stdio.h>

enum { TIME_LIMIT_S = 120, FULL_NAME_SIZE = 256 };

typedef struct Entry {
    const char *file;
    const TTest *test;
    int seeds;
} Entry;

static ARRAY(Entry) entries;

void test_enter(const char *file, const TTest *test, int seeds) {
    ARRAY_PUSH(&entries, (Entry){file, test, seeds});
}

static bool is_chosen(const Entry *entry, char **parts, int part_count) {
    char name[FULL_NAME_SIZE];
    snprintf(name, sizeof name, "%s/%s", entry->file, entry->test->name);
    for (int i = 0; i < part_count; i++) {
        if (strstr(name, parts[i]) != NULL) {
            return true;
        }
    }
    return part_count == 0;
}

static Suite *chosen_tests(char **parts, int part_count) {
    Suite *suite = suite_create("hover");
    for (int i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (is_chosen(entry, parts, part_count)) {
            TCase *test_case = tcase_create(entry->test->name);
            tcase_set_timeout(test_case, TIME_LIMIT_S);
            tcase_add_loop_test(test_case, entry->test, 0, entry->seeds);
            suite_add_tcase(suite, test_case);
        }
    }
    return suite;
}

int main(int argc, char **argv) {
    const char *junit_path = argc > 2 && strcmp(argv[1], "--junit") == 0 ? argv[2] : NULL;
    int first_part = junit_path != NULL ? 3 : 1;
    SRunner *runner = srunner_create(chosen_tests(argv + first_part, argc - first_part));
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    bool written = junit_path == NULL || junit_write(runner, junit_path);
    srunner_free(runner);
    return passed && written ? EXIT_SUCCESS : EXIT_FAILURE;
}
