// A driver's planning: what it knows of the road, and its choice of route and lane.
#include "game/craft_dynamics.h"
#include "game/race/driver.h"
#include "level/track/track_features.h"

// ---- The blackboard
// Puts what a driver knows into road coordinates: how far ahead, how far across, and how fast.
// Craft, mines and missiles come only from its memory; what stands on the track it has learnt.

#define HORIZON_TIME 2.0F    // s
#define MIN_HORIZON 25.0F    // m
#define OTHER_FLOOR 4.0F     // m above or below the road: it is on another stretch.
#define CLOSE_RANGE 25.0F    // m
#define FRESH_SOUND 0.3F     // s
#define OVERLAP_TIME 0.4F    // s within which a craft that is closing counts as alongside.
#define CLEAR_TIME_STEP 0.5F // s

enum { CLEAR_TIME_STEPS = 5 };

// A full list keeps the nearest.
static void percepts_add(Percepts *list, Percept percept) {
    if (list->count < MAX_PERCEPTS) {
        list->items[list->count++] = percept;
        return;
    }
    Percept *furthest = &list->items[0];
    for (int i = 1; i < list->count; i++) {
        if (list->items[i].ahead > furthest->ahead) {
            furthest = &list->items[i];
        }
    }
    if (percept.ahead < furthest->ahead) {
        *furthest = percept;
    }
}

const Percept *percepts_nearest(const Percepts *list, float nearest, float furthest) {
    const Percept *found = NULL;
    for (int i = 0; i < list->count; i++) {
        const Percept *item = &list->items[i];
        bool in_range = item->ahead >= nearest && item->ahead <= furthest;
        if (in_range && (found == NULL || fabsf(item->ahead) < fabsf(found->ahead))) {
            found = item;
        }
    }
    return found;
}

// Whether the two hulls overlap along the road, or are about to, side by side.
static bool is_alongside(const Percept *self, const Percept *rival) {
    float soon = rival->ahead + OVERLAP_TIME * (rival->speed - self->speed);
    bool overlaps = min_float(rival->ahead, soon) < NOSE_TO_TAIL &&
                    max_float(rival->ahead, soon) > -NOSE_TO_TAIL;
    bool is_beside = fabsf(rival->offset - self->offset) > CRAFT_WIDTH / 2;
    return overlaps && is_beside;
}

static Percept percept_at(const Driver *driver, TrackPlace place, Vec3 position, Vec3 velocity) {
    const Track *track = driver->course->track;
    const TrackRoute *route = &track->routes[place.route];
    const TrackSection *behind = route_section(route, place.section);
    const TrackSection *next = route_section(route, place.section + 1);
    Vec3 right = vec3_lerp(section_point(behind, place.offset).right,
                           section_point(next, place.offset).right, place.t);
    return (Percept){
        .ahead = track_distance_between(track, driver->place.lap_distance, place.lap_distance),
        .offset = place.offset,
        .speed = vec3_dot(velocity, vec3_lerp(behind->forward, next->forward, place.t)),
        .lateral_speed = vec3_dot(velocity, right),
        .place = place,
        .position = position,
        .velocity = velocity};
}

// On the inside of a hairpin a metre of the centre line is much less than a metre of road, so the
// distance to a thing close by comes from Pythagoras.
static float true_distance_ahead(const Percept *self, const Percept *other) {
    float across = other->offset - self->offset;
    float apart = vec3_distance(self->position, other->position);
    return apart > CLOSE_RANGE
               ? other->ahead
               : sign_of(other->ahead) * sqrtf(max_float(square(apart) - square(across), 0));
}

static void note_contact(Driver *driver, const AiContact *contact, Percepts *list) {
    const Track *track = driver->course->track;
    Vec3 position = ai_contact_predict(contact);
    TrackPlace place = track_locate(track, position, driver->place);
    if (place.route != driver->place.route && driver->place.route != TRACK_MAIN_ROUTE) {
        place = track_locate_on_route(track, driver->place.route, position, place.lap_distance);
    }
    if (place.edge_room > -CRAFT_WIDTH && fabsf(place.height) < OTHER_FLOOR) {
        Percept percept = percept_at(driver, place, position, contact->velocity);
        percept.id = contact->id;
        percept.ahead = true_distance_ahead(&driver->blackboard.self, &percept);
        percepts_add(list, percept);
    }
}

