// Chooses a lane by looking two seconds down each of a few, and adding up what they would cost.
// A cost of 1 is about what a pad is worth.
#include "game/drivers/mind/mind.h"
#include "level/track/place.h"

enum { LANES_TRIED = 9, MOMENTS = 4 };

static const float MOMENT_TIMES[MOMENTS] = {0.35F, 0.7F, 1.2F, 1.8F}; // s

#define OFF_LINE_COST 0.3F  // For the outermost lane.
#define CHANGE_COST 0.15F   // For each whole lane moved.
#define SLOWING_COST 3.0F   // For having to lose all its speed, at each moment.
#define TRAFFIC_COST 1.2F   // For meeting a rival square on, at each moment.
#define OBSTACLE_COST 12.0F // For meeting one square on;
#define BLOCKED_SHARE 0.5F  // and this share of it again where the craft would not fit past.
#define MINE_COST 6.0F
#define WISH_WIDTH 4.0F         // m by which a wish is wholly missed.
#define PASSING_SLACK 0.5F      // m
#define PAD_REACH 2.8F          // m from its centre within which a pad pushes.
#define PAD_GAIN 10.0F          // m/s that there must be room for.
#define MINE_REACH 2.6F         // m
#define OBSTACLE_CLEARANCE 1.7F // m from the craft's centre
#define LEAST_SPEED 12.0F       // m/s: even a stopped driver looks some way ahead.
#define RESPONSE_DELAY 0.3F     // s before a change of lane takes hold.

// The road at one moment ahead.
typedef struct Moment {
    float time; // s
    AcrossLanes offsets, limits;
} Moment;

typedef struct Outlook {
    const Driver *driver;
    float speed; // m/s
    AcrossLanes offsets_now;
    Moment moments[MOMENTS];
    float rival_offsets[MOST_SIGHTINGS][MOMENTS]; // m
} Outlook;

// The craft carries on for a moment; then its error from the lane closes as the hands close it.
float lanes_expected_offset(const Driver *driver, AcrossLanes now, AcrossLanes then, float lane,
                            float time) {
    const Sighting *self = &driver->survey.self;
    float error = self->offset - lane_blend(now, lane) +
                  driver->survey.fix.error_rate * min_float(time, RESPONSE_DELAY);
    float half_time = max_float(time - RESPONSE_DELAY, 0) / 2;
    for (int half = 0; half < 2; half++) {
        float closing = fabsf(drift_toward_path(error, max_float(self->speed, LEAST_SPEED)));
        error = approach(error, 0, closing * half_time);
    }
    return lane_blend(then, lane) + error;
}

static float offset_at(const Outlook *outlook, float lane, TrackPlace place, float ahead) {
    AcrossLanes offsets = course_offsets(outlook->driver->course, place);
    return lanes_expected_offset(outlook->driver, outlook->offsets_now, offsets, lane,
                                 max_float(ahead, 0) / outlook->speed);
}

float lanes_rival_offset(const Sighting *rival, AcrossLanes now, AcrossLanes then,
                         float moving_speed) {
    float lane = lane_of_offset(now, rival->offset);
    float shift = lane_blend(then, lane) - lane_blend(now, lane);
    return rival->offset + ramp(rival->speed, 0, moving_speed) * shift;
}

static void foresee_rival(Outlook *outlook, int index) {
    const Sighting *rival = &outlook->driver->survey.rivals.items[index];
    AcrossLanes now = course_offsets(outlook->driver->course, rival->place);
    for (int i = 0; i < MOMENTS; i++) {
        outlook->rival_offsets[index][i] =
            lanes_rival_offset(rival, now, outlook->moments[i].offsets, outlook->speed / 2);
    }
}

