// When a craft is rescued, and where it is put.
#include "game/race/race_rules.h"

// ---- Where

#define STEP_BACK 6.0F    // m between the places that are tried
#define CLEAR_RADIUS 3.0F // m that must be empty about a place
#define WARNING_TIME 2.0F // s in which no craft may be due there

enum { ROWS_TRIED = 8 };

// m of progress at the racer's last valid position.
static float safe_progress(const Racer *racer, const Track *track) {
    return racer->progress +
           track_distance_between(track, racer->place.lap_distance, racer->safe_place.lap_distance);
}

// The nearest place with a run-up to any gap, going one way for a quarter of a lap at most.
static TrackPlace with_run_up(const Track *track, TrackPlace place, float direction) {
    for (int i = 0;
         (float)i * STEP_BACK < track->length / 4 && !track_is_unbroken(track, place, TRACK_RUN_UP);
         i++) {
        place = track_place_at(track, place.route, place.along + direction * STEP_BACK);
    }
    return place;
}

// The furthest place to which the racer has a right.
static TrackPlace furthest_place(const Racer *racer, const Track *track) {
    TrackPlace safe = racer->safe_place;
    float overshoot =
        max_float(safe_progress(racer, track) - racer_next_checkpoint(racer, track), 0);
    return with_run_up(track, track_place_at(track, safe.route, safe.along - overshoot - STEP_BACK),
                       -1);
}

// Whether the craft, going straight on, would pass through the point within the warning time.
// It is nearest at t = offset . v / |v|^2.
static bool is_due_at(const Craft *craft, Vec3 point) {
    const CraftMotion *motion = &craft->motion;
    Vec3 offset = vec3_sub(point, motion->pose.position);
    float time_to_pass = vec3_dot(offset, motion->velocity) / max_float(square(motion->speed), 1);
    float time = clamp_float(time_to_pass, 0, WARNING_TIME);
    Vec3 miss = vec3_add_scaled(offset, motion->velocity, -time);
    return !craft->absent && vec3_length(miss) < 2 * CLEAR_RADIUS;
}

static bool is_clear(const GameEngine *engine, Vec3 point) {
    for (int i = 0; i < engine->craft_count; i++) {
        if (is_due_at(&engine->craft[i], point)) {
            return false;
        }
    }
    PhysicsBody found;
    PhysicsFilter props = {.mask = LAYER_PROP};
    return physics_overlap_sphere(engine->world, point, CLEAR_RADIUS, props, &found, 1) == 0;
}

// Tries the middle and both sides of the road, row after row, going back (-1) or on (1).
static bool find_clear_place(const GameEngine *engine, const Track *track, TrackPlace first,
                             float direction, TrackPlace *place) {
    static const float ACROSS[] = {0.5F, 0, 1};
    for (int row = 0; row < ROWS_TRIED; row++) {
        *place =
            track_place_at(track, first.route, first.along + direction * (float)row * STEP_BACK);
        TrackSection section = track_section_at(track, *place);
        for (int i = 0; i < COUNT_OF(ACROSS) && track_is_unbroken(track, *place, CRAFT_LENGTH);
             i++) {
            place->offset = lerp(CRAFT_WIDTH - section.left_width,
                                 section.right_width - CRAFT_WIDTH, ACROSS[i]);
            if (is_clear(engine, track_pose_at(track, *place).position)) {
                return true;
            }
        }
    }
    return false;
}

// ---- When

#define MIN_RESCUE_INTERVAL 3.0F // s between the rescues that a pilot may ask for.
#define FALLEN_DEPTH 4.0F        // m below the road
#define MISSED_BY 60.0F          // m past a checkpoint
#define STUCK_TIME 15.0F  // s after a rescue, from which a pilot who asks again has really tried.
#define SAME_PLACE 30.0F  // m within which two troubles are one
#define PENALTY_TIME 3.0F // s for being carried beyond a trouble,
#define CARRYING_SPEED 20.0F // and m/s at which the way is charged, so that it never pays.

static bool has_left_the_road(const Racer *racer) {
    return racer->place.height < -FALLEN_DEPTH || racer->place.edge_room < -STRAYED_WIDTH;
}

static bool needs_rescue(const Racer *racer, const Craft *craft, const Track *track, float time) {
    bool asked = craft->command.rescue && time - racer->rescued_at > MIN_RESCUE_INTERVAL;
    bool missed_checkpoint = racer->progress > racer_next_checkpoint(racer, track) + MISSED_BY;
    return asked || craft->absent || missed_checkpoint || has_left_the_road(racer);
}

// Notes where the racer came to grief. If it had not got past its last trouble, it is carried on.
static void note_trouble(Racer *racer, GameEngine *engine, const Craft *craft, const Track *track,
                         float time) {
    float here = safe_progress(racer, track);
    if (here > racer->trouble_at + SAME_PLACE || here < racer->trouble_at - 2 * TRACK_RUN_UP) {
        racer->trouble_at = here;
        return;
    }
    float past = max_float(here, racer->trouble_at) + SAME_PLACE;
    TrackPlace beyond = with_run_up(track, track_place_at(track, TRACK_MAIN_ROUTE, past), 1);
    racer->carried_to = past + track_distance_between(track, past, beyond.lap_distance);
    racer->trouble_at = -INFINITY;
    float penalty = PENALTY_TIME + (racer->carried_to - here) / CARRYING_SPEED;
    racer->released_at = time + penalty;
    engine_announce(engine, EVENT_RESCUE_PENALTY, craft->id, craft->motion.pose.position, penalty);
}

static void begin_rescue(Racer *racer, GameEngine *engine, Craft *craft, const Track *track,
                         float time) {
    bool is_stuck = craft->command.rescue && time - racer->rescued_at > STUCK_TIME;
    if (has_left_the_road(racer) || craft->absent || is_stuck) {
        note_trouble(racer, engine, craft, track, time);
    }
    racer->awaits_rescue = true;
    craft->tally.rescues += racer->finished ? 0 : 1;
    craft_withdraw(engine, craft);
}

// A craft that is carried on is given the checkpoints on its way.
static void end_rescue(Racer *racer, GameEngine *engine, Craft *craft, const Track *track,
                       TrackPlace place) {
    bool missed_checkpoint = safe_progress(racer, track) > racer_next_checkpoint(racer, track);
    craft_place(engine, craft, track_pose_at(track, place));
    racer_move(racer, track, place);
    while (racer_next_checkpoint(racer, track) <= racer->progress) {
        racer->checkpoints++;
    }
    racer->safe_place = place;
    racer->awaits_rescue = false;
    racer->carried_to = -INFINITY;
    engine_announce(engine, EVENT_RESCUED, craft->id, craft->motion.pose.position,
                    missed_checkpoint ? 1 : 0);
}

void rescue_update(Racer *racer, GameEngine *engine, Craft *craft, const Track *track, float time) {
    if (!racer->awaits_rescue && needs_rescue(racer, craft, track, time)) {
        begin_rescue(racer, engine, craft, track, time);
    }
    if (!racer->awaits_rescue || time < racer->released_at) {
        return;
    }
    bool is_carried = racer->carried_to > -INFINITY;
    TrackPlace first = is_carried ? track_place_at(track, TRACK_MAIN_ROUTE, racer->carried_to)
                                  : furthest_place(racer, track);
    TrackPlace place;
    if (find_clear_place(engine, track, first, is_carried ? 1 : -1, &place)) {
        end_rescue(racer, engine, craft, track, place);
        racer->rescued_at = time;
    }
}
