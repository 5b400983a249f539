// The expert in every speed class, against a first-timer and against every cheap way to race.
#include "game/craft_dynamics.h"
#include "game/ground.h"
#include "game/race/circuit.h"
#include "game/race/pilots.h"
#include "io/track_file.h"
#include "support/test.h"

static const char *const TRACKS[] = {"aurora",  "caldera", "gemini",   "gridlock",
                                     "kestrel", "luge",    "needle",   "oxbow",
                                     "rime",    "viper",   "wormhole", "zenith"};

// s for two laps alone.
static double expert_time(const char *track, const Tuning *tuning, int variant, SpeedClass class) {
    Error error;
    MatchSetup setup = circuit_setup(1, PILOT_AUTOPILOT);
    setup.laps = 2;
    setup.speed_class = class;
    setup.entrants[0].variant = variant;
    Circuit circuit = {.track = track_load(track, 1, &error)};
    GameEngine *engine = race_create(&setup, circuit.track, tuning, &error);
    circuit.race = engine->mode_state;
    circuit_finish(&circuit);
    ck_assert_int_eq(engine->craft[0].tally.rescues + engine->craft[0].tally.deaths, 0);
    double time = circuit.race->racers[0].finish_time;
    circuit_free(&circuit);
    return time;
}

PROPERTY(the_top_class_laps_every_track_two_fifths_faster, COUNT_OF(TRACKS)) {
    const char *track = TRACKS[SEED];
    double standard = expert_time(track, test_tuning(), (int)SEED, SPEED_STANDARD);
    double extreme = expert_time(track, test_tuning(), (int)SEED, SPEED_EXTREME);
    // Between the gain in a bend, 1.5^0.75, and on a straight, where it also gets more boost a
    // second.
    ck_assert_double_gt(standard / extreme, 1.355);
    ck_assert_double_lt(standard / extreme, 1.6);
}

TEST(the_best_lap_of_a_twisty_track_needs_air_brakes) {
    Tuning no_turn = *test_tuning();
    no_turn.craft[0].air_brake_turn = 0;
    ck_assert_double_gt(expert_time("viper", &no_turn, 0, SPEED_STANDARD),
                        1.05 * expert_time("viper", test_tuning(), 0, SPEED_STANDARD));
}

TEST(an_expert_launches_perfectly_and_is_paid_for_its_drifts) {
    MatchSetup setup = circuit_setup(1, PILOT_AUTOPILOT);
    Circuit circuit = circuit_start("viper", &setup);
    const GameEngine *engine = circuit.race->engine;
    float earned[MAX_EVENT_KINDS] = {0};
    while (engine->phase != PHASE_OVER) {
        circuit_step(&circuit);
        for (int i = 0; i < engine->events.count; i++) {
            earned[engine->events.items[i].kind] += engine->events.items[i].value;
        }
    }
    ASSERT_NEAR(earned[EVENT_LAUNCH], 1, 0);
    ck_assert_float_gt(earned[EVENT_DRIFT_EXIT], 3);
    ASSERT_NEAR(earned[EVENT_WALL_CRASH], 0, 0);
    circuit_free(&circuit);
}

TEST(an_expert_takes_a_short_cut_only_when_it_pays) {
    for (int pays = 0; pays < 2; pays++) {
        MatchSetup setup = circuit_setup(1, PILOT_AUTOPILOT);
        Circuit circuit = circuit_start("tests/tracks/fork.track", &setup);
        float *time_saved = &circuit.race->course.profiles[0][LINE_IDEAL].time_saved[1];
        ck_assert_float_gt(*time_saved, 1);
        *time_saved = pays ? *time_saved : 0;
        int ticks_on_it = 0;
        while (circuit.race->engine->phase != PHASE_OVER) {
            circuit_step(&circuit);
            ticks_on_it += circuit.race->racers[0].place.route != TRACK_MAIN_ROUTE;
        }
        ck_assert_int_eq(ticks_on_it > 2 * TICKS_PER_SECOND, pays);
        circuit_free(&circuit);
    }
}

// ---- Simulated people

static Circuit start_alone(const char *track, int laps, bool assist) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    setup.laps = laps;
    setup.entrants[0].assist = assist;
    return circuit_start(track, &setup);
}

