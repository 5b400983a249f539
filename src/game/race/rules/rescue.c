#include "game/race/rules/rescue.h"

#include "level/track/place.h"

#define LEAST_INTERVAL 3.0F // s between the rescues that a pilot may ask for.
#define FALLEN_DEPTH 4.0F   // m below the road
#define STRAYED_WIDTH 3.0F  // m beyond its edge
#define MISSED_BY 60.0F     // m past a checkpoint
#define RUN_UP 140.0F       // m before a gap
#define STEP_BACK 6.0F      // m between the places that are tried
#define CLEAR_RADIUS 3.0F   // m that must be empty about a place
#define WARNING_TIME 2.0F   // s in which no craft may be due there

enum { ROWS_TRIED = 8 };

static bool needs_rescue(const Racer *racer, const Craft *craft, const Track *track, float time) {
    bool asked = craft->command.rescue && time - racer->rescued_at > LEAST_INTERVAL;
    bool missed_checkpoint = racer->progress > racer_next_checkpoint(racer, track) + MISSED_BY;
    bool left_the_road =
        racer->place.height < -FALLEN_DEPTH || racer->place.edge_room < -STRAYED_WIDTH;
    return asked || craft->absent || missed_checkpoint || left_the_road;
}

static bool is_gap(const Track *track, TrackPlace place) {
    return (route_section(&track->routes[place.route], place.section)->flags & SECTION_GAP) != 0;
}

// Whether a craft that starts from rest here has the road to get up speed for the next gap.
static bool has_run_up(const Track *track, TrackPlace place) {
    const float probe_spacing = 2; // m, less than a section
    for (int i = -1; (float)i * probe_spacing < RUN_UP; i++) {
        float along = place.along + (float)i * probe_spacing;
        if (is_gap(track, track_place_at(track, place.route, along))) {
            return false;
        }
    }
    return true;
}

// The furthest place to which the racer has a right. It looks back a quarter of a lap at most.
static TrackPlace furthest_place(const Racer *racer, const Track *track) {
    TrackPlace safe = racer->safe_place;
    float safe_progress = racer->progress + track_distance_between(track, racer->place.lap_distance,
                                                                   safe.lap_distance);
    float overshoot = max_float(safe_progress - racer_next_checkpoint(racer, track), 0);
    TrackPlace place = track_place_at(track, safe.route, safe.along - overshoot - STEP_BACK);
    for (int i = 0; (float)i * STEP_BACK < track->length / 4 && !has_run_up(track, place); i++) {
        place = track_place_at(track, place.route, place.along - STEP_BACK);
    }
    return place;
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

// Tries the middle and both sides of the road, row after row, going back.
static bool find_clear_place(const GameEngine *engine, const Track *track, TrackPlace furthest,
                             TrackPlace *place) {
    static const float ACROSS[] = {0.5F, 0, 1};
    for (int row = 0; row < ROWS_TRIED; row++) {
        *place = track_place_at(track, furthest.route, furthest.along - (float)row * STEP_BACK);
        TrackSection section = track_section_at(track, *place);
        for (int i = 0; i < COUNT_OF(ACROSS) && !is_gap(track, *place); i++) {
            place->offset = lerp(CRAFT_WIDTH - section.left_width,
                                 section.right_width - CRAFT_WIDTH, ACROSS[i]);
            if (is_clear(engine, track_pose_at(track, *place).position)) {
                return true;
            }
        }
    }
    return false;
}

void rescue_update(Racer *racer, GameEngine *engine, Craft *craft, const Track *track, float time) {
    if (!racer->awaits_rescue) {
        if (!needs_rescue(racer, craft, track, time)) {
            return;
        }
        racer->awaits_rescue = true;
        craft->tally.rescues += racer->finished ? 0 : 1;
        craft_withdraw(engine, craft);
    }
    TrackPlace place;
    if (find_clear_place(engine, track, furthest_place(racer, track), &place)) {
        craft_place(engine, craft, track_pose_at(track, place));
        racer_move(racer, track, place);
        racer->safe_place = place;
        racer->awaits_rescue = false;
        racer->rescued_at = time;
        engine_announce(engine, EVENT_RESCUED, craft->id, craft->motion.pose.position, 0);
    }
}
