// What a tick of survival costs, with many enemies and with many props in the stash.
#include "bench/arena/siege.h"
#include "bench/bench.h"

enum { ENEMIES = 55, MANY_ENEMIES = 550, PROPS = 5000, LARGE_SPAN = 1000 };
enum { TURNS = 40, TICKS_A_TURN = TICKS_PER_SECOND / 2 };

typedef struct Side {
    GameEngine *engine;
    double spent_ms;
    double present; // The mean number of enemies that were not in the stash.
} Side;

static bool start_side(Side *side, int span, int enemy_count, Error *error) {
    MatchDef def;
    if (!siege_def(&def, 1, error)) {
        return false;
    }
    def.arena.span = span;
    side->engine = match_start(&def, error);
    if (side->engine != NULL) {
        siege_begin(side->engine, enemy_count);
    }
    return side->engine != NULL;
}

// Twenty seconds of each match, half a second at a time.
static void take_turns(Side sides[2]) {
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        Side *side = &sides[turn % 2];
        double began = bench_cpu_ms();
        for (int tick = 0; tick < TICKS_A_TURN; tick++) {
            engine_step(side->engine, NULL);
        }
        side->spent_ms += bench_cpu_ms() - began;
        const Enemies *enemies = &((const Survival *)side->engine->mode_state)->enemies;
        side->present += (double)(enemies->all.count - enemies->stash.count) / TURNS;
    }
}

static double tick_ms(const Side *side) {
    return side->spent_ms / (TURNS * TICKS_A_TURN);
}

BENCHMARK(arena, "arena") {
    Side sides[2] = {0};
    bool started = start_side(&sides[0], 0, ENEMIES, &bench->error) &&
                   start_side(&sides[1], 0, MANY_ENEMIES, &bench->error);
    if (started) {
        take_turns(sides);
        bench_figure(bench, "ours_ms", tick_ms(&sides[0]));
        bench_figure(bench, "tick_with_550_ms", tick_ms(&sides[1]));
        bench_figure(bench, "growth", tick_ms(&sides[1]) / tick_ms(&sides[0]));
        bench_figure(bench, "active_of_55", sides[0].present);
        bench_figure(bench, "active_of_550", sides[1].present);
    }
    engine_destroy(sides[0].engine);
    engine_destroy(sides[1].engine);
    return started;
}

static void scatter_distant_crates(Fight *fight) {
    Random random = random_seeded(1);
    for (int added = 0; added < PROPS;) {
        Vec3 place = on_floor(random_in_ball(&random, fight->arena->half_span));
        if (fight_distance_to_craft(fight, place) > 2 * STASH_RANGE) {
            crates_add(&fight->crates, place);
            added++;
        }
    }
}

// The same match twice on a level 1 km across, once with 5,000 more crates far from the craft.
BENCHMARK(arena_stash, "arena-stash") {
    Side sides[2] = {0};
    bool sound = start_side(&sides[0], LARGE_SPAN, ENEMIES, &bench->error) &&
                 start_side(&sides[1], LARGE_SPAN, ENEMIES, &bench->error);
    if (sound) {
        Fight *fights[] = {sides[0].engine->mode_state, sides[1].engine->mode_state};
        scatter_distant_crates(fights[1]);
        take_turns(sides);
        bench_figure(bench, "ours_ms", tick_ms(&sides[1]));
        bench_figure(bench, "without_props_ms", tick_ms(&sides[0]));
        bench_figure(bench, "added_percent", 100 * (tick_ms(&sides[1]) / tick_ms(&sides[0]) - 1));
        sound = fights[1]->crates.stash.count - fights[0]->crates.stash.count == PROPS ||
                error_set(&bench->error, "some crates left the stash");
    }
    engine_destroy(sides[0].engine);
    engine_destroy(sides[1].engine);
    return sound;
}