// A glimpse is enough to keep clear of a craft; a mine or a missile must first be recognised.
static void recall_contacts(Driver *driver) {
    Blackboard *blackboard = &driver->blackboard;
    for (int i = 0; i < driver->memory.count; i++) {
        const AiContact *contact = &driver->memory.contacts[i];
        if (contact->kind == BODY_CRAFT && contact->in_sight) {
            note_contact(driver, contact, &blackboard->rivals);
        } else if (contact->kind == BODY_CRAFT) {
            // A sound tells where a craft is, but not how it moves.
            bool was_heard = vec3_length(contact->velocity) == 0 && contact->age < FRESH_SOUND;
            blackboard->hears_firing |= was_heard;
        } else if (contact->known) {
            note_contact(driver, contact,
                         contact->kind == BODY_MINE ? &blackboard->mines : &blackboard->missiles);
        }
    }
}

// s after the start signal at which it will get to a place, if its speed changes evenly to what the
// profile has there.
static float arrival_time(const Driver *driver, TrackPlace place, float ahead) {
    const SpeedProfile *profile = course_ideal_profile(driver->course, driver->craft->variant);
    float gain =
        speed_profile_speed_at(profile, place) - speed_profile_speed_at(profile, driver->place);
    float mean_speed =
        max_float(driver->blackboard.self.speed + gain / 2, MIN_HORIZON / HORIZON_TIME);
    return (float)engine_seconds(driver->engine) + ahead / mean_speed;
}

static void note_road_objects(Driver *driver, const RoadObjects *road_objects) {
    const Track *track = driver->course->track;
    Blackboard *blackboard = &driver->blackboard;
    Percepts *const lists[] = {[ROAD_PAD] = &blackboard->pads,
                               [ROAD_PICK_UP] = &blackboard->pick_ups,
                               [ROAD_OBSTACLE] = &blackboard->obstacles,
                               [ROAD_STRIP_TILE] = &blackboard->strip_tiles,
                               [ROAD_SWEEPER] = &blackboard->sweepers};
    float horizon = max_float(HORIZON_TIME * blackboard->self.speed, MIN_HORIZON);
    for (int i = 0; i < road_objects->list.count; i++) {
        const RoadObject *entry = &road_objects->list.items[i];
        float ahead = entry->place.lap_distance - driver->place.lap_distance;
        if (ahead < -CRAFT_LENGTH) {
            ahead += track->length; // What it has passed, it will meet on the next lap.
        }
        if (ahead < horizon && entry->present && entry->place.route == driver->place.route) {
            Percept percept = {
                .ahead = ahead, .offset = entry->place.offset, .place = entry->place};
            if (entry->kind == ROAD_SWEEPER) {
                percept.offset =
                    swing_offset(entry->swing, arrival_time(driver, entry->place, ahead));
            }
            percepts_add(lists[entry->kind], percept);
        }
    }
}

static float clear_time(const Driver *driver) {
    const float headroom = 5; // m/s
    float speed = driver->craft->motion.speed;
    int steps = 0;
    for (; steps < CLEAR_TIME_STEPS; steps++) {
        float distance = speed * CLEAR_TIME_STEP * (float)(steps + 1);
        TrackPlace place = course_ahead(driver->course, driver->place, distance);
        if (driver_speed_limits(driver, place).ideal < speed + headroom) {
            break;
        }
    }
    return CLEAR_TIME_STEP * (float)steps;
}

void driver_update_blackboard(Driver *driver, const RoadObjects *road_objects) {
    Blackboard *blackboard = &driver->blackboard;
    const CraftMotion *motion = &driver->craft->motion;
    blackboard->rivals.count = blackboard->mines.count = blackboard->missiles.count = 0;
    blackboard->obstacles.count = blackboard->pads.count = blackboard->pick_ups.count = 0;
    blackboard->strip_tiles.count = blackboard->sweepers.count = 0;
    blackboard->hears_firing = false;
    blackboard->self = percept_at(driver, driver->place, motion->pose.position, motion->velocity);
    blackboard->lane_frame = driver_lane_frame(driver, driver->plan.lane);
    blackboard->clear_time = clear_time(driver);
    recall_contacts(driver);
    note_road_objects(driver, road_objects);
}

// ---- Whether to take a short cut

