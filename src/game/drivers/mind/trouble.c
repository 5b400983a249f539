// Getting going again after a spin, a wall or a jam. The navmesh gives the way back to the lane.
#include "game/drivers/mind/mind.h"
#include "level/track/place.h"

#define STOPPED_SPEED 2.5F    // m/s
#define STOPPED_PATIENCE 1.0F // s
#define SPUN_COSINE 0.4F      // Between the nose and the lane.
#define ALIGNED_COSINE 0.9F
#define TURNING_SPIN 1.0F     // rad/s
#define GOING_SPEED 7.0F      // m/s
#define BACK_OUT_TIME 0.7F    // s, and up to as long again, so that two in a jam differ.
#define REJOIN_TIME 4.0F      // s
#define REJOIN_DISTANCE 22.0F // m
#define PATH_RADIUS 1.5F      // m
#define CORNER_REACHED 2.0F   // m
#define RESCUE_PATIENCE 20.0F // s with no gain of:
#define REAL_PROGRESS 10.0F   // m

static bool has_queued(const Driver *driver, ActionKind kind) {
    for (int i = 0; i < driver->actions.count; i++) {
        if (driver->actions.actions[i].kind == (int)kind) {
            return true;
        }
    }
    return false;
}

static void interrupt(Driver *driver, ActionKind kind, float time) {
    if (!has_queued(driver, kind)) {
        AiAction action = {.kind = (int)kind, .priority = (int)kind, .time_left = time};
        ai_actions_add(&driver->actions, action);
    }
}

static float alignment(const Driver *driver) {
    Vec3 heading = vec3_unit(vec3_on_plane(driver->craft->motion.forward, VEC3_UP));
    return vec3_dot(heading, driver->survey.fix.forward);
}

static void watch_progress(Driver *driver, float elapsed) {
    const Craft *craft = driver->craft;
    bool could_move = !craft->held && !craft->wrecked && !craft->absent;
    bool is_stopped = could_move && craft->motion.speed < STOPPED_SPEED;
    driver->slow_time = is_stopped ? driver->slow_time + elapsed : 0;
    driver->stalled_time += could_move ? elapsed : 0;
    if (driver->racer->progress > driver->best_progress + REAL_PROGRESS || driver->plan.rescue) {
        driver->best_progress = driver->racer->progress;
        driver->stalled_time = 0;
    }
    driver->plan.rescue = driver->stalled_time > RESCUE_PATIENCE;
}

void trouble_notice(Driver *driver, float elapsed) {
    watch_progress(driver, elapsed);
    if (driver->craft->footing.contact > 0 && alignment(driver) < SPUN_COSINE) {
        interrupt(driver, ACTION_REJOIN, REJOIN_TIME);
    }
    // Turning on the spot is slow, but it is not being stuck.
    bool is_turning = vec3_length(driver->craft->motion.spin) > TURNING_SPIN;
    if (driver->slow_time > STOPPED_PATIENCE && !is_turning) {
        driver->slow_time = 0;
        interrupt(driver, ACTION_REJOIN, REJOIN_TIME);
        interrupt(driver, ACTION_BACK_OUT, BACK_OUT_TIME * random_between(&driver->random, 1, 2));
    }
}

static Vec3 next_corner_toward(const Driver *driver, Vec3 goal) {
    Vec3 position = driver->craft->motion.pose.position;
    NavRequest request = {.start = position,
                          .goal = goal,
                          .radius = PATH_RADIUS,
                          .reach = 2 * CRAFT_WIDTH,
                          .longest = 3 * REJOIN_DISTANCE};
    NavPath path = nav_find_path(driver->navigation, &request);
    for (int i = 1; path.status == NAV_FOUND && i < path.count; i++) {
        if (vec2_distance(vec3_to_plan(path.points[i]), vec3_to_plan(position)) > CORNER_REACHED) {
            return path.points[i];
        }
    }
    return goal;
}

int trouble_recover(void *agent, float elapsed) {
    (void)elapsed;
    Driver *driver = agent;
    TrackPlace goal = course_ahead(driver->course, driver->place, REJOIN_DISTANCE);
    Vec3 on_lane = course_lane_point(driver->course, goal.route, goal.section, driver->plan.lane);
    driver->plan.heading_for = next_corner_toward(driver, on_lane);

    bool is_going = driver->survey.self.speed > GOING_SPEED && alignment(driver) > ALIGNED_COSINE &&
                    vec3_distance(driver->plan.heading_for, on_lane) < CORNER_REACHED;
    if (driver_is_doing(driver, ACTION_REJOIN) && is_going) {
        ai_actions_finish(&driver->actions);
    }
    return has_queued(driver, ACTION_REJOIN) ? AI_NO_CHOICE : STATE_RACE;
}
