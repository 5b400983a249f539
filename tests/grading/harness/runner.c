// runner SEED FILE FUNCTION...: runs those functions' cases, each in a process of its own, and
// writes a line for each to FILE: its function, its claim, and why it failed, with tabs between.
#include "base/memory.h"
#include "grading/harness/cases.h"

#include <check.h>
#include <stdio.h>
#include <sys/time.h>

enum { ROUNDS = 200, CPU_LIMIT_MICROSECONDS = 500000, WALL_LIMIT_SECONDS = 5 };

// Check would take exit(0) for a pass, so a case that ends properly leaves with this instead.
enum { RAN_TO_THE_END = 77 };

typedef struct Case {
    const char *function, *claim;
    void (*round)(void);
} Case;

static ARRAY(Case) cases;
static uint64_t seed;

void case_enter(const char *function, const char *claim, void (*round)(void)) {
    ARRAY_PUSH(&cases, (Case){function, claim, round});
}

// The grader links this in place of any function that is called but never defined.
void case_missing_function(void) {
    ck_abort_msg("it calls a function that is not defined, or that this lab does not link");
}

// The limit is on processor time, so that a busy machine costs no marks.
START_TEST(run_case) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = CPU_LIMIT_MICROSECONDS}, NULL);
    draw_seed(seed + (uint64_t)_i);
    for (int round = 0; round < ROUNDS; round++) {
        cases.items[_i].round();
    }
    exit(RAN_TO_THE_END);
}

static void keep_cases_of(char **functions, int count) {
    int kept = 0;
    for (int i = 0; i < cases.count; i++) {
        for (int j = 0; j < count; j++) {
            if (strcmp(cases.items[i].function, functions[j]) == 0) {
                cases.items[kept++] = cases.items[i];
            }
        }
    }
    cases.count = kept;
}

static SRunner *run_cases(void) {
    TCase *all = tcase_create("cases");
    tcase_set_timeout(all, WALL_LIMIT_SECONDS);
    tcase_add_loop_exit_test(all, run_case, RAN_TO_THE_END, 0, cases.count);
    Suite *suite = suite_create("lab");
    suite_add_tcase(suite, all);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    return runner;
}

static bool write_outcomes(SRunner *runner, const char *path) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return false;
    }
    TestResult **results = srunner_results(runner);
    for (int i = 0; i < cases.count; i++) {
        fprintf(file, "%s\t%s\t%s\n", cases.items[i].function, cases.items[i].claim,
                tr_rtype(results[i]) == CK_PASS ? "" : tr_msg(results[i]));
    }
    free(results);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fprintf(stderr, "usage: %s SEED FILE FUNCTION...\n", argv[0]);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0); // A student's last words before a crash must not be lost.
    seed = strtoull(argv[1], NULL, 10);
    keep_cases_of(argv + 3, argc - 3);
    SRunner *runner = run_cases();
    bool written = write_outcomes(runner, argv[2]);
    srunner_free(runner);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