#define DECISION_DISTANCE 150.0F // m before the fork
#define COMMITTED_DISTANCE 20.0F // m before it, after which the choice stands.
#define PRICE_OF_RISK 0.5F       // s that a short cut must save, for each unit of hazard weight.
#define MIN_THROTTLE 0.8F        // A driver that holds back more would fall short at a gap.
#define MIN_PACE 0.75F           // Of the profile's speed.
#define MIN_HULL 0.3F            // A craft that is wrecked on a short cut blocks it.
#define FOLLOWING_RANGE 60.0F    // m

// A short cut is taken in single file, and behind nobody slow.
static bool has_clear_run(const Driver *driver, float min_speed) {
    const Blackboard *blackboard = &driver->blackboard;
    for (int i = 0; i < blackboard->rivals.count; i++) {
        const Percept *rival = &blackboard->rivals.items[i];
        bool is_level = fabsf(rival->ahead) < NOSE_TO_TAIL;
        if (is_level ||
            (rival->ahead > 0 && rival->ahead < FOLLOWING_RANGE && rival->speed < min_speed)) {
            return false;
        }
    }
    return true;
}

static bool is_worth_taking(const Driver *driver, int route) {
    const Craft *craft = driver->craft;
    const SpeedProfile *profile = course_ideal_profile(driver->course, craft->variant);
    float min_speed = MIN_PACE * speed_profile_speed_at(profile, driver->place);
    return profile->time_saved[route] > PRICE_OF_RISK * driver->personality->hazard_weight &&
           driver->skill.throttle > MIN_THROTTLE && craft->motion.speed > min_speed &&
           craft_hull(driver->engine, craft) > MIN_HULL && has_clear_run(driver, min_speed);
}

void driver_choose_route(Driver *driver) {
    const Track *track = driver->course->track;
    int chosen = driver->place.route;
    for (int route = 1; route < track->route_count && chosen == TRACK_MAIN_ROUTE; route++) {
        float to_fork = track_distance_between(track, driver->place.lap_distance,
                                               track->routes[route].leaves_at);
        bool is_deciding = to_fork > COMMITTED_DISTANCE && to_fork < DECISION_DISTANCE;
        bool is_committed = fabsf(to_fork) <= COMMITTED_DISTANCE && driver->plan.route == route;
        if (is_committed || (is_deciding && is_worth_taking(driver, route))) {
            chosen = route;
        }
    }
    driver->plan.route = chosen;
}

// ---- Choosing a lane
// A sampling planner: it predicts two seconds down each of a few lanes, and takes the cheapest. See
// Werling and others, Optimal Trajectory Generation for Dynamic Street Scenarios in a Frenet Frame,
// 2010. A cost of 1 is about what a pad is worth.

enum { LANES_TRIED = 9, PREDICTION_STEPS = 4 };

static const float STEP_TIMES[PREDICTION_STEPS] = {0.35F, 0.7F, 1.2F, 1.8F}; // s

#define OFF_LINE_COST 0.3F    // For the outermost lane.
#define CHANGE_COST 0.15F     // For each whole lane moved.
#define SLOWING_COST 3.0F     // For having to lose all its speed, at each moment.
#define TRAFFIC_COST 1.2F     // For meeting a rival square on, at each moment.
#define OBSTACLE_COST 12.0F   // For meeting one square on;
#define BLOCKED_FRACTION 0.5F // and this fraction of it again where the craft would not fit past.
#define MINE_COST 6.0F
#define ENERGY_WORTH 4.0F       // Of a full store of boost.
#define GOAL_WIDTH 4.0F         // m by which a goal is wholly missed.
#define PASSING_SLACK 0.5F      // m
#define PAD_RADIUS 2.8F         // m from its centre within which a pad pushes.
#define PAD_GAIN 10.0F          // m/s that there must be room for.
#define MINE_CLEARANCE 2.6F     // m
#define SWEEPER_CLEARANCE 6.0F  // m, with room for an error in the timing
#define OBSTACLE_CLEARANCE 1.7F // m from the craft's centre
#define MIN_SPEED 12.0F         // m/s: even a stopped driver looks some way ahead.
#define RESPONSE_DELAY 0.3F     // s before a change of lane takes hold.

// The road at one moment ahead.
typedef struct PredictionStep {
    float time; // s
    AcrossLanes offsets, limits;
} PredictionStep;

