// Laps are earned only by driving them.
#include "game/ground.h"
#include "game/race/circuit.h"
#include "game/race/driver.h"
#include "level/track/track.h"
#include "support/test.h"

static Circuit one_player(const char *track_name) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    return circuit_start(track_name, &setup);
}

TEST(nobody_moves_before_the_start_signal) {
    MatchSetup setup = circuit_setup(2, PILOT_OPPONENT);
    Circuit circuit = circuit_start(NULL, &setup);
    ASSERT_NEAR(engine_seconds(circuit.race->engine), 0, 0);
    ASSERT_NEAR(circuit.craft[0].revs, (MIN_LAUNCH_REVS + MAX_LAUNCH_REVS) / 2, 0.1);
    ASSERT_NEAR(vec2_distance(vec3_to_plan(circuit.craft[0].motion.pose.position),
                              vec3_to_plan(circuit.track->grid[0].position)),
                0, 0.01);
    circuit_free(&circuit);
}

TEST(the_countdown_calls_3_2_1_and_go_once_each_and_a_second_apart) {
    Circuit circuit = one_player(NULL);
    GameEngine *engine =
        race_create(&circuit.race->engine->setup, circuit.track, test_tuning(), &(Error){0});
    GameFrame frame = {0};
    int due = 3;
    for (; engine->tick < 2 * TICKS_PER_SECOND; engine_step(engine, NULL)) {
        engine_capture(engine, &frame);
        for (int i = 0; i < frame.events.count; i++) {
            ck_assert(frame.events.items[i].kind == EVENT_COUNTDOWN);
            ASSERT_NEAR(frame.events.items[i].value, due, 0);
            ASSERT_NEAR(frame.time, -due, 1.5 * TICK_SECONDS);
            due--;
        }
    }
    ck_assert_int_eq(due, -1);
    frame_free(&frame);
    engine_destroy(engine);
    circuit_free(&circuit);
}

TEST(a_race_keeps_its_own_copy_of_the_setup) {
    MatchSetup setup = circuit_setup(1, PILOT_OUTSIDE);
    Circuit circuit = circuit_start(NULL, &setup);
    setup.entrants[0].pilot = PILOT_AUTOPILOT;
    circuit_run(&circuit, 0.5F);
    ASSERT_NEAR(circuit.craft[0].obeyed.thrust, 0, 0);
    circuit_free(&circuit);
}

TEST(a_full_grid_finishes_with_every_place_taken_once) {
    MatchSetup setup = circuit_setup(MAX_CRAFT, PILOT_OPPONENT);
    Circuit circuit = circuit_start("tests/e2e/ring.track", &setup);
    circuit_finish(&circuit);
    const Race *race = circuit.race;
    for (int rank = 0; rank < MAX_CRAFT; rank++) {
        int id = race->standings.order[rank];
        ck_assert(race->racers[id].finished && race->standings.places[id] == rank + 1);
    }
    circuit_free(&circuit);
}

TEST(crossing_the_line_back_and_forth_earns_no_lap) {
    Circuit circuit = one_player(NULL);
    const Racer *racer = &circuit.race->racers[0];
    for (int pass = 0; pass < 6; pass++) {
        bool forward = pass % 2 == 0;
        circuit.commands[0] = (Command){.thrust = forward, .brake = !forward};
        while (forward ? racer->progress < 5 : racer->progress > -5) {
            circuit_step(&circuit);
        }
    }
    ck_assert(racer->sectors == 0 && !racer->finished);
    circuit_free(&circuit);
}

TEST(circling_over_the_line_earns_no_lap) {
    Circuit circuit = one_player(NULL);
    const Racer *racer = &circuit.race->racers[0];
    circuit_put(&circuit, 0, circuit_place(&circuit, 1, 3), 0, 0);
    int crossings = 0;
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        float progress = racer->progress;
        circuit.commands[0].steer = -1;
        controller_hold_speed(&circuit.craft[0], 6, &circuit.commands[0]);
        circuit_step(&circuit);
        crossings += progress < 0 && racer->progress >= 0;
    }
    ck_assert_int_ge(crossings, 3);
    ck_assert_int_eq(racer->sectors, 0);
    circuit_free(&circuit);
}

