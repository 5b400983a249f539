// Whether ten times the scene costs about ten times the time and the memory to load.
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FEW_BODIES = 10000, MANY_BODIES = 100000, ROW = 300 };

// Each body has a section of its own, and each tenth is tied to the one before by its name.
static void write_scene(FILE *file, int bodies) {
    fputs("[world]\n", file);
    for (int i = 0; i < bodies; i++) {
        fprintf(file,
                "[body crate %d]\nshape = box\nsize = 1 1 0.%d\nposition = %d 1 %d\nmass = 2\n", i,
                1 + i % 9, 2 * (i % ROW), 2 * (i / ROW));
        if (i % 10 == 9) {
            fprintf(file, "[joint]\ntype = spring\nbody = crate %d\nto = crate %d\n", i, i - 1);
        }
    }
}

static bool load(Bench *bench, int bodies, ProgramCost *cost) {
    char path[] = "/tmp/hover-bench-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    if (file == NULL) {
        return error_set(&bench->error, "cannot write %s", path);
    }
    write_scene(file, bodies);
    fclose(file);
    const char *const words[] = {"simulate", path, "--seconds", "0", NULL};
    bool has_run = bench_run_program(bench, words, cost);
    unlink(path);
    return has_run;
}

BENCHMARK(scene_loading, "scene-loading") {
    ProgramCost none;
    ProgramCost few;
    ProgramCost many;
    if (!load(bench, 0, &none) || !load(bench, FEW_BODIES, &few) ||
        !load(bench, MANY_BODIES, &many)) {
        return false;
    }
    bench_figure(bench, "ours_ms", many.cpu_ms - none.cpu_ms);
    bench_figure(bench, "memory_mb", many.peak_mb - none.peak_mb);
    bench_figure(bench, "time_growth", (many.cpu_ms - none.cpu_ms) / (few.cpu_ms - none.cpu_ms));
    bench_figure(bench, "memory_growth",
                 (many.peak_mb - none.peak_mb) / (few.peak_mb - none.peak_mb));
    return true;
}
