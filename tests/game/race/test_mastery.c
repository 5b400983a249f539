// The expert against drivers that leave out one of its skills, and in every speed class.
#include "game/craft_dynamics.h"
#include "game/ground.h"
#include "game/race/circuit.h"
#include "game/race/driver.h"
#include "io/track_file.h"
#include "support/test.h"

static const char *const TRACKS[] = {"aurora", "caldera", "gemini", "kestrel",
                                     "needle", "rime",    "viper",  "wormhole"};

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
    // Between the gain in a bend, 1.5^0.75, and on a straight, where it also gets more boost a second.
    ck_assert_double_gt(standard / extreme, 1.355);
    ck_assert_double_lt(standard / extreme, 1.6);
}

TEST(the_best_lap_of_a_twisty_track_needs_air_brakes) {
    Tuning no_turn = *test_tuning();
    no_turn.craft[0].air_brake_turn = 0;
    ck_assert_double_gt(expert_time("viper", &no_turn, 0, SPEED_STANDARD),
                        1.05 * expert_time("viper", test_tuning(), 0, SPEED_STANDARD));
}

// The expert's own line and brakes, with the boost on whenever the brake is off.
TEST(holding_the_boost_down_is_much_slower_than_choosing) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    setup.laps = 2;
    Circuit circuit = circuit_start("aurora", &setup);
    Driver *driver = &circuit.race->drivers.list[0];
    driver->plan.lane = 0;
    while (circuit.race->engine->phase != PHASE_OVER) {
        circuit.commands[0] = driver_command(driver);
        circuit.commands[0].boost = circuit.commands[0].brake == 0;
        circuit_step(&circuit);
    }
    ck_assert(circuit.race->racers[0].finished && circuit.craft[0].tally.deaths == 0);
    ck_assert_double_gt(circuit.race->racers[0].finish_time,
                        1.06 * expert_time("aurora", test_tuning(), 0, SPEED_STANDARD));
    circuit_free(&circuit);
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
