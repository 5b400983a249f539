// Whether skill decides a race: each craft, level and cheap strategy against the expert in a Dart.
// Every run is two laps alone, with no items, of each of the game's own tracks.
#include "bench/race/tracks.h"
#include "game/race/pilots.h"
#include "platform/files.h"

#define TIME_LIMIT 2.5 // Times the expert's. A pilot who takes longer counts as taking this long.

typedef struct Trial {
    Entrant entrant;
    Difficulty level;
    TestPilot *pilot; // For an outside entrant.
} Trial;

static double trial_time(const Venue *venue, int track, Trial trial, double max_seconds) {
    Error error;
    MatchSetup setup = {.laps = 2, .difficulty = trial.level, .entrant_count = 1};
    setup.entrants[0] = trial.entrant;
    Race *race =
        race_create(&setup, venue->tracks.items[track], &venue->tuning, &error)->mode_state;
    race->drivers.list[0].talent = 0;
    double time = pilot_race(race, trial.pilot, max_seconds);
    engine_destroy(race->engine);
    return fmin(time, max_seconds);
}

typedef struct Yardstick {
    Venue venue;
    ARRAY(double) times; // s that the expert takes on each track
} Yardstick;

static bool yardstick_open(Yardstick *yardstick, Bench *bench) {
    *yardstick = (Yardstick){0};
    if (!venue_open(&yardstick->venue, bench, NULL)) {
        return false;
    }
    Trial expert = {.entrant = {.pilot = PILOT_AUTOPILOT}};
    for (int track = 0; track < yardstick->venue.tracks.count; track++) {
        double time = trial_time(&yardstick->venue, track, expert, INFINITY);
        ARRAY_PUSH(&yardstick->times, time);
    }
    return true;
}

static void yardstick_close(Yardstick *yardstick) {
    ARRAY_FREE(&yardstick->times);
    venue_close(&yardstick->venue);
}

// Per cent longer than the expert.
static double loss_on(const Yardstick *yardstick, int track, Trial trial) {
    double expert = yardstick->times.items[track];
    return 100 * (trial_time(&yardstick->venue, track, trial, TIME_LIMIT * expert) / expert - 1);
}

static void report_losses(Bench *bench, const Yardstick *yardstick, const char *name, Trial trial) {
    double mean = 0;
    double least = INFINITY;
    for (int track = 0; track < yardstick->times.count; track++) {
        double loss = loss_on(yardstick, track, trial);
        mean += loss / yardstick->times.count;
        least = fmin(least, loss);
    }
    bench_figure(bench, path_format("%s: mean_percent", name).text, mean);
    bench_figure(bench, path_format("%s: least_percent", name).text, least);
}

static void report_strategies(Bench *bench, const Yardstick *yardstick, const Strategy *strategies,
                              int count) {
    for (int i = 0; i < count; i++) {
        Trial trial = {.entrant = {.pilot = PILOT_OUTSIDE, .assist = strategies[i].assist},
                       .pilot = strategies[i].pilot};
        report_losses(bench, yardstick, strategies[i].name, trial);
    }
}

BENCHMARK(strategies, "strategies") {
    static const Strategy HONEST[] = {{"follow the line", line_follower},
                                      {"first-timer", first_timer},
                                      {"assist, first-timer", first_timer, true}};
    Yardstick yardstick;
    if (!yardstick_open(&yardstick, bench)) {
        return false;
    }
    report_strategies(bench, &yardstick, HONEST, COUNT_OF(HONEST));
    report_strategies(bench, &yardstick, CRUDE_STRATEGIES, CRUDE_STRATEGY_COUNT);
    report_strategies(bench, &yardstick, BLIND_STRATEGIES, BLIND_STRATEGY_COUNT);
    yardstick_close(&yardstick);
    return true;
}

BENCHMARK(levels, "levels") {
    static const char *const NAMES[] = {"easy", "normal", "hard"};
    Yardstick yardstick;
    if (!yardstick_open(&yardstick, bench)) {
        return false;
    }
    for (int level = 0; level < COUNT_OF(NAMES); level++) {
        Trial trial = {.entrant = {.pilot = PILOT_OPPONENT}, .level = (Difficulty)level};
        report_losses(bench, &yardstick, NAMES[level], trial);
    }
    yardstick_close(&yardstick);
    return true;
}

BENCHMARK(balance, "balance") {
    Yardstick yardstick;
    if (!yardstick_open(&yardstick, bench)) {
        return false;
    }
    const Venue *venue = &yardstick.venue;
    for (int track = 0; track < venue->tracks.count; track++) {
        for (int variant = 1; variant < CRAFT_VARIANTS; variant++) {
            Trial trial = {.entrant = {.pilot = PILOT_AUTOPILOT, .variant = variant}};
            Path name = path_format("%s_%s_percent", venue->tracks.items[track]->description.name,
                                    venue->tuning.craft[variant].name);
            bench_figure(bench, name.text, loss_on(&yardstick, track, trial));
        }
    }
    yardstick_close(&yardstick);
    return true;
}