static Outlook look_ahead(const Driver *driver) {
    Outlook outlook = {.driver = driver,
                       .speed = max_float(driver->survey.self.speed, LEAST_SPEED),
                       .offsets_now = course_offsets(driver->course, driver->place)};
    for (int i = 0; i < MOMENTS; i++) {
        float time = MOMENT_TIMES[i];
        TrackPlace place = course_ahead(driver->course, driver->place, outlook.speed * time);
        outlook.moments[i] = (Moment){.time = time,
                                      .offsets = course_offsets(driver->course, place),
                                      .limits = driver_speed_limits(driver, place)};
    }
    for (int i = 0; i < driver->survey.rivals.count; i++) {
        foresee_rival(&outlook, i);
    }
    return outlook;
}

static float slowing_cost(const Outlook *outlook, float lane) {
    float cost = 0;
    for (int i = 0; i < MOMENTS; i++) {
        const AcrossLanes *limits = &outlook->moments[i].limits;
        float possible = min_float(limits->ideal, outlook->speed);
        cost += SLOWING_COST * max_float(1 - lane_blend(*limits, lane) / possible, 0);
    }
    return cost;
}

// A rival alongside must be left its side of the road: by the lane itself, and not only for as long
// as the craft takes to get there.
static float crowding_cost(const Outlook *outlook, int index, float lane) {
    const Driver *driver = outlook->driver;
    const Sighting *rival = &driver->survey.rivals.items[index];
    float side = sign_of(driver->survey.self.offset - rival->offset);
    float enough = CRAFT_WIDTH + driver->personality->room;
    float apart = side * (lane_blend(outlook->offsets_now, lane) - rival->offset);
    float cost = max_float(1 - apart / enough, 0);
    for (int i = 0; i < MOMENTS; i++) {
        const Moment *moment = &outlook->moments[i];
        float gap = rival->ahead + (rival->speed - driver->survey.self.speed) * moment->time;
        apart = side * (lane_blend(moment->offsets, lane) - outlook->rival_offsets[index][i]);
        cost += ramp(fabsf(gap), 2 * NOSE_TO_TAIL, NOSE_TO_TAIL) * max_float(1 - apart / enough, 0);
    }
    return TRAFFIC_COST * cost;
}

// A rival ahead may be passed on either side. `offsets` are where the craft would be.
static float catching_cost(const Outlook *outlook, int index, const float *offsets) {
    const Driver *driver = outlook->driver;
    const Sighting *rival = &driver->survey.rivals.items[index];
    float closing = driver->survey.self.speed - rival->speed + driver->wish.eagerness;
    float enough = CRAFT_WIDTH + driver->personality->room + PASSING_SLACK;
    float cost = 0;
    for (int i = 0; i < MOMENTS; i++) {
        float gap = rival->ahead - closing * outlook->moments[i].time;
        float apart = fabsf(offsets[i] - outlook->rival_offsets[index][i]);
        cost += ramp(gap, 2 * NOSE_TO_TAIL, NOSE_TO_TAIL) * ramp(apart, enough, 0);
    }
    return TRAFFIC_COST * cost;
}

static float traffic_cost(const Outlook *outlook, float lane) {
    const Driver *driver = outlook->driver;
    float offsets[MOMENTS];
    for (int i = 0; i < MOMENTS; i++) {
        offsets[i] =
            lanes_expected_offset(driver, outlook->offsets_now, outlook->moments[i].offsets, lane,
                                  outlook->moments[i].time);
    }
    float cost = 0;
    for (int i = 0; i < driver->survey.rivals.count; i++) {
        const Sighting *rival = &driver->survey.rivals.items[i];
        if (traffic_is_alongside(&driver->survey.self, rival)) {
            cost += crowding_cost(outlook, i, lane);
        } else if (rival->ahead > 0) {
            cost += catching_cost(outlook, i, offsets);
        }
    }
    return cost;
}

