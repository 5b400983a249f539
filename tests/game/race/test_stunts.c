#include "game/items.h"
#include "game/objects.h"
#include "game/race/circuit.h"
#include "game/race/pilots.h"
#include "level/track/figures.h"

#define SAMPLE "tests/samples/format-2.track"

static Circuit on_a_loop(int count, Pilot pilot) {
    MatchSetup setup = circuit_setup(count, pilot);
    return circuit_start_on(figure_build(figure_loop(50, 30)), &setup);
}

static float top_of_loop(const Circuit *circuit) {
    return track_locate_anywhere(circuit->track, (Vec3){400, 99, -15}).along;
}

// ---- In a stunt

TEST(a_craft_rests_upside_down_at_its_ride_height) {
    Circuit circuit = on_a_loop(1, PILOT_OUTSIDE);
    circuit_put(&circuit, 0, circuit_place(&circuit, top_of_loop(&circuit), 0), 0, 0);
    circuit_run(&circuit, 3);
    ck_assert_float_lt(circuit.craft[0].motion.up.y, -0.99F);
    ck_assert_float_lt(circuit.craft[0].motion.speed, 0.05F);
    ASSERT_NEAR(circuit.race->racers[0].place.height, circuit.craft[0].spec.ride_height, 0.06);
    circuit_free(&circuit);
}

// The field does no work, and bears the whole load, however fast the craft goes.
PROPERTY(a_coasting_craft_keeps_its_speed_and_height_round_a_loop, 3) {
    Circuit circuit = on_a_loop(1, PILOT_OUTSIDE);
    float speed = 20 + 60 * (float)SEED;
    float top = top_of_loop(&circuit);
    circuit.craft[0].spec.drag = circuit.craft[0].spec.skirt_friction = 0;
    circuit_put(&circuit, 0, circuit_place(&circuit, top - 50, 0), 0, speed);
    while (circuit.race->racers[0].progress < top + 50) {
        circuit_step(&circuit);
        ASSERT_NEAR(circuit.race->racers[0].place.height, circuit.craft[0].spec.ride_height, 0.2);
        ASSERT_NEAR(circuit.craft[0].motion.speed, speed, 0.03F * speed);
    }
    circuit_free(&circuit);
}

TEST(a_shot_follows_a_loop_to_its_target) {
    Circuit circuit = on_a_loop(2, PILOT_OUTSIDE);
    float top = top_of_loop(&circuit);
    circuit_put(&circuit, 0, circuit_place(&circuit, top - 30, 0), 0, 0);
    circuit_put(&circuit, 1, circuit_place(&circuit, top + 30, 0), 0, 0);
    item_give(circuit.race->engine, &circuit.craft[0], ITEM_GUN);
    circuit.commands[0].fire = true;
    circuit_run(&circuit, 1);
    ck_assert_int_gt(circuit.craft[0].tally.hits, 0);
    circuit_free(&circuit);
}

TEST(a_mine_left_on_the_roof_of_a_loop_meets_the_next_craft) {
    Circuit circuit = on_a_loop(2, PILOT_OUTSIDE);
    float top = top_of_loop(&circuit);
    circuit_put(&circuit, 0, circuit_place(&circuit, top, 0), 0, 30);
    circuit_put(&circuit, 1, circuit_place(&circuit, top - 25, 0), 0, 30);
    item_give(circuit.race->engine, &circuit.craft[0], ITEM_MINE);
    circuit.commands[0].fire = true;
    circuit_run(&circuit, 1.5F);
    ck_assert_int_gt(circuit.craft[0].tally.hits, 0);
    circuit_free(&circuit);
}

TEST(a_nudged_crate_stays_on_the_roof_of_a_loop) {
    Circuit circuit = on_a_loop(1, PILOT_OUTSIDE);
    GameEngine *engine = circuit.race->engine;
    Transform pose =
        track_pose_at(circuit.track, circuit_place(&circuit, top_of_loop(&circuit), 0));
    PhysicsBody crate = crate_add(engine, pose)->body;
    physics_body_set_velocity(engine->world, crate, (Vec3){2, -1, 0});
    circuit_run(&circuit, 2);
    ck_assert_float_lt(
        vec3_distance(physics_body_centre_of_mass(engine->world, crate), pose.position), 2);
    circuit_free(&circuit);
}

TEST(a_driver_turns_round_upside_down_and_passes_a_stopped_craft) {
    MatchSetup setup = circuit_setup(2, PILOT_OPPONENT);
    setup.entrants[1].pilot = PILOT_OUTSIDE;
    Circuit circuit = circuit_start_on(figure_build(figure_loop(50, 30)), &setup);
    float top = top_of_loop(&circuit);
    circuit_put(&circuit, 0, circuit_place(&circuit, top - 12, 0), PI, 0);
    circuit_put(&circuit, 1, circuit_place(&circuit, top, 0), PI / 2, 0);
    circuit_run(&circuit, 8);
    ck_assert_float_gt(circuit.race->racers[0].progress, top + 50);
    ck_assert_int_eq(circuit.craft[0].tally.rescues, 0);
    ASSERT_NEAR(circuit.race->racers[1].progress, top, 0.5);
    circuit_free(&circuit);
}