// s for two laps alone, or infinity past the limit.
static double strategy_time(const char *track, Strategy strategy, double max_seconds) {
    Circuit circuit = start_alone(track, 2, strategy.assist);
    double time = pilot_race(circuit.race, strategy.pilot, max_seconds);
    circuit_free(&circuit);
    return time;
}

TEST(holding_the_boost_down_is_much_slower_than_choosing) {
    double choosing = strategy_time("aurora", (Strategy){.pilot = line_follower}, 200);
    double holding = strategy_time("aurora", (Strategy){.pilot = boost_holder}, 200);
    ck_assert(isfinite(holding));
    ck_assert_double_gt(holding, 1.06 * choosing);
}

// Each is tried on the most open track, where it does best, and on the twistiest.
PROPERTY(no_crude_strategy_keeps_up_with_the_expert, 2 * CRUDE_STRATEGY_COUNT) {
    const char *track = SEED % 2 == 0 ? "kestrel" : "viper";
    Strategy strategy = CRUDE_STRATEGIES[SEED / 2];
    double expert = expert_time(track, test_tuning(), 0, SPEED_STANDARD);
    ASSERT_THAT(strategy_time(track, strategy, 1.01 * expert) == INFINITY,
                "\"%s\" keeps up with the expert on %s", strategy.name, track);
}

// The easy level is about two fifths slower than the expert, when it has eased off as far as it
// can.
PROPERTY(a_pilot_who_never_looks_at_the_road_loses_even_on_easy, BLIND_STRATEGY_COUNT) {
    Strategy strategy = BLIND_STRATEGIES[SEED];
    double expert = expert_time("kestrel", test_tuning(), 0, SPEED_STANDARD);
    ASSERT_THAT(strategy_time("kestrel", strategy, 1.45 * expert) == INFINITY,
                "\"%s\" could win on easy", strategy.name);
}

PROPERTY(a_first_timer_finishes_every_track_and_the_assist_spares_it_the_walls, COUNT_OF(TRACKS)) {
    for (int assist = 0; assist < 2; assist++) {
        Circuit circuit = start_alone(TRACKS[SEED], 1, assist);
        ck_assert(isfinite(pilot_race(circuit.race, first_timer, 120)));
        const CraftTally *tally = &circuit.craft[0].tally;
        ck_assert_int_eq(tally->rescues + tally->deaths, 0);
        ck_assert_int_eq(tally->wall_hits == 0, assist);
        circuit_free(&circuit);
    }
}

PROPERTY(the_assist_keeps_full_lock_off_the_walls_in_every_class, 2 * SPEED_CLASSES) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    setup.speed_class = (SpeedClass)(SEED / 2);
    setup.entrants[0].assist = true;
    Circuit circuit = circuit_start(SEED % 2 == 0 ? "kestrel" : "viper", &setup);
    ck_assert(isfinite(pilot_race(circuit.race, steer_by_the_bend, 200)));
    ck_assert_int_eq(circuit.craft[0].tally.wall_hits, 0);
    circuit_free(&circuit);
}

// On a track with a fork, one key leads to each of its roads.
PROPERTY(the_assist_brings_a_craft_home_with_a_steering_key_held, COUNT_OF(TRACKS)) {
    for (int right = 0; right < 2; right++) {
        Circuit circuit = start_alone(TRACKS[SEED], 1, true);
        ck_assert(isfinite(pilot_race(circuit.race, right ? hold_right : hold_left, 200)));
        ck_assert_int_eq(circuit.craft[0].tally.rescues + circuit.craft[0].tally.deaths, 0);
        circuit_free(&circuit);
    }
}

TEST(a_first_timer_with_the_assist_wins_on_easy_from_the_back_of_the_grid) {
    MatchSetup setup = match_default_setup(1, 1, DEFAULT_OPPONENTS);
    setup.difficulty = DIFFICULTY_EASY;
    setup.entrants[0].assist = true;
    Circuit circuit = circuit_start("aurora", &setup);
    ck_assert(isfinite(pilot_race(circuit.race, first_timer, 200)));
    ck_assert_int_eq(circuit.race->standings.places[0], 1);
    circuit_free(&circuit);
}
