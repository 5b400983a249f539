// Recharge strips and bumpers, as a race has them.
#include "game/objects.h"
#include "game/race/circuit.h"
#include "level/track/track_features.h"
#include "support/test.h"

// The place of the first road object that is of this kind.
static TrackPlace first_of(const Circuit *circuit, ObjectKind kind) {
    const RoadObjects *road = &circuit->race->road_objects;
    for (int i = 0; i < road->list.count; i++) {
        if (engine_find(circuit->race->engine, road->list.items[i].object)->kind == kind) {
            return road->list.items[i].place;
        }
    }
    ck_abort_msg("the track has no such object");
    return (TrackPlace){0};
}

// The energy gained in being carried along the first strip, this far to the inside of it.
static float energy_from_strip(float speed, float aside) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    Circuit circuit = circuit_start("aurora", &setup);
    TrackPlace tile = first_of(&circuit, OBJECT_RECHARGE_STRIP);
    circuit.craft[0].boost_energy = 0;
    circuit.craft[0].spec.recharge_time = INFINITY;
    for (int tick = 0; (float)tick * TICK_SECONDS * speed < 2 * STRIP_LENGTH; tick++) {
        float along = tile.along - STRIP_LENGTH / 2 + (float)tick * TICK_SECONDS * speed;
        float offset = tile.offset - sign_of(tile.offset) * aside;
        circuit_put(&circuit, 0, circuit_place(&circuit, along, offset), 0, speed);
        circuit_step(&circuit);
    }
    float energy = circuit.craft[0].boost_energy;
    circuit_free(&circuit);
    return energy;
}

TEST(a_strip_gives_the_same_at_any_speed_and_nothing_to_a_craft_beside_it) {
    ASSERT_NEAR(energy_from_strip(20, 0), STRIP_ENERGY, 0.03);
    ASSERT_NEAR(energy_from_strip(70, 0), STRIP_ENERGY, 0.03);
    ASSERT_NEAR(energy_from_strip(70, 3), 0, 0);
}

static bool expert_takes_the_strip(bool has_room) {
    MatchSetup setup = circuit_setup(1, PILOT_OPPONENT);
    Circuit circuit = circuit_start("aurora", &setup);
    float end = first_of(&circuit, OBJECT_RECHARGE_STRIP).along + STRIP_LENGTH;
    bool took_it = false;
    while (circuit.race->racers[0].progress < end) {
        circuit.craft[0].boost_energy = has_room ? 0 : 1;
        circuit_step(&circuit);
        took_it |= circuit.craft[0].recharging;
    }
    circuit_free(&circuit);
    return took_it;
}

TEST(an_expert_goes_over_to_a_strip_only_when_it_has_room_for_the_energy) {
    ck_assert(expert_takes_the_strip(true));
    ck_assert(!expert_takes_the_strip(false));
}

PROPERTY(a_craft_that_only_holds_thrust_gets_past_a_bumper, 8) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    setup.items = true;
    setup.seed = SEED;
    Circuit circuit = circuit_start("aurora", &setup);
    Random random = random_seeded(SEED);
    TrackPlace bumper = first_of(&circuit, OBJECT_BUMPER);
    float offset = bumper.offset - sign_of(bumper.offset) * random_between(&random, 0.2F, 1);
    circuit_put(&circuit, 0, circuit_place(&circuit, bumper.along - 5, offset), 0,
                random_between(&random, 0, 60));
    circuit.commands[0].thrust = 1;
    int bumps = 0;
    while (circuit.race->racers[0].progress < bumper.along + CRAFT_LENGTH) {
        ASSERT_THAT(engine_seconds(circuit.race->engine) < 3, "it is still at the bumper");
        circuit_step(&circuit);
        for (int i = 0; i < circuit.race->engine->events.count; i++) {
            bumps += circuit.race->engine->events.items[i].kind == EVENT_BUMPED;
        }
    }
    ck_assert_int_ge(bumps, 1);
    circuit_free(&circuit);
}

// A pilot who never steers arrives so: creeping along the wall, with the nose well into it.
PROPERTY(a_bumper_turns_a_craft_off_the_wall_and_sends_it_on, 4) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    setup.items = true;
    Circuit circuit = circuit_start(NULL, &setup);
    TrackPlace bumper = first_of(&circuit, OBJECT_BUMPER);
    TrackPlace start = circuit_place(&circuit, bumper.along - 6, 0);
    TrackSection section = track_section_at(circuit.track, start);
    float side = sign_of(bumper.offset);
    start.offset = side * ((side > 0 ? section.right_width : section.left_width) - 2.2F);
    circuit_put(&circuit, 0, start, -side * (0.6F + 0.2F * (float)SEED), 4);
    circuit.commands[0].thrust = 1;
    while (circuit.race->racers[0].progress < bumper.along + CRAFT_LENGTH) {
        ASSERT_THAT(engine_seconds(circuit.race->engine) < 6, "it is still at the bumper");
        circuit_step(&circuit);
    }
    circuit_free(&circuit);
}
