// What opponents do about trouble and about each other. The oval's first 200 m are straight.
#include "game/objects.h"
#include "game/race/circuit.h"
#include "game/race/driver.h"
#include "level/track/track.h"
#include "support/test.h"

// Craft 0 is an opponent; the others obey the test.
static Circuit opponent_among(int count) {
    MatchSetup setup = circuit_setup(count, PILOT_OUTSIDE);
    setup.entrants[0].pilot = PILOT_OPPONENT;
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_remove_strips(&circuit);
    return circuit;
}

static TrackPlace on_the_line(const Circuit *circuit, float along) {
    TrackPlace place = circuit_place(circuit, along, 0);
    place.offset = course_offsets(&circuit->race->course, place).ideal;
    return place;
}

typedef struct Watch {
    unsigned states; // A bit for each that craft 0's driver was in.
    int impacts, hits;
} Watch;

// Runs until craft 0 has come this far, which must take less than this long.
static Watch watch_until(Circuit *circuit, float progress, double seconds) {
    Watch watch = {0};
    const Race *race = circuit->race;
    while (race->racers[0].progress < progress) {
        ASSERT_THAT(engine_seconds(race->engine) < seconds, "stuck at %g m",
                    race->racers[0].progress);
        circuit_step(circuit);
        watch.states |= 1U << race->drivers.list[0].machine.state;
        for (int i = 0; i < race->engine->events.count; i++) {
            const GameEvent *event = &race->engine->events.items[i];
            watch.impacts += event->craft == 0 && event->kind == EVENT_IMPACT;
            watch.hits += event->craft == 0 && event->kind == EVENT_HIT;
        }
    }
    ck_assert_int_eq(circuit->craft[0].tally.rescues, 0);
    return watch;
}

TEST(after_a_spin_it_turns_round_and_goes_on) {
    Circuit circuit = opponent_among(1);
    circuit_put(&circuit, 0, circuit_place(&circuit, 20, 0), PI, 20);
    ck_assert(watch_until(&circuit, 150, 9).states & 1U << STATE_RECOVER);
    circuit_free(&circuit);
}

PROPERTY(nose_first_in_a_wall_it_gets_out, 2) {
    Circuit circuit = opponent_among(1);
    float side = SEED == 0 ? -1 : 1;
    circuit_put(&circuit, 0, circuit_place(&circuit, 20, side * 7.15F), -side * PI / 2, 0);
    watch_until(&circuit, 150, 9);
    circuit_free(&circuit);
}

TEST(boxed_in_against_a_wall_it_backs_out) {
    Circuit circuit = opponent_among(3);
    circuit_put(&circuit, 0, circuit_place(&circuit, 20, 7.8F), 0, 0);
    circuit_put(&circuit, 1, circuit_place(&circuit, 23, 7), PI / 2, 0);
    circuit_put(&circuit, 2, circuit_place(&circuit, 20, 5.6F), 0, 0);
    for (int id = 1; id < 3; id++) {
        circuit.craft[id].spec.skirt_friction = 20; // Too much to be shoved aside.
    }
    ck_assert(watch_until(&circuit, 150, 18).states & 1U << STATE_RECOVER);
    circuit_free(&circuit);
}

// The crate starts by the far wall, and is knocked across on to the racing line.
TEST(a_crate_knocked_on_to_the_line_is_driven_round) {
    Circuit circuit = opponent_among(1);
    Race *race = circuit.race;
    TrackPlace target = on_the_line(&circuit, 170);
    TrackPlace aside = circuit_place(&circuit, 170, target.offset - sign_of(target.offset) * 6);
    const GameObject *crate = crate_add(race->engine, track_pose_at(circuit.track, aside));
    ARRAY_PUSH(&race->road_objects.list, (RoadObject){.kind = ROAD_OBSTACLE, .object = crate->id});
    circuit_run(&circuit, 0.5F);
    Transform on_line = pose_above(track_pose_at(circuit.track, target), CRATE_EDGE);
    physics_body_set_pose(race->engine->world, crate->body, on_line);
    ck_assert_int_eq(watch_until(&circuit, 200, 8).impacts, 0);
    ck_assert(nav_ray(race->drivers.navigation, track_pose_at(circuit.track, aside).position,
                      on_line.position, 0)
                  .blocked);
    circuit_free(&circuit);
}

TEST(a_mine_that_was_seen_is_avoided_and_one_that_was_not_is_hit) {
    for (int blind = 0; blind < 2; blind++) {
        Circuit circuit = opponent_among(2);
        GameEngine *engine = circuit.race->engine;
        circuit_put(&circuit, 0, on_the_line(&circuit, 10), 0, 50);
        mine_add(engine, engine_find(engine, circuit.craft[1].object),
                 &engine->tuning.items[ITEM_MINE],
                 track_pose_at(circuit.track, on_the_line(&circuit, 160)));
        circuit.race->drivers.list[0].senses.notices = blind ? BODY_CRAFT : BODY_MINE;
        ck_assert_int_eq(watch_until(&circuit, 200, 6).hits, blind);
        circuit_free(&circuit);
    }
}

TEST(a_missile_from_behind_is_dodged) {
    Circuit circuit = opponent_among(2);
    GameEngine *engine = circuit.race->engine;
    circuit_put(&circuit, 0, on_the_line(&circuit, 80), 0, 30);
    Transform gun = pose_above(track_pose_at(circuit.track, on_the_line(&circuit, 15)), 1);
    Vec3 way = vec3_unit(vec3_sub(circuit.craft[0].motion.pose.position, gun.position));
    projectile_add(engine, engine_find(engine, circuit.craft[1].object),
                   &engine->tuning.items[ITEM_MISSILE], gun.position, vec3_scale(way, 95));
    Watch watch = watch_until(&circuit, 180, 4);
    ck_assert(watch.states & 1U << STATE_EVADE);
    ck_assert_int_eq(watch.hits, 0);
    circuit_free(&circuit);
}

PROPERTY(a_slower_craft_on_the_line_is_passed_without_a_touch, 3) {
    Circuit circuit = opponent_among(2);
    circuit_put(&circuit, 0, on_the_line(&circuit, 5), 0, 55);
    circuit_put(&circuit, 1, on_the_line(&circuit, 90), 0, 12 * (float)SEED);
    Watch watch = watch_until(&circuit, 230, 6);
    ck_assert(watch.impacts == 0 && watch.states & 1U << STATE_OVERTAKE);
    ck_assert_int_eq(circuit.race->standings.places[0], 1);
    circuit_free(&circuit);
}

TEST(two_abreast_leave_each_other_room_through_a_bend) {
    MatchSetup setup = circuit_setup(2, PILOT_OPPONENT);
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_put(&circuit, 0, circuit_place(&circuit, 100, -2), 0, 60);
    circuit_put(&circuit, 1, circuit_place(&circuit, 100, 2), 0, 60);
    ck_assert_int_eq(watch_until(&circuit, 700, 14).impacts, 0);
    circuit_free(&circuit);
}
