#include "bench/growth/growth.h"

#include "platform/files.h"

#include <unistd.h>

enum { RUNS = 5 };

bool growth_run_program(Bench *bench, const char *const *words, ProgramCost *cost) {
    for (int run = 0; run < RUNS; run++) {
        ProgramCost latest;
        if (!bench_run_program(bench, words, &latest)) {
            return false;
        }
        *cost = run == 0 || latest.cpu_ms < cost->cpu_ms ? latest : *cost;
    }
    return true;
}

bool growth_measure(Bench *bench, const char *file_name, int size, GrowthRun *run) {
    char folder[] = "/tmp/hover-bench-XXXXXX";
    if (mkdtemp(folder) == NULL) {
        return error_set(&bench->error, "cannot make %s", folder);
    }
    Path path = path_format("%s/%s", folder, file_name);
    ProgramCost none;
    ProgramCost few;
    ProgramCost many;
    bool has_run = run(bench, path.text, 0, &none) && run(bench, path.text, size / 10, &few) &&
                   run(bench, path.text, size, &many);
    unlink(path.text);
    rmdir(folder);
    if (has_run) {
        double time = many.cpu_ms - none.cpu_ms;
        double memory = many.peak_mb - none.peak_mb;
        bench_figure(bench, "ours_ms", time);
        bench_figure(bench, "memory_mb", memory);
        bench_figure(bench, "time_growth", time / (few.cpu_ms - none.cpu_ms));
        bench_figure(bench, "memory_growth", memory / (few.peak_mb - none.peak_mb));
    }
    return has_run;
}