TEST(a_rescue_stands_a_craft_on_the_roof_of_a_loop) {
    Circuit circuit = on_a_loop(1, PILOT_OUTSIDE);
    circuit_put(&circuit, 0, circuit_place(&circuit, top_of_loop(&circuit), 6), 2, 0);
    circuit.commands[0].rescue = true;
    circuit_run(&circuit, 1);
    ck_assert(circuit.craft[0].tally.rescues == 1 && circuit.craft[0].ground.contact == 1);
    ck_assert_float_lt(circuit.craft[0].motion.up.y, -0.95F);
    circuit_free(&circuit);
}

static Command only_thrust(Cockpit *cockpit) {
    (void)cockpit;
    return (Command){.thrust = 1};
}

PROPERTY(the_assist_alone_gets_round_every_stunt, SPEED_CLASSES) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    setup.entrants[0].assist = true;
    setup.speed_class = (SpeedClass)SEED;
    Circuit circuit = circuit_start(SAMPLE, &setup);
    ck_assert_double_lt(pilot_race(circuit.race, only_thrust, 200), 200);
    ck_assert_int_eq(circuit.craft[0].tally.rescues, 0);
    circuit_free(&circuit);
}

PROPERTY(an_accepted_track_of_stunts_is_finished_by_all, 6) {
    Track *track = figure_build(figure_stunts(SEED));
    for (uint64_t seed = 100 * (SEED + 1); !track_check_raceable(track, "", &(Error){0}); seed++) {
        track_free(track);
        track = figure_build(figure_stunts(seed));
    }
    MatchSetup setup = match_default_setup(SEED, 0, 8);
    setup.laps = 1;
    setup.difficulty = (Difficulty)(SEED % 4);
    setup.speed_class = (SpeedClass)(SEED % SPEED_CLASSES);
    Circuit circuit = circuit_start_on(track, &setup);
    circuit_finish(&circuit);
    for (int id = 0; id < setup.entrant_count; id++) {
        ck_assert(circuit.race->racers[id].finished);
    }
    circuit_free(&circuit);
}

// ---- Falls and checkpoints

// Drives off an open edge, and returns the seconds until the craft is on the road again.
static float fall_off(Circuit *circuit, float along) {
    int rescues = circuit->craft[0].tally.rescues;
    circuit_put(circuit, 0, circuit_place(circuit, along, 5), 0, 0);
    physics_body_set_velocity(circuit->race->engine->world, circuit->craft[0].body,
                              vec3_scale(circuit->craft[0].motion.right, 30));
    int ticks = 0;
    for (; circuit->craft[0].tally.rescues == rescues || circuit->craft[0].absent; ticks++) {
        ck_assert_int_lt(ticks, 20 * TICKS_PER_SECOND);
        circuit_step(circuit);
    }
    return (float)ticks * TICK_SECONDS;
}

TEST(a_second_fall_at_one_place_puts_a_craft_beyond_it_at_a_cost) {
    TrackDescription description = figure_circle(TRACK_DRAWN, 300, 16, 8);
    for (int i = 0; i < 8; i++) {
        description.routes[0].items[i].walls = WALLS_NONE;
    }
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    Circuit circuit = circuit_start_on(figure_build(description), &setup);
    const Racer *racer = &circuit.race->racers[0];
    float along = circuit.track->checkpoints.items[1].lap_distance - 10;
    ck_assert_float_lt(fall_off(&circuit, along), 1);
    ck_assert_float_lt(racer->progress, along);
    ck_assert_float_gt(fall_off(&circuit, along), 4);
    ASSERT_NEAR(racer->progress, along + 30, 5);
    ck_assert_int_eq(racer->checkpoints, 2);
    circuit_free(&circuit);
}

TEST(a_craft_high_above_the_road_misses_no_checkpoint) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    Circuit circuit = circuit_start(NULL, &setup);
    TrackPlace place =
        circuit_place(&circuit, circuit.track->checkpoints.items[1].lap_distance - 10, 0);
    place.height = 90;
    circuit_put(&circuit, 0, place, 0, 40);
    circuit_run(&circuit, 0.5F);
    ck_assert_int_eq(circuit.race->racers[0].checkpoints, 2);
    circuit_free(&circuit);
}

TEST(a_rescue_says_when_it_is_for_a_missed_checkpoint) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_put(&circuit, 0,
                circuit_place(&circuit, circuit.track->checkpoints.items[1].lap_distance + 70, 0),
                0, 0);
    circuit.race->racers[0].checkpoints--;
    circuit_step(&circuit);
    const GameEvent *event = &ARRAY_LAST(&circuit.race->engine->events);
    ck_assert(event->kind == EVENT_RESCUED && event->value == 1);
    circuit_free(&circuit);
}
