// A race is a pure function of its commands, whatever the frames do.
#include "game/race/circuit.h"
#include "support/test.h"

enum { TICKS_COMPARED = 5 * TICKS_PER_SECOND };

static Command scripted_command(int tick) {
    return (Command){.thrust = 1, .steer = trig_sin((float)tick / 40) / 2, .fire = tick % 90 < 20};
}

static uint64_t hash_at_frame_rate(double frames_per_second, int threads) {
    MatchSetup setup = match_default_setup(3, 1, 3);
    setup.threads = threads;
    Circuit circuit = circuit_start(NULL, &setup);
    GameEngine *engine = circuit.race->engine;
    TickClock clock = {.tick_seconds = 1.0 / TICKS_PER_SECOND};
    while (engine->tick < TICKS_COMPARED) {
        int due = clock_advance(&clock, 1 / frames_per_second);
        for (; due > 0 && engine->tick < TICKS_COMPARED; due--) {
            circuit.commands[0] = scripted_command(engine->tick);
            circuit_step(&circuit);
        }
    }
    uint64_t hash = engine_state_hash(engine);
    circuit_free(&circuit);
    return hash;
}

TEST(the_same_commands_give_the_same_state_at_20_60_and_240_frames_a_second) {
    uint64_t at_60 = hash_at_frame_rate(60, 1);
    ck_assert(hash_at_frame_rate(20, 1) == at_60);
    ck_assert(hash_at_frame_rate(240, 2) == at_60);
}

TEST(a_one_second_stall_neither_tunnels_nor_spirals) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    Circuit circuit = circuit_start(NULL, &setup);
    Craft *craft = &circuit.craft[0];
    circuit_put(&circuit, 0, circuit_place(&circuit, 50, 0), PI / 2, 0);
    physics_body_set_velocity(circuit.race->engine->world, craft->body,
                              vec3_scale(craft->motion.forward, 95));
    TickClock clock = {.tick_seconds = 1.0 / TICKS_PER_SECOND};
    int due = clock_advance(&clock, 1);
    ASSERT_NEAR(due, LONGEST_FRAME_SECONDS * TICKS_PER_SECOND, 1);
    circuit_run(&circuit, (float)due * TICK_SECONDS);
    ck_assert(craft->tally.wall_hits == 1 && circuit.race->racers[0].place.edge_room > 0);
    ASSERT_NEAR(clock_advance(&clock, 1.0 / 60), 2, 1);
    circuit_free(&circuit);
}

TEST(a_steady_tick_allocates_nothing) {
    MatchSetup setup = circuit_setup(1, PILOT_OPPONENT);
    setup.laps = 3;
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_run(&circuit, 35);
    long before = memory_allocation_count();
    circuit_run(&circuit, 30);
    ck_assert_int_eq(memory_allocation_count(), before);
    circuit_free(&circuit);
}
