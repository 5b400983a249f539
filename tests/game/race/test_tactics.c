// What opponents do to gain on each other. The oval's first 200 m are straight.
#include "game/items.h"
#include "game/objects.h"
#include "game/race/circuit.h"
#include "level/track/track.h"
#include "support/test.h"

// Craft 0 is an expert with this personality, which is borrowed; craft 1 obeys the test.
static Circuit duel(const Personality *personality) {
    MatchSetup setup = circuit_setup(2, PILOT_OUTSIDE);
    setup.entrants[0].pilot = PILOT_OPPONENT;
    Circuit circuit = circuit_start(NULL, &setup);
    circuit_remove_strips(&circuit);
    circuit.race->drivers.list[0].personality = personality;
    return circuit;
}

static TrackPlace beside_the_line(const Circuit *circuit, float along, float inward) {
    TrackPlace place = circuit_place(circuit, along, 0);
    float line = course_offsets(&circuit->race->course, place).ideal;
    place.offset = line - sign_of(line) * inward;
    return place;
}

// The most metres by which a driver leaves the racing line toward a craft that follows 4 m to the
// side of it, in a second and a half.
static float move_toward_a_pursuer(float blocking) {
    Circuit circuit = duel(&(Personality){.blocking = blocking});
    TrackPlace ahead = beside_the_line(&circuit, 25, 0);
    circuit_put(&circuit, 0, ahead, 0, 40);
    circuit_put(&circuit, 1, beside_the_line(&circuit, 10, 4), 0, 40);
    circuit.race->drivers.list[0].plan.lane = 0;
    circuit.commands[1].thrust = 1;
    float move = 0;
    while (engine_seconds(circuit.race->engine) < 1.5) {
        circuit_step(&circuit);
        TrackPlace place = circuit.race->racers[0].place;
        float line = course_offsets(&circuit.race->course, place).ideal;
        move = max_float(move, sign_of(ahead.offset) * (line - place.offset));
    }
    circuit_free(&circuit);
    return move;
}

TEST(a_blocker_covers_the_line_of_the_craft_behind) {
    ck_assert_float_gt(move_toward_a_pursuer(1), CRAFT_WIDTH);
    ck_assert_float_lt(move_toward_a_pursuer(0), CRAFT_WIDTH / 2);
}

static bool takes_a_pick_up_off_the_line(float weight) {
    Circuit circuit = duel(&(Personality){.pick_up_weight = weight});
    Race *race = circuit.race;
    TrackPlace place = beside_the_line(&circuit, 150, 5);
    Handle id = pick_up_add(race->engine, track_pose_at(circuit.track, place), ITEM_MINE)->id;
    RoadObject pick_up = {.kind = ROAD_PICK_UP, .object = id, .place = place};
    ARRAY_PUSH(&race->road_objects.list, pick_up);
    circuit_put(&circuit, 0, beside_the_line(&circuit, 10, 0), 0, 40);
    circuit_run(&circuit, 3.5F);
    ck_assert_float_gt(race->racers[0].progress, place.along);
    bool has_it = circuit.craft[0].item.kind == ITEM_MINE;
    circuit_free(&circuit);
    return has_it;
}

TEST(it_leaves_the_line_for_a_pick_up_only_if_it_values_one) {
    ck_assert(takes_a_pick_up_off_the_line(1.6F));
    ck_assert(!takes_a_pick_up_off_the_line(0));
}

static CraftTally tally_behind_a_rival(float seconds_into_the_race) {
    Circuit circuit = duel(&(Personality){.weapon_use = 1});
    circuit_run(&circuit, seconds_into_the_race);
    item_give(circuit.race->engine, &circuit.craft[0], ITEM_GUN);
    circuit_put(&circuit, 0, beside_the_line(&circuit, 10, 0), 0, 40);
    circuit_put(&circuit, 1, beside_the_line(&circuit, 45, 0), 0, 40);
    circuit.commands[1].thrust = 1;
    circuit_run(&circuit, 2);
    CraftTally tally = circuit.craft[0].tally;
    circuit_free(&circuit);
    return tally;
}

TEST(it_shoots_the_craft_ahead_but_not_in_the_first_seconds) {
    ck_assert_int_eq(tally_behind_a_rival(0).shots, 0);
    ck_assert_int_gt(tally_behind_a_rival(9).hits, 0);
}