typedef struct LanePrediction {
    const Driver *driver;
    float speed; // m/s
    AcrossLanes offsets_now;
    PredictionStep steps[PREDICTION_STEPS];
    float rival_offsets[MAX_PERCEPTS][PREDICTION_STEPS]; // m
} LanePrediction;

// m to the right of the road's centre at which the driver expects to be in `time` seconds, if it
// takes this lane. `now` and `then` are the lanes' offsets here and there.
// The craft carries on for a moment; then its error from the lane closes as the controller closes
// it.
static float predicted_offset(const Driver *driver, AcrossLanes now, AcrossLanes then, float lane,
                              float time) {
    const Percept *self = &driver->blackboard.self;
    float error = self->offset - lane_blend(now, lane) +
                  driver->blackboard.lane_frame.error_rate * min_float(time, RESPONSE_DELAY);
    float half_time = max_float(time - RESPONSE_DELAY, 0) / 2;
    for (int half = 0; half < 2; half++) {
        float closing = fabsf(lateral_speed_toward_path(error, max_float(self->speed, MIN_SPEED)));
        error = approach(error, 0, closing * half_time);
    }
    return lane_blend(then, lane) + error;
}

static float offset_at(const LanePrediction *prediction, float lane, TrackPlace place,
                       float ahead) {
    AcrossLanes offsets = course_offsets(prediction->driver->course, place);
    return predicted_offset(prediction->driver, prediction->offsets_now, offsets, lane,
                            max_float(ahead, 0) / prediction->speed);
}

// Likewise for a rival. One that goes at `moving_speed` m/s or more is expected to keep to its
// lane, and one that has stopped to its place.
static float predicted_rival_offset(const Percept *rival, AcrossLanes now, AcrossLanes then,
                                    float moving_speed) {
    float lane = lane_of_offset(now, rival->offset);
    float shift = lane_blend(then, lane) - lane_blend(now, lane);
    return rival->offset + ramp(rival->speed, 0, moving_speed) * shift;
}

static void predict_rival(LanePrediction *prediction, int index) {
    const Percept *rival = &prediction->driver->blackboard.rivals.items[index];
    AcrossLanes now = course_offsets(prediction->driver->course, rival->place);
    for (int i = 0; i < PREDICTION_STEPS; i++) {
        prediction->rival_offsets[index][i] =
            predicted_rival_offset(rival, now, prediction->steps[i].offsets, prediction->speed / 2);
    }
}

static LanePrediction predict(const Driver *driver) {
    LanePrediction prediction = {.driver = driver,
                                 .speed = max_float(driver->blackboard.self.speed, MIN_SPEED),
                                 .offsets_now = course_offsets(driver->course, driver->place)};
    for (int i = 0; i < PREDICTION_STEPS; i++) {
        float time = STEP_TIMES[i];
        TrackPlace place = course_ahead(driver->course, driver->place, prediction.speed * time);
        prediction.steps[i] = (PredictionStep){.time = time,
                                               .offsets = course_offsets(driver->course, place),
                                               .limits = driver_speed_limits(driver, place)};
    }
    for (int i = 0; i < driver->blackboard.rivals.count; i++) {
        predict_rival(&prediction, i);
    }
    return prediction;
}

static float slowing_cost(const LanePrediction *prediction, float lane) {
    float cost = 0;
    for (int i = 0; i < PREDICTION_STEPS; i++) {
        const AcrossLanes *limits = &prediction->steps[i].limits;
        float possible = min_float(limits->ideal, prediction->speed);
        cost += SLOWING_COST * max_float(1 - lane_blend(*limits, lane) / possible, 0);
    }
    return cost;
}

// A rival alongside must be left its side of the road: by the lane itself, and not only for as long
// as the craft takes to get there.
static float crowding_cost(const LanePrediction *prediction, int index, float lane) {
    const Driver *driver = prediction->driver;
    const Percept *rival = &driver->blackboard.rivals.items[index];
    float side = sign_of(driver->blackboard.self.offset - rival->offset);
    float enough = CRAFT_WIDTH + driver->personality->room;
    float apart = side * (lane_blend(prediction->offsets_now, lane) - rival->offset);
    float cost = max_float(1 - apart / enough, 0);
    for (int i = 0; i < PREDICTION_STEPS; i++) {
        const PredictionStep *moment = &prediction->steps[i];
        float gap = rival->ahead + (rival->speed - driver->blackboard.self.speed) * moment->time;
        apart = side * (lane_blend(moment->offsets, lane) - prediction->rival_offsets[index][i]);
        cost += ramp(fabsf(gap), 2 * NOSE_TO_TAIL, NOSE_TO_TAIL) * max_float(1 - apart / enough, 0);
    }
    return TRAFFIC_COST * cost;
}