TEST(a_lap_driven_backward_is_warned_of_and_counts_against_the_driver) {
    Circuit circuit = one_player(NULL);
    const Racer *racer = &circuit.race->racers[0];
    while (racer->progress > -circuit.track->length - 50) {
        Vec3 aim = track_pose_at(circuit.track, circuit_place(&circuit, racer->place.along - 25, 0))
                       .position;
        Vec3 way = vec3_unit(vec3_sub(aim, circuit.craft[0].motion.pose.position));
        circuit.commands[0] = controller_follow_heading(&circuit.craft[0], way, 30, 0);
        circuit_step(&circuit);
    }
    ck_assert(racer_standing(racer, 0, 1).wrong_way);
    ck_assert(racer->sectors == 0 && circuit.craft[0].tally.rescues == 0);
    circuit_free(&circuit);
}

TEST(a_rescue_never_gains_ground_even_at_the_line) {
    Circuit circuit = one_player(NULL);
    const Racer *racer = &circuit.race->racers[0];
    circuit_put(&circuit, 0, circuit_place(&circuit, circuit.track->length - 3, 0), 0, 0);
    circuit.commands[0].rescue = true;
    float progress = racer->progress;
    circuit_run(&circuit, 7);
    ck_assert_int_eq(circuit.craft[0].tally.rescues, 3);
    ck_assert(racer->progress < progress && !racer->finished);
    circuit_free(&circuit);
}

TEST(a_rescue_keeps_out_of_the_way_of_traffic) {
    MatchSetup setup = circuit_setup(2, PILOT_OUTSIDE);
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_put(&circuit, 0, circuit_place(&circuit, 110, 0), PI, 0);
    circuit_put(&circuit, 1, circuit_place(&circuit, 20, 0), 0, 60);
    circuit.commands[0].rescue = true;
    circuit_step(&circuit);
    circuit.commands[0].rescue = false;
    circuit_run(&circuit, 2);
    ck_assert(circuit.craft[0].tally.rescues == 1 && !circuit.craft[0].absent);
    ck_assert_float_lt(circuit.craft[0].motion.speed, 0.01F);
    ck_assert_float_gt(circuit.race->racers[1].progress, circuit.race->racers[0].progress);
    circuit_free(&circuit);
}

// The section of the bridge that is nearest to the road below, and that road's place.
static TrackPlace find_crossing(const Circuit *circuit, TrackPlace *below) {
    const TrackRoute *route = &circuit->track->routes[TRACK_MAIN_ROUTE];
    TrackPlace above = {0};
    float nearest = INFINITY;
    for (int i = 0; i < route->sections.count; i++) {
        for (int j = 0; j < route->sections.count; j++) {
            const TrackSection *high = &route->sections.items[i];
            const TrackSection *low = &route->sections.items[j];
            float apart = vec2_distance(vec3_to_plan(high->centre), vec3_to_plan(low->centre));
            if (high->centre.y > low->centre.y + 5 && apart < nearest) {
                nearest = apart;
                above = circuit_place(circuit, high->along, 0);
                *below = circuit_place(circuit, low->along, 0);
            }
        }
    }
    ck_assert_float_lt(nearest, 3);
    return above;
}

TEST(a_craft_that_drops_from_a_bridge_is_put_back_on_it) {
    Circuit circuit = one_player("tests/tracks/figure-of-eight.track");
    TrackPlace below = {0};
    TrackPlace above = find_crossing(&circuit, &below);
    circuit_put(&circuit, 0, above, 0, 0);
    craft_place(circuit.race->engine, &circuit.craft[0], track_pose_at(circuit.track, below));
    circuit_run(&circuit, 1);
    ck_assert_int_eq(circuit.craft[0].tally.rescues, 1);
    ASSERT_NEAR(circuit.race->racers[0].progress, above.lap_distance - 10, 10);
    circuit_free(&circuit);
}

