#include "game/race/circuit.h"

#include "game/ground.h"
#include "io/track_file.h"
#include "level/track/track.h"
#include "support/test.h"

MatchSetup circuit_setup(int count, Pilot pilot) {
    MatchSetup setup = match_default_setup(1, 0, count);
    setup.laps = 1;
    setup.items = false;
    setup.difficulty = DIFFICULTY_EXPERT;
    for (int id = 0; id < count; id++) {
        setup.entrants[id] = (Entrant){.pilot = pilot, .grid_slot = id};
    }
    return setup;
}

static Track *build_oval(Error *error) {
    TrackDescription oval = track_description_oval();
    Track *track = track_build(&oval, "oval", error);
    track_description_free(&oval);
    return track;
}

Circuit circuit_start(const char *track_name, const MatchSetup *setup) {
    Error error;
    Track *track = track_name ? track_load(track_name, 1, &error) : build_oval(&error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    return circuit_start_on(track, setup);
}

Circuit circuit_start_on(Track *track, const MatchSetup *setup) {
    Error error;
    Circuit circuit = {.track = track};
    GameEngine *engine = race_create(setup, circuit.track, test_tuning(), &error);
    circuit.race = engine != NULL ? engine->mode_state : NULL;
    ASSERT_THAT(circuit.race != NULL, "%s", error.message);
    circuit.craft = circuit.race->engine->craft;
    while (circuit.race->engine->phase == PHASE_COUNTDOWN) {
        circuit_step(&circuit);
    }
    return circuit;
}

void circuit_free(Circuit *circuit) {
    engine_destroy(circuit->race->engine);
    track_free(circuit->track);
}

void circuit_remove_strips(Circuit *circuit) {
    RoadObjects *road = &circuit->race->road_objects;
    for (int i = 0; i < road->list.count; i++) {
        if (road->list.items[i].kind == ROAD_STRIP_TILE) {
            engine_remove(engine_find(circuit->race->engine, road->list.items[i].object));
            road->list.items[i].present = false;
        }
    }
}

void circuit_step(Circuit *circuit) {
    engine_step(circuit->race->engine, circuit->commands);
}

void circuit_run(Circuit *circuit, float seconds) {
    for (long tick = lroundf(seconds * TICKS_PER_SECOND); tick > 0; tick--) {
        circuit_step(circuit);
    }
}

void circuit_finish(Circuit *circuit) {
    while (circuit->race->engine->phase != PHASE_OVER) {
        ASSERT_THAT(engine_seconds(circuit->race->engine) < 400, "the race goes on and on");
        circuit_step(circuit);
    }
}

TrackPlace circuit_place(const Circuit *circuit, float along, float offset) {
    TrackPlace place = track_place_at(circuit->track, TRACK_MAIN_ROUTE, along);
    place.offset = offset;
    return place;
}

void circuit_put(Circuit *circuit, int id, TrackPlace place, float turn, float speed) {
    Race *race = circuit->race;
    Racer *racer = &race->racers[id];
    Transform pose = track_pose_at(circuit->track, place);
    Vec3 velocity = vec3_scale(quat_rotate(pose.rotation, VEC3_FORWARD), speed);
    pose.rotation = quat_mul(pose.rotation, quat_from_axis_angle(VEC3_UP, turn));
    craft_place(race->engine, &circuit->craft[id], pose);
    physics_body_set_velocity(race->engine->world, circuit->craft[id].body, velocity);
    craft_read_motion(race->engine, &circuit->craft[id]);
    racer->place = racer->safe_place = place;
    racer->line_crossings = 0;
    racer_move(racer, circuit->track, place);
    while (racer_next_checkpoint(racer, circuit->track) < racer->progress) {
        racer->checkpoints++;
    }
}
