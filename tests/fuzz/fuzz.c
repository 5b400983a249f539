#include "fuzz/fuzz.h"

#include <ctype.h>
#include <signal.h>
#include <time.h>

// Inputs are small, so one that takes this long has found a cost out of all proportion.
#define SLOWEST_INPUT_S 20.0

void fuzz_require(bool is_kept, const char *promise, const char *detail) {
    if (!is_kept) {
        fprintf(stderr, "BROKEN PROMISE: %s\n%s\n", promise, detail);
        abort();
    }
}

bool fuzz_check_outcome(bool is_read, const Error *error) {
    if (!is_read) {
        REQUIRE(strncmp(error->message, FUZZ_FILE, strlen(FUZZ_FILE)) == 0, error->message);
        for (const char *at = error->message; *at != '\0'; at++) {
            REQUIRE(!iscntrl((unsigned char)*at), error->message);
        }
    }
    return is_read;
}

bool fuzz_text(Text *text, const void *bytes, size_t size) {
    Error error = {0};
    return fuzz_check_outcome(text_from_bytes(text, FUZZ_FILE, bytes, size, &error), &error);
}

// NULL where the text is refused.
static char *rewritten(const Text *text, Rewrite *rewrite, const void *format, Error *error) {
    char *written = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&written, &size);
    bool is_read = fuzz_check_outcome(rewrite(text, file, format, error), error);
    fclose(file);
    if (!is_read) {
        free(written);
        return NULL;
    }
    return written;
}

void fuzz_round_trip(const Text *text, Rewrite *rewrite, const void *format) {
    Error error = {0};
    char *first = rewritten(text, rewrite, format, &error);
    if (first == NULL) {
        return;
    }
    Text saved;
    REQUIRE(fuzz_text(&saved, first, strlen(first)), first);
    char *second = rewritten(&saved, rewrite, format, &error);
    REQUIRE(second != NULL, error.message);
    REQUIRE(second != NULL && strcmp(first, second) == 0, first);
    free(first);
    free(second);
    text_free(&saved);
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// libFuzzer's own limits go by the wall clock, which on a busy machine says little about the work
// done. These go by CPU time; SIGUSR1 asks libFuzzer to finish.
int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size) {
    double began = cpu_seconds();
    fuzz_input(bytes, size);
    double ended = cpu_seconds();
    REQUIRE(ended - began < SLOWEST_INPUT_S, "this input is too slow");
    const char *allowed = getenv("FUZZ_SECONDS");
    if (allowed != NULL && ended >= strtod(allowed, NULL)) {
        fprintf(stderr, "no finding in %.0f s of CPU time\n", ended);
        unsetenv("FUZZ_SECONDS");
        raise(SIGUSR1);
    }
    return 0;
}