// A rival ahead may be passed on either side. `offsets` are where the craft would be.
static float catching_cost(const LanePrediction *prediction, int index, const float *offsets) {
    const Driver *driver = prediction->driver;
    const Percept *rival = &driver->blackboard.rivals.items[index];
    float closing = driver->blackboard.self.speed - rival->speed + driver->goal.eagerness;
    float enough = CRAFT_WIDTH + driver->personality->room + PASSING_SLACK;
    float cost = 0;
    for (int i = 0; i < PREDICTION_STEPS; i++) {
        float gap = rival->ahead - closing * prediction->steps[i].time;
        float apart = fabsf(offsets[i] - prediction->rival_offsets[index][i]);
        cost += ramp(gap, 2 * NOSE_TO_TAIL, NOSE_TO_TAIL) * ramp(apart, enough, 0);
    }
    return TRAFFIC_COST * cost;
}

static float traffic_cost(const LanePrediction *prediction, float lane) {
    const Driver *driver = prediction->driver;
    float offsets[PREDICTION_STEPS];
    for (int i = 0; i < PREDICTION_STEPS; i++) {
        offsets[i] = predicted_offset(driver, prediction->offsets_now, prediction->steps[i].offsets,
                                      lane, prediction->steps[i].time);
    }
    float cost = 0;
    for (int i = 0; i < driver->blackboard.rivals.count; i++) {
        const Percept *rival = &driver->blackboard.rivals.items[i];
        if (is_alongside(&driver->blackboard.self, rival)) {
            cost += crowding_cost(prediction, i, lane);
        } else if (rival->ahead > 0) {
            cost += catching_cost(prediction, i, offsets);
        }
    }
    return cost;
}

// The navmesh says whether a craft fits past the obstacle at this offset. A near miss costs a
// little too, which leads the driver to the clear side while there is still time.
static float obstacle_cost(const LanePrediction *prediction, float lane, const Percept *obstacle) {
    const Driver *driver = prediction->driver;
    float offset = offset_at(prediction, lane, obstacle->place, obstacle->ahead);
    float nearness = ramp(fabsf(offset - obstacle->offset), CRAFT_LENGTH + 1, 0);
    if (nearness == 0) {
        return 0;
    }
    TrackPlace beside = obstacle->place;
    beside.offset = offset;
    Transform pose = track_unrolled_pose(driver->course->track, beside);
    Vec3 before = transform_to_world(pose, (Vec3){0, 0, CRAFT_LENGTH});
    Vec3 after = transform_to_world(pose, (Vec3){0, 0, -CRAFT_LENGTH / 2});
    bool is_blocked = nav_ray(driver->navigation, before, after, OBSTACLE_CLEARANCE).blocked;
    return OBSTACLE_COST * (square(nearness) + (is_blocked ? BLOCKED_FRACTION : 0));
}

static float hazard_cost(const LanePrediction *prediction, float lane) {
    const Blackboard *blackboard = &prediction->driver->blackboard;
    float cost = 0;
    for (int i = 0; i < blackboard->obstacles.count; i++) {
        cost += obstacle_cost(prediction, lane, &blackboard->obstacles.items[i]);
    }
    for (int i = 0; i < blackboard->mines.count; i++) {
        const Percept *mine = &blackboard->mines.items[i];
        float miss = fabsf(offset_at(prediction, lane, mine->place, mine->ahead) - mine->offset);
        cost +=
            mine->ahead > 0 ? MINE_COST * ramp(miss, MINE_CLEARANCE + 1, MINE_CLEARANCE - 1) : 0;
    }
    for (int i = 0; i < blackboard->sweepers.count; i++) {
        const Percept *sweeper = &blackboard->sweepers.items[i];
        float miss =
            fabsf(offset_at(prediction, lane, sweeper->place, sweeper->ahead) - sweeper->offset);
        cost += OBSTACLE_COST * square(ramp(miss, SWEEPER_CLEARANCE, 0));
    }
    return prediction->driver->personality->hazard_weight * cost;
}

