// How battles and survivals turn out, over many seeds.
#include "bench/arena/siege.h"
#include "bench/bench.h"

enum { SEEDS = 30, OPPONENTS = 7, BATTLE_LENGTH = 120, SURVIVAL_LENGTH = 300, THIRD_WAVE = 3 };

// NULL on failure.
static Fight *play(const MatchDef *def, int seconds, Error *error) {
    GameEngine *engine = match_start(def, error);
    while (engine != NULL && engine->phase != PHASE_OVER &&
           engine->tick < seconds * TICKS_PER_SECOND) {
        engine_step(engine, NULL);
    }
    return engine != NULL ? engine->mode_state : NULL;
}

typedef struct BattleTotals {
    int kills, rescues, silent_craft;
    int fewest_kills;
    double lowest_hit_share;
} BattleTotals;

static void add_battle(BattleTotals *totals, const GameEngine *engine) {
    CraftTally sum = {0};
    for (int i = 0; i < engine->craft_count; i++) {
        const CraftTally *tally = &engine->craft[i].tally;
        totals->silent_craft += tally->shots == 0;
        totals->rescues += tally->rescues;
        sum.kills += tally->kills;
        sum.shots += tally->shots;
        sum.hits += tally->hits;
    }
    totals->kills += sum.kills;
    totals->fewest_kills = min_int(totals->fewest_kills, sum.kills);
    totals->lowest_hit_share = fmin(totals->lowest_hit_share, (double)sum.hits / sum.shots);
}

BENCHMARK(arena_battles, "arena-battles") {
    BattleTotals totals = {.fewest_kills = INT32_MAX, .lowest_hit_share = 1};
    MatchDef def;
    if (!siege_def(&def, 0, &bench->error)) {
        return false;
    }
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        def.setup = match_default_setup(seed, 0, 1 + OPPONENTS);
        def.setup.mode = MODE_BATTLE;
        def.setup.difficulty = DIFFICULTY_EXPERT;
        Fight *fight = play(&def, BATTLE_LENGTH, &bench->error);
        if (fight == NULL) {
            return false;
        }
        add_battle(&totals, fight->engine);
        engine_destroy(fight->engine);
    }
    bench_figure(bench, "seeds", SEEDS);
    bench_figure(bench, "mean_kills", (double)totals.kills / SEEDS);
    bench_figure(bench, "fewest_kills", totals.fewest_kills);
    bench_figure(bench, "lowest_hit_share", totals.lowest_hit_share);
    bench_figure(bench, "craft_that_never_fired", totals.silent_craft);
    bench_figure(bench, "rescues", totals.rescues);
    return true;
}

// The last wave that began; 0 on failure.
static int wave_reached(uint64_t seed, Pilot pilot, Error *error) {
    MatchDef def;
    if (!siege_def(&def, seed, error)) {
        return 0;
    }
    def.setup.entrants[0].pilot = pilot;
    Survival *survival = (Survival *)play(&def, SURVIVAL_LENGTH, error);
    if (survival == NULL) {
        return 0;
    }
    int wave = survival->waves.number;
    engine_destroy(survival->fight.engine);
    return wave;
}

BENCHMARK(arena_survivals, "arena-survivals") {
    int waves = 0;
    int reached_third = 0;
    int idle_deaths = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        int autopilot = wave_reached(seed, PILOT_AUTOPILOT, &bench->error);
        int idle = wave_reached(seed, PILOT_OUTSIDE, &bench->error);
        if (autopilot == 0 || idle == 0) {
            return false;
        }
        waves += autopilot;
        reached_third += autopilot >= THIRD_WAVE;
        idle_deaths += idle < THIRD_WAVE;
    }
    bench_figure(bench, "seeds", SEEDS);
    bench_figure(bench, "autopilot_reaches_third_wave", reached_third);
    bench_figure(bench, "autopilot_mean_wave", (double)waves / SEEDS);
    bench_figure(bench, "idle_dies_in_first_two", idle_deaths);
    return true;
}
