// Loading the replay of a race of eight, and seeking to its last frame.
#include "bench/growth/growth.h"
#include "platform/files.h"

enum { MANY_SECONDS = 3600 };

static bool load(Bench *bench, const char *path, int seconds, ProgramCost *cost) {
    Path length = path_format("%d", seconds);
    const char *const record[] = {"race",      "--headless", "--seed=1", "--laps=99", "--seconds",
                                  length.text, "--record",   path,       NULL};
    const char *const play[] = {"replay", path, "--headless", NULL};
    return bench_run_program(bench, record, cost) && growth_run_program(bench, play, cost);
}

BENCHMARK(replay_loading, "replay-load") {
    return growth_measure(bench, "race.replay", MANY_SECONDS, load);
}