static float pad_reward(const LanePrediction *prediction, float lane) {
    const Driver *driver = prediction->driver;
    float reward = 0;
    for (int i = 0; i < driver->blackboard.pads.count; i++) {
        const Percept *pad = &driver->blackboard.pads.items[i];
        float miss = fabsf(offset_at(prediction, lane, pad->place, pad->ahead) - pad->offset);
        float headroom =
            lane_blend(driver_speed_limits(driver, pad->place), lane) - prediction->speed;
        reward += ramp(miss, PAD_RADIUS, PAD_RADIUS / 2) * ramp(headroom, 0, PAD_GAIN);
    }
    return driver->personality->pad_weight * driver->skill.aggression * reward;
}

// A strip is worth what the store has room for, to a driver that will spend it.
static float strip_reward(const LanePrediction *prediction, float lane) {
    const Driver *driver = prediction->driver;
    float tiles = 0;
    for (int i = 0; i < driver->blackboard.strip_tiles.count; i++) {
        const Percept *tile = &driver->blackboard.strip_tiles.items[i];
        float miss = fabsf(offset_at(prediction, lane, tile->place, tile->ahead) - tile->offset);
        tiles += ramp(miss, 2 * STRIP_REACH, STRIP_REACH / 2);
    }
    float energy = min_float(STRIP_ENERGY * tiles / STRIP_TILES, 1 - driver->craft->boost_energy);
    return ENERGY_WORTH * driver->skill.aggression * energy;
}

static float goal_cost(const LanePrediction *prediction, float lane) {
    const Driver *driver = prediction->driver;
    const LaneGoal *goal = &driver->goal;
    if (goal->weight == 0) {
        return 0;
    }
    TrackPlace there = course_ahead(driver->course, driver->place, goal->ahead);
    float miss = fabsf(offset_at(prediction, lane, there, goal->ahead) - goal->offset);
    return goal->weight * ramp(miss, 0, GOAL_WIDTH);
}

static float lane_cost(const LanePrediction *prediction, float lane) {
    float change = fabsf(lane - prediction->driver->plan.lane);
    return OFF_LINE_COST * fabsf(lane) + CHANGE_COST * change + slowing_cost(prediction, lane) +
           traffic_cost(prediction, lane) + hazard_cost(prediction, lane) +
           goal_cost(prediction, lane) - pad_reward(prediction, lane) -
           strip_reward(prediction, lane);
}

void driver_choose_lane(Driver *driver) {
    LanePrediction prediction = predict(driver);
    float best_lane = driver->plan.lane;
    float min_cost = lane_cost(&prediction, best_lane);
    // With nothing to gain from a pad or a strip, no lane can beat one that costs nothing.
    bool is_settled = min_cost <= 0 && driver->blackboard.pads.count == 0 &&
                      driver->blackboard.strip_tiles.count == 0;
    for (int i = 0; i < LANES_TRIED && !is_settled; i++) {
        float lane = lerp(-1, 1, (float)i / (LANES_TRIED - 1));
        float cost = lane_cost(&prediction, lane);
        if (cost < min_cost) {
            best_lane = lane;
            min_cost = cost;
        }
    }
    driver->plan.lane = best_lane;
}

// ---- Keeping clear of traffic
// Whatever lane was chosen: do not run into the craft ahead, and leave room for one alongside.

#define FOLLOWING_TIME 0.05F   // s behind the craft ahead, on top of a length
#define GENTLE_BRAKING 0.4F    // Of the craft's best.
#define OPENING_RATE 2.0F      // m/s slower for each metre too close
#define ROOM_RATE 3.0F         // 1/s at which the room alongside is given up or won back.
#define MAX_RETREAT_SPEED 2.0F // m/s from its own lane
#define MAX_CATCH_TIME 1.5F    // s
#define CAP_MARGIN 20.0F       // m/s above its speed: a cap this high cannot matter yet.
#define CREEPING_SPEED 6.0F    // m/s, at which a driver still steers round what has stopped.
#define OBSTACLE_WIDTH 2.1F    // m from its centre to the craft's, at a touch

