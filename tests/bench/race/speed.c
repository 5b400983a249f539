// How fast a race is simulated: on Spa, with items, on one thread.
#include "bench/race/tracks.h"
#include "platform/files.h"

#include <unistd.h>

enum { ROUNDS = 3, TIMED_SECONDS = 120 };

// CPU milliseconds for each simulated second, with the loading left out.
static double cost_of_field(const Venue *venue, int count, uint64_t seed) {
    Error error;
    MatchSetup setup = match_default_setup(seed, 0, count);
    GameEngine *engine = race_create(&setup, ARRAY_LAST(&venue->tracks), &venue->tuning, &error);
    while (engine->phase == PHASE_COUNTDOWN) {
        engine_step(engine, NULL);
    }
    double began = bench_cpu_ms();
    while (engine_seconds(engine) < TIMED_SECONDS) {
        engine_step(engine, NULL);
    }
    double cost = (bench_cpu_ms() - began) / TIMED_SECONDS;
    engine_destroy(engine);
    return cost;
}

// The real program, from its start to its exit. It runs first, while this process is still small.
static bool time_whole_race(Bench *bench) {
    Path circuit = path_format("%s/circuits/tracks/Spa.csv", bench->data_folder);
    const char *const words[] = {"race", circuit.text, "--headless", "--seed", "1", NULL};
    ProgramCost cost;
    if (!bench_run_program(bench, words, &cost)) {
        return false;
    }
    bench_figure(bench, "three_laps_cpu_s", cost.cpu_ms / 1000);
    bench_figure(bench, "three_laps_mb", cost.peak_mb);
    return true;
}

#define SUPERTUXKART "/usr/games/supertuxkart"

// Its settings go to a folder beside this program, so that a player's own neither count nor change.
static bool run_supertuxkart(Bench *bench, int seconds, ProgramCost *cost) {
    Path folder = bench_path_beside("supertuxkart");
    Path config = path_format("XDG_CONFIG_HOME=%s", folder.text);
    Path data = path_format("XDG_DATA_HOME=%s", folder.text);
    Path cache = path_format("XDG_CACHE_HOME=%s", folder.text);
    Path time = path_format("--profile-time=%d", seconds);
    const char *const words[] = {
        config.text,  data.text,          cache.text,     SUPERTUXKART,     "--no-graphics",
        "--no-sound", "--track=hacienda", "--numkarts=8", "--difficulty=2", time.text,
        NULL};
    return bench_run_other_program(bench, "/usr/bin/env", words, cost);
}

// CPU milliseconds for each simulated second. The difference of two races leaves out the loading.
static bool cost_of_supertuxkart(Bench *bench, double *cost) {
    const int seconds = 60;
    ProgramCost loading, whole;
    if (!run_supertuxkart(bench, 1, &loading) || !run_supertuxkart(bench, 1 + seconds, &whole)) {
        return false;
    }
    *cost = (whole.cpu_ms - loading.cpu_ms) / seconds;
    return true;
}

// SuperTuxKart takes turns with it, where that is installed.
BENCHMARK(race_speed, "race") {
    Venue venue;
    if (!time_whole_race(bench) || !venue_open(&venue, bench, (const char *const[]){"Spa", NULL})) {
        return false;
    }
    double eight[ROUNDS];
    double ratios[ROUNDS];
    double karts[ROUNDS];
    bool has_peer = access(SUPERTUXKART, X_OK) == 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (has_peer && !cost_of_supertuxkart(bench, &karts[round])) {
            venue_close(&venue);
            return false;
        }
        eight[round] = cost_of_field(&venue, 8, round);
        ratios[round] = cost_of_field(&venue, MAX_CRAFT, round) / eight[round];
    }
    venue_close(&venue);
    double cost = bench_median(eight, ROUNDS);
    bench_figure(bench, "ours_ms", cost);
    if (has_peer) {
        bench_compare(bench, "SuperTuxKart", cost, bench_median(karts, ROUNDS));
    }
    bench_figure(bench, "sim_seconds_per_cpu_second", 1000 / cost);
    bench_figure(bench, "cost_of_64_over_8", bench_median(ratios, ROUNDS));
    return true;
}

// ---- Snapshots

enum { SNAPSHOT_FIELD = 16, SNAPSHOT_SECONDS = 60, ROLLBACK_TICKS = 8 };

// The mean costs in a race of 16. Each restore undoes eight ticks, as a rollback would, and so
// includes any rebuilding of the navmesh.
BENCHMARK(race_snapshots, "snapshot") {
    Venue venue;
    Error error;
    if (!venue_open(&venue, bench, (const char *const[]){"Spa", NULL})) {
        return false;
    }
    MatchSetup setup = match_default_setup(1, 0, SNAPSHOT_FIELD);
    GameEngine *engine = race_create(&setup, ARRAY_LAST(&venue.tracks), &venue.tuning, &error);
    EngineSnapshot snapshot = {0};
    double saving = 0;
    double hashing = 0;
    double restoring = 0;
    int rounds = 0;
    for (; engine_seconds(engine) < SNAPSHOT_SECONDS; rounds++, engine_step(engine, NULL)) {
        saving -= bench_cpu_ms();
        engine_save(engine, &snapshot);
        saving += bench_cpu_ms();
        for (int i = 0; i < ROLLBACK_TICKS; i++) {
            engine_step(engine, NULL);
        }
        hashing -= bench_cpu_ms();
        engine_state_hash(engine);
        hashing += bench_cpu_ms();
        restoring -= bench_cpu_ms();
        engine_restore(engine, &snapshot);
        restoring += bench_cpu_ms();
    }
    bench_figure(bench, "save_ms", saving / rounds);
    bench_figure(bench, "restore_ms", restoring / rounds);
    bench_figure(bench, "hash_ms", hashing / rounds);
    bench_figure(bench, "snapshot_kb", (double)snapshot.bytes / 1000);
    engine_snapshot_free(&snapshot);
    engine_destroy(engine);
    venue_close(&venue);
    return true;
}
