// Whatever lane was chosen: do not run into the craft ahead, and leave room for one alongside.
#include "game/craft/forces.h"
#include "game/drivers/mind/mind.h"

#define FOLLOWING_TIME 0.05F // s behind the craft ahead, on top of a length
#define GENTLE_BRAKING 0.4F  // Of the craft's best.
#define OPENING_RATE 2.0F    // m/s slower for each metre too close
#define ROOM_RATE 3.0F       // 1/s at which the room alongside is given up or won back.
#define FASTEST_RETREAT 2.0F // m/s from its own lane
#define OVERLAP_TIME 0.4F    // s within which a craft that is closing counts as alongside.
#define LONGEST_CATCH 1.5F   // s
#define OUT_OF_REACH 20.0F   // m/s above its speed: a cap this high cannot matter yet.
#define CREEPING_SPEED 6.0F  // m/s, at which a driver still steers round what has stopped.
#define OBSTACLE_WIDTH 2.1F  // m from its centre to the craft's, at a touch

// The speed from which gentle braking just matches the other's at the gap: v = u + sqrt(2 a s).
static float speed_to_stay_behind(const Driver *driver, const Sighting *other) {
    float braking = GENTLE_BRAKING * craft_braking(&driver->craft->spec);
    float spare = other->ahead - NOSE_TO_TAIL - FOLLOWING_TIME * driver->survey.self.speed;
    float gain = spare > 0 ? min_float(sqrtf(2 * braking * spare), OPENING_RATE * spare)
                           : OPENING_RATE * spare;
    return max_float(other->speed + gain, CREEPING_SPEED);
}

// Whether it would still be in line with the rival on catching it, if both drift as they do now.
static bool is_in_line(const Driver *driver, const Sighting *rival) {
    const Sighting *self = &driver->survey.self;
    float closing = max_float(self->speed - rival->speed, 1);
    float time = clamp_float((rival->ahead - NOSE_TO_TAIL) / closing, 0, LONGEST_CATCH);
    TrackPlace there = course_ahead(driver->course, driver->place, self->speed * time);
    AcrossLanes then = course_offsets(driver->course, there);
    AcrossLanes rival_now = course_offsets(driver->course, rival->place);
    float theirs = lanes_rival_offset(rival, rival_now, then, max_float(self->speed / 2, 1));
    float mine = lanes_expected_offset(driver, course_offsets(driver->course, driver->place), then,
                                       driver->plan.lane, time);
    return fabsf(mine - theirs) < CRAFT_WIDTH + driver->personality->room / 2;
}

bool traffic_is_alongside(const Sighting *self, const Sighting *rival) {
    float soon = rival->ahead + OVERLAP_TIME * (rival->speed - self->speed);
    bool overlaps = min_float(rival->ahead, soon) < NOSE_TO_TAIL &&
                    max_float(rival->ahead, soon) > -NOSE_TO_TAIL;
    bool is_beside = fabsf(rival->offset - self->offset) > CRAFT_WIDTH / 2;
    return overlaps && is_beside;
}

// It may close on the rival only as fast as the spare room allows: u <= k (gap - room).
static void leave_room(Driver *driver, const Sighting *rival, float error_rate) {
    const Sighting *self = &driver->survey.self;
    Plan *plan = &driver->plan;
    float across = rival->offset - self->offset;
    float spare = fabsf(across) - CRAFT_WIDTH - driver->personality->room;
    float keeping_level = error_rate + rival->drift - self->drift;
    float toward = max_float(sign_of(across) * keeping_level + ROOM_RATE * spare, -FASTEST_RETREAT);
    if (across > 0) {
        plan->most_drift = min_float(plan->most_drift, toward);
    } else {
        plan->least_drift = max_float(plan->least_drift, -toward);
    }
}

// Half its best braking would stop it at the obstacle: v = sqrt(2 (a / 2) s).
static void slow_for_obstacles(Driver *driver) {
    const Survey *survey = &driver->survey;
    AcrossLanes now = course_offsets(driver->course, driver->place);
    for (int i = 0; i < survey->obstacles.count; i++) {
        const Sighting *obstacle = &survey->obstacles.items[i];
        float time = obstacle->ahead / max_float(survey->self.speed, CREEPING_SPEED);
        float offset = lanes_expected_offset(
            driver, now, course_offsets(driver->course, obstacle->place), driver->plan.lane, time);
        if (obstacle->ahead > 0 && fabsf(offset - obstacle->offset) < OBSTACLE_WIDTH) {
            float braking = craft_braking(&driver->craft->spec);
            float speed = max_float(sqrtf(braking * obstacle->ahead), CREEPING_SPEED);
            driver->plan.speed_cap = min_float(driver->plan.speed_cap, speed);
        }
    }
}

void traffic_keep_clear(Driver *driver) {
    const Survey *survey = &driver->survey;
    Plan *plan = &driver->plan;
    float error_rate = driver_fix_on_lane(driver, plan->lane).error_rate;
    plan->speed_cap = plan->most_drift = INFINITY;
    plan->least_drift = -INFINITY;
    for (int i = 0; i < survey->rivals.count; i++) {
        const Sighting *rival = &survey->rivals.items[i];
        if (traffic_is_alongside(&survey->self, rival)) {
            leave_room(driver, rival, error_rate);
        }
        float behind_it =
            rival->ahead > CRAFT_LENGTH / 2 ? speed_to_stay_behind(driver, rival) : INFINITY;
        if (behind_it < min_float(plan->speed_cap, survey->self.speed + OUT_OF_REACH) &&
            is_in_line(driver, rival)) {
            plan->speed_cap = behind_it;
        }
    }
    slow_for_obstacles(driver);
}
