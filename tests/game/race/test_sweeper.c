// The moving hazard: its swing, what it does to a craft, and how drivers miss it.
#include "game/race/circuit.h"
#include "game/race/sweeper.h"
#include "level/track/figures.h"
#include "support/test.h"

#define AMPLITUDE 7.0F // m

// The oval, with one sweeper a fraction `t` of the way from its first point to its second.
static Circuit start_with_sweeper(Pilot pilot, float t) {
    TrackDescription oval = track_description_oval();
    ARRAY_PUSH(&oval.features,
               (FeatureDescription){FEATURE_SWEEPER, {.t = t, .offset = AMPLITUDE}});
    MatchSetup setup = circuit_setup(1, pilot);
    setup.laps = 3;
    return circuit_start_on(figure_build(oval), &setup);
}

static const RoadObject *sweeper_of(const Circuit *circuit) {
    const RoadObjects *road = &circuit->race->road_objects;
    int index = 0;
    while (road->list.items[index].kind != ROAD_SWEEPER) {
        index++;
    }
    return &road->list.items[index];
}

// The textbook's swing, and the body's.
static float expected_offset(double time) {
    return AMPLITUDE * (float)cos((double)(SWEEPER_SPEED / AMPLITUDE) * time);
}

static float offset_now(const Circuit *circuit) {
    GameEngine *engine = circuit->race->engine;
    const RoadObject *entry = sweeper_of(circuit);
    Transform pose = physics_body_pose(engine->world, engine_find(engine, entry->object)->body);
    return track_locate(circuit->track, pose.position, entry->place).offset;
}

static int count_hits(Circuit *circuit, float seconds) {
    const GameEngine *engine = circuit->race->engine;
    int hits = 0;
    for (int tick = 0; (float)tick * TICK_SECONDS < seconds && engine->phase != PHASE_OVER;
         tick++) {
        circuit_step(circuit);
        for (int i = 0; i < engine->events.count; i++) {
            hits += engine->events.items[i].kind == EVENT_HIT;
        }
    }
    return hits;
}

TEST(a_sweeper_swings_in_simple_harmonic_motion) {
    Circuit circuit = start_with_sweeper(PILOT_OUTSIDE, 0.9F);
    for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
        circuit_step(&circuit);
        ASSERT_NEAR(offset_now(&circuit), expected_offset(engine_seconds(circuit.race->engine)),
                    0.1);
    }
    circuit_free(&circuit);
}

// m/s left to a craft that coasts over the rail, this far to the left of the column.
static float speed_after_passing(float aside, float speed, int expected_hits) {
    Circuit circuit = start_with_sweeper(PILOT_OUTSIDE, 0.5F);
    float along = sweeper_of(&circuit)->place.along - 6;
    circuit_put(&circuit, 0, circuit_place(&circuit, along, offset_now(&circuit) - aside), 0,
                speed);
    ck_assert_int_eq(count_hits(&circuit, 14 / speed), expected_hits);
    float left = circuit.craft[0].motion.speed;
    circuit_free(&circuit);
    return left;
}

PROPERTY(a_sweeper_slows_a_craft_once_at_any_speed_and_spares_one_beside_it, 4) {
    float speed = 30 * (float)(SEED + 1);
    ASSERT_NEAR(speed_after_passing(0, speed, 1) / speed_after_passing(6, speed, 0),
                1 - SWEEPER_SLOWING, 0.02);
}

// A pilot who ignored it would be hit on about one pass in three.
PROPERTY(an_expert_times_its_way_past_a_sweeper, 6) {
    Circuit circuit = start_with_sweeper(PILOT_AUTOPILOT, 0.4F + 0.1F * (float)SEED);
    ck_assert_int_eq(count_hits(&circuit, 200), 0);
    ck_assert(circuit.race->engine->phase == PHASE_OVER);
    circuit_free(&circuit);
}
