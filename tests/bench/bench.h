// What the benchmarks share. Each enters itself by name:
//
//     BENCHMARK(pile, "pile") { bench_compare(bench, "Bullet", ours_ms, peer_ms); return true; }
//
// and returns false, with bench->error set, when it cannot run or its answer is wrong.
#pragma once

#include "base/error.h"
#include "platform/files.h"

#include <jansson.h>

typedef struct Bench {
    const char *data_folder; // Holds circuits/ and navigation/.
    // For the suite: one scene and one peer in place of all, and a size in place of the scene's
    // own.
    const char *scene, *peer;
    int size;
    json_t *figures;
    Error error;
} Bench;

typedef bool BenchFunction(Bench *bench);

#define BENCHMARK(function, name)                                                                  \
    static BenchFunction function;                                                                 \
    __attribute__((constructor)) static void function##_enter(void) {                              \
        bench_enter(name, function);                                                               \
    }                                                                                              \
    static bool function(Bench *bench)

void bench_enter(const char *name, BenchFunction *function);

// CPU time of this process over all its threads, and time on the wall, from any fixed start.
double bench_cpu_ms(void);
double bench_wall_ms(void);

// Sorts the samples.
double bench_median(double *samples, int count);

// Reports ours_ms, peer, peer_ms and speedup.
void bench_compare(Bench *bench, const char *peer, double ours_ms, double peer_ms);

// Reports one figure; its name ends in its unit.
void bench_figure(Bench *bench, const char *name, double value);

typedef struct ProgramCost {
    double wall_ms, cpu_ms, peak_mb;
} ProgramCost;

// Runs the `hover` that lies beside this program, with words that end in NULL, and drops its
// output.
bool bench_run_program(Bench *bench, const char *const *words, ProgramCost *cost);
bool bench_run_other_program(Bench *bench, const char *program, const char *const *words,
                             ProgramCost *cost);

// A name in this program's own folder.
Path bench_path_beside(const char *name);
