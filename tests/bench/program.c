// Runs the real program, for the costs that only a whole process has.
#include "bench/bench.h"
#include "platform/files.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 32 };

// Linux has it, but POSIX does not, so the headers leave it out.
pid_t wait4(pid_t child, int *status, int options, struct rusage *usage); // NOLINT

static double to_ms(struct timeval time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static void become_program(const char *program, const char *const *words) {
    char *line[MAX_WORDS + 2] = {(char *)program};
    for (int i = 0; i < MAX_WORDS && words[i] != NULL; i++) {
        line[i + 1] = (char *)words[i];
    }
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execv(program, line);
    _exit(EXIT_FAILURE);
}

bool bench_run_other_program(Bench *bench, const char *program, const char *const *words,
                             ProgramCost *cost) {
    double began = bench_wall_ms();
    pid_t child = fork();
    if (child == 0) {
        become_program(program, words);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        return error_set(&bench->error, "%s %s failed", program, words[0]);
    }
    *cost = (ProgramCost){.wall_ms = bench_wall_ms() - began,
                          .cpu_ms = to_ms(usage.ru_utime) + to_ms(usage.ru_stime),
                          .peak_mb = (double)usage.ru_maxrss / 1024};
    return true;
}

Path bench_path_beside(const char *name) {
    char own_path[PATH_SIZE] = {0};
    return path_beside(
        readlink("/proc/self/exe", own_path, sizeof own_path - 1) > 0 ? own_path : ".", name);
}

bool bench_run_program(Bench *bench, const char *const *words, ProgramCost *cost) {
    return bench_run_other_program(bench, bench_path_beside("hover").text, words, cost);
}
