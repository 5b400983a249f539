#include "support/junit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_escaped(FILE *file, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        if (*at < ' ' || *at > '~') {
            fputc('?', file);
        } else if (strchr("<>&\"", *at) != NULL) {
            fprintf(file, "&#%d;", *at);
        } else {
            fputc(*at, file);
        }
    }
}

static void write_result(FILE *file, TestResult *result) {
    fprintf(file, "  <testcase classname=\"%s\" name=\"%s\">", tr_lfile(result), tr_tcname(result));
    if (tr_rtype(result) != CK_PASS) {
        fprintf(file, "<failure message=\"line %d: ", tr_lno(result));
        write_escaped(file, tr_msg(result));
        fputs("\"/>", file);
    }
    fputs("</testcase>\n", file);
}

bool junit_write(SRunner *runner, const char *path) {
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        perror(path);
        return false;
    }
    int count = srunner_ntests_run(runner);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
    fprintf(file, "<testsuite name=\"hover\" tests=\"%d\" failures=\"%d\">\n", count,
            srunner_ntests_failed(runner));
    TestResult **results = srunner_results(runner);
    for (int i = 0; i < count; i++) {
        write_result(file, results[i]);
    }
    free(results);
    fputs("</testsuite>\n", file);
    return fclose(file) == 0;
}
