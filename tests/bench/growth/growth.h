// Whether ten times the input costs the whole program about ten times the time and the memory.
#pragma once

#include "bench/bench.h"

// Makes a file of this size at `path`, and measures the program as it loads it.
typedef bool GrowthRun(Bench *bench, const char *path, int size, ProgramCost *cost);

// The quickest of several runs of the program, since a small load is easily lost in the noise.
bool growth_run_program(Bench *bench, const char *const *words, ProgramCost *cost);

// Runs with a size of 0, of a tenth of `size`, and of `size`. The first is taken from the others.
bool growth_measure(Bench *bench, const char *file_name, int size, GrowthRun *run);