// The speed from which gentle braking just matches the other's at the gap: v = u + sqrt(2 a s).
static float speed_to_stay_behind(const Driver *driver, const Percept *other) {
    float braking = GENTLE_BRAKING * craft_braking(&driver->craft->spec);
    float spare = other->ahead - NOSE_TO_TAIL - FOLLOWING_TIME * driver->blackboard.self.speed;
    float gain = spare > 0 ? min_float(sqrtf(2 * braking * spare), OPENING_RATE * spare)
                           : OPENING_RATE * spare;
    return max_float(other->speed + gain, CREEPING_SPEED);
}

// Whether it would still be in line with the rival on catching it, if both keep to their lanes.
static bool is_in_line(const Driver *driver, const Percept *rival) {
    const Percept *self = &driver->blackboard.self;
    float closing = max_float(self->speed - rival->speed, 1);
    float time = clamp_float((rival->ahead - NOSE_TO_TAIL) / closing, 0, MAX_CATCH_TIME);
    TrackPlace there = course_ahead(driver->course, driver->place, self->speed * time);
    AcrossLanes then = course_offsets(driver->course, there);
    AcrossLanes rival_now = course_offsets(driver->course, rival->place);
    float theirs = predicted_rival_offset(rival, rival_now, then, max_float(self->speed / 2, 1));
    float mine = predicted_offset(driver, course_offsets(driver->course, driver->place), then,
                                  driver->plan.lane, time);
    return fabsf(mine - theirs) < CRAFT_WIDTH + driver->personality->room / 2;
}

// It may close on the rival only as fast as the spare room allows: u <= k (gap - room).
static void leave_room(Driver *driver, const Percept *rival, float error_rate) {
    const Percept *self = &driver->blackboard.self;
    DriverPlan *plan = &driver->plan;
    float across = rival->offset - self->offset;
    const CraftMotion *motion = &driver->craft->motion;
    float slip = fabsf(vec3_dot(vec3_unit(motion->velocity), motion->right));
    float swing = slip * CRAFT_LENGTH; // Hulls that slide take up more of the road.
    float spare = fabsf(across) - CRAFT_WIDTH - swing - driver->personality->room;
    float keeping_level = error_rate + rival->lateral_speed - self->lateral_speed;
    float toward =
        max_float(sign_of(across) * keeping_level + ROOM_RATE * spare, -MAX_RETREAT_SPEED);
    if (across > 0) {
        plan->max_lateral_speed = min_float(plan->max_lateral_speed, toward);
    } else {
        plan->min_lateral_speed = max_float(plan->min_lateral_speed, -toward);
    }
}

// Half its best braking would stop it at the obstacle: v = sqrt(2 (a / 2) s).
static void slow_for_obstacles(Driver *driver) {
    const Blackboard *blackboard = &driver->blackboard;
    AcrossLanes now = course_offsets(driver->course, driver->place);
    for (int i = 0; i < blackboard->obstacles.count; i++) {
        const Percept *obstacle = &blackboard->obstacles.items[i];
        float time = obstacle->ahead / max_float(blackboard->self.speed, CREEPING_SPEED);
        float offset = predicted_offset(
            driver, now, course_offsets(driver->course, obstacle->place), driver->plan.lane, time);
        if (obstacle->ahead > 0 && fabsf(offset - obstacle->offset) < OBSTACLE_WIDTH) {
            float braking = craft_braking(&driver->craft->spec);
            float speed = max_float(sqrtf(braking * obstacle->ahead), CREEPING_SPEED);
            driver->plan.speed_cap = min_float(driver->plan.speed_cap, speed);
        }
    }
}

void driver_avoid_traffic(Driver *driver) {
    const Blackboard *blackboard = &driver->blackboard;
    DriverPlan *plan = &driver->plan;
    float error_rate = driver_lane_frame(driver, plan->lane).error_rate;
    plan->speed_cap = plan->max_lateral_speed = INFINITY;
    plan->min_lateral_speed = -INFINITY;
    for (int i = 0; i < blackboard->rivals.count; i++) {
        const Percept *rival = &blackboard->rivals.items[i];
        if (is_alongside(&blackboard->self, rival)) {
            leave_room(driver, rival, error_rate);
        }
        float behind_it =
            rival->ahead > CRAFT_LENGTH / 2 ? speed_to_stay_behind(driver, rival) : INFINITY;
        if (behind_it < min_float(plan->speed_cap, blackboard->self.speed + CAP_MARGIN) &&
            is_in_line(driver, rival)) {
            plan->speed_cap = behind_it;
        }
    }
    slow_for_obstacles(driver);
}