TEST(a_lap_that_missed_a_checkpoint_does_not_count) {
    Circuit circuit = one_player(NULL);
    Racer *racer = &circuit.race->racers[0];
    circuit_put(&circuit, 0, circuit_place(&circuit, circuit.track->length - 10, 0), 0, 40);
    racer->checkpoints--;
    float missed = racer_next_checkpoint(racer, circuit.track);
    circuit_run(&circuit, 1);
    ck_assert(!racer->finished && racer->progress < missed);
    circuit_free(&circuit);
}

// With no drag or friction the craft keeps its speed, and so takes s / v.
PROPERTY(the_finish_is_timed_finer_than_a_tick, 3) {
    Circuit circuit = one_player(NULL);
    float distance = 10 + 0.13F * (float)SEED;
    circuit.craft[0].spec.drag = circuit.craft[0].spec.skirt_friction = 0;
    circuit_put(&circuit, 0, circuit_place(&circuit, circuit.track->length - distance, 0), 0, 50);
    circuit_finish(&circuit);
    ASSERT_NEAR(race_finish_time(circuit.race->engine, 0), distance / 50, 1e-4);
    circuit_free(&circuit);
}

TEST(places_follow_the_finish_times_and_laps_add_up_to_them) {
    MatchSetup setup = match_default_setup(5, 0, 4);
    setup.laps = 2;
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_finish(&circuit);
    double time_ahead = 0;
    for (int place = 0; place < setup.entrant_count; place++) {
        const Racer *racer = &circuit.race->racers[circuit.race->standings.order[place]];
        ck_assert(racer->finished && racer->finish_time > time_ahead);
        ASSERT_NEAR(racer->lap_times[0] + racer->lap_times[1], racer->finish_time, 1e-9);
        time_ahead = racer->finish_time;
    }
    circuit_free(&circuit);
}

TEST(a_retired_craft_comes_last_and_holds_nobody_up) {
    MatchSetup setup = circuit_setup(2, PILOT_OPPONENT);
    setup.entrants[0].pilot = PILOT_OUTSIDE;
    Circuit circuit = circuit_start(NULL, &setup);
    circuit.commands[0].retire = true;
    circuit_finish(&circuit);
    ck_assert(circuit.craft[0].absent && circuit.race->standings.places[0] == 2);
    ck_assert(circuit.race->racers[1].finished);
    circuit_free(&circuit);
}

TEST(a_craft_that_never_steers_is_not_half_way_round_when_an_expert_finishes) {
    MatchSetup setup = circuit_setup(2, PILOT_AUTOPILOT);
    setup.entrants[1].pilot = PILOT_OUTSIDE;
    Circuit circuit = circuit_start(NULL, &setup);
    circuit.commands[1].thrust = 1;
    while (!circuit.race->racers[0].finished) {
        ck_assert(circuit.race->engine->phase != PHASE_OVER);
        circuit_step(&circuit);
    }
    ck_assert_float_lt(circuit.race->racers[1].progress, circuit.track->length / 2);
    circuit_free(&circuit);
}

PROPERTY(a_craft_thrown_over_the_wall_comes_down_on_the_road, 2) {
    Circuit circuit = one_player(NULL);
    Craft *craft = &circuit.craft[0];
    circuit_put(&circuit, 0, circuit_place(&circuit, 20, 0), 0, 0);
    Vec3 thrown = quat_rotate(craft->motion.pose.rotation, (Vec3){SEED == 0 ? -18 : 18, 30, -20});
    physics_body_set_velocity(circuit.race->engine->world, craft->body, thrown);
    circuit_run(&circuit, 4);
    ck_assert_int_eq(craft->tally.rescues, 0);
    ck_assert(craft->ground.contact == 1 && circuit.race->racers[0].place.edge_room > 0);
    circuit_free(&circuit);
}