// The navmesh says whether a craft fits past the obstacle at this offset. A near miss costs a
// little too, which leads the driver to the clear side while there is still time.
static float obstacle_cost(const Outlook *outlook, float lane, const Sighting *obstacle) {
    const Driver *driver = outlook->driver;
    float offset = offset_at(outlook, lane, obstacle->place, obstacle->ahead);
    float nearness = ramp(fabsf(offset - obstacle->offset), CRAFT_LENGTH + 1, 0);
    if (nearness == 0) {
        return 0;
    }
    TrackPlace beside = obstacle->place;
    beside.offset = offset;
    Transform pose = track_pose_at(driver->course->track, beside);
    Vec3 before = transform_to_world(pose, (Vec3){0, 0, CRAFT_LENGTH});
    Vec3 after = transform_to_world(pose, (Vec3){0, 0, -CRAFT_LENGTH / 2});
    bool is_blocked = nav_ray(driver->navigation, before, after, OBSTACLE_CLEARANCE).blocked;
    return OBSTACLE_COST * (square(nearness) + (is_blocked ? BLOCKED_SHARE : 0));
}

static float hazard_cost(const Outlook *outlook, float lane) {
    const Survey *survey = &outlook->driver->survey;
    float cost = 0;
    for (int i = 0; i < survey->obstacles.count; i++) {
        cost += obstacle_cost(outlook, lane, &survey->obstacles.items[i]);
    }
    for (int i = 0; i < survey->mines.count; i++) {
        const Sighting *mine = &survey->mines.items[i];
        float miss = fabsf(offset_at(outlook, lane, mine->place, mine->ahead) - mine->offset);
        cost += mine->ahead > 0 ? MINE_COST * ramp(miss, MINE_REACH + 1, MINE_REACH - 1) : 0;
    }
    return outlook->driver->personality->hazard_weight * cost;
}

static float pad_reward(const Outlook *outlook, float lane) {
    const Driver *driver = outlook->driver;
    float reward = 0;
    for (int i = 0; i < driver->survey.pads.count; i++) {
        const Sighting *pad = &driver->survey.pads.items[i];
        float miss = fabsf(offset_at(outlook, lane, pad->place, pad->ahead) - pad->offset);
        float headroom = lane_blend(driver_speed_limits(driver, pad->place), lane) - outlook->speed;
        reward += ramp(miss, PAD_REACH, PAD_REACH / 2) * ramp(headroom, 0, PAD_GAIN);
    }
    return driver->personality->pad_weight * driver->skill.aggression * reward;
}

static float wish_cost(const Outlook *outlook, float lane) {
    const Driver *driver = outlook->driver;
    const Wish *wish = &driver->wish;
    if (wish->weight == 0) {
        return 0;
    }
    TrackPlace there = course_ahead(driver->course, driver->place, wish->ahead);
    float miss = fabsf(offset_at(outlook, lane, there, wish->ahead) - wish->offset);
    return wish->weight * ramp(miss, 0, WISH_WIDTH);
}

static float lane_cost(const Outlook *outlook, float lane) {
    float change = fabsf(lane - outlook->driver->plan.lane);
    return OFF_LINE_COST * fabsf(lane) + CHANGE_COST * change + slowing_cost(outlook, lane) +
           traffic_cost(outlook, lane) + hazard_cost(outlook, lane) + wish_cost(outlook, lane) -
           pad_reward(outlook, lane);
}

void lanes_choose(Driver *driver) {
    Outlook outlook = look_ahead(driver);
    float best_lane = driver->plan.lane;
    float least_cost = lane_cost(&outlook, best_lane);
    // With nothing to gain from a pad, no lane can beat one that costs nothing.
    bool is_settled = least_cost <= 0 && driver->survey.pads.count == 0;
    for (int i = 0; i < LANES_TRIED && !is_settled; i++) {
        float lane = lerp(-1, 1, (float)i / (LANES_TRIED - 1));
        float cost = lane_cost(&outlook, lane);
        if (cost < least_cost) {
            best_lane = lane;
            least_cost = cost;
        }
    }
    driver->plan.lane = best_lane;
}
