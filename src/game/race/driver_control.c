// A driver's controller: from its plan to a command, sixty times a second.
#include "game/clock.h"
#include "game/craft_dynamics.h"
#include "game/race/driver.h"
#include "level/track/track.h"

// ---- Helm

#define SLIP_RESPONSE_TIME 0.1F     // s in which the nose is brought to the slip angle wanted.
#define HEADING_RESPONSE_TIME 0.22F // s
#define SPEED_RESPONSE_TIME 0.15F   // s
#define SLIP_BEYOND_GRIP 1.15F // Past the keel's limit, more slip gains only the thrust's share.
#define MAX_SLIP_SINE 0.6F
#define ASTRAY_COSINE 0.5F   // With its nose further than this from its way, it stops to turn;
#define ALIGNED_COSINE 0.95F // with it nearer than this, it goes at full speed.
#define MIN_SPEED 1.0F       // m/s, to divide by

static float steer_for_turn_rate(const Craft *craft, float rate) {
    return clamp_float(rate / craft_turn_rate(&craft->spec, craft->motion.speed), -1, 1);
}

// The sine of the angle by which the nose points to the right of the velocity.
static float slip_of(const Craft *craft) {
    float speed = max_float(craft->motion.speed, MIN_SPEED);
    return -vec3_dot(craft->motion.velocity, craft->motion.right) / speed;
}

// m/s^2
static float thrust_of(const Craft *craft) {
    return craft->obeyed.thrust * craft->spec.thrust / craft->spec.mass;
}

// m/s^2 to its right that the craft has now, from its keel and its thrust.
// a = (v / tau + T / m) sin b for the slip angle b, until the keel has no more to give.
static float controller_lateral_acceleration(const Craft *craft) {
    float grip = craft_grip_here(craft);
    float keel = craft->motion.speed / craft->spec.slip_time * slip_of(craft);
    return clamp_float(keel, -grip, grip) + thrust_of(craft) * slip_of(craft);
}

// That equation, run backward, gives the slip angle for an acceleration. The nose must turn as fast
// as the path does, w = a / v, and a little more to reach that angle.
float controller_steer_for_acceleration(const Craft *craft, float acceleration) {
    float speed = max_float(craft->motion.speed, MIN_SPEED);
    float keel = speed / craft->spec.slip_time;
    float grip = craft_grip_here(craft);
    float most_slip = min_float(SLIP_BEYOND_GRIP * grip / keel, MAX_SLIP_SINE);
    float wanted_slip =
        clamp_float(acceleration / (keel + thrust_of(craft)), -most_slip, most_slip);
    float path_rate = controller_lateral_acceleration(craft) / speed;
    float slip_rate = (wanted_slip - slip_of(craft)) / SLIP_RESPONSE_TIME;
    return steer_for_turn_rate(craft, path_rate + slip_rate);
}

float controller_steer_toward(const Craft *craft, Vec3 direction) {
    float angle = trig_atan2(vec3_dot(direction, craft->motion.right),
                             vec3_dot(direction, craft->motion.forward));
    return steer_for_turn_rate(craft, angle / HEADING_RESPONSE_TIME);
}

// F = m (v_wanted - v) / T + drag + friction: thrust if that is positive, and otherwise the brake.
void controller_hold_speed(const Craft *craft, float speed, Command *command) {
    const CraftSpec *spec = &craft->spec;
    bool goes_backward = vec3_dot(craft->motion.velocity, craft->motion.forward) < 0;
    float now = goes_backward ? -craft->motion.speed : craft->motion.speed;
    float weight = spec->mass * STANDARD_GRAVITY;
    float to_close = spec->mass * (speed - now) / SPEED_RESPONSE_TIME;
    float drag = spec->drag * square(now);
    float friction = speed > 0 ? spec->skirt_friction * weight : 0;
    float force = to_close + drag + friction;
    command->thrust = clamp_float(force / spec->thrust, 0, 1);
    command->brake = clamp_float(-force / (spec->brake_friction * weight), 0, 1);
}

Command controller_command_for_velocity(const Craft *craft, Vec3 velocity) {
    Vec3 direction = vec3_unit_or(velocity, craft->motion.forward);
    float alignment =
        ramp(vec3_dot(direction, craft->motion.forward), ASTRAY_COSINE, ALIGNED_COSINE);
    Command command = {.steer = controller_steer_toward(craft, direction)};
    controller_hold_speed(craft, vec3_length(velocity) * alignment, &command);
    return command;
}

// ---- Hands
// Sixty times a second: from the plan to a command.

#define CLOSING_RATE 2.0F       // 1/s at which an error from the lane dies away.
#define DRIFT_RATE 6.0F         // 1/s, likewise for an error in the drift.
#define MAX_CORRECTION 13.0F    // m/s^2
#define FASTEST_DRIFT 6.0F      // m/s
#define STEEPEST_DRIFT 0.22F    // Of the speed.
#define PREVIEW_TIME 0.13F      // s by which the craft lags behind its controls.
#define LANE_SETTLING_RATE 1.0F // Lanes a second.
#define SIDE_SLACK 0.2F         // m beyond a side line
#define SPARE_GRIP_SHARE 0.4F   // Of the grip that a bend leaves, that it counts on.
#define EASING_SHARE 0.25F      // Of the excess over the grip, that it slows for at once.
#define MIN_SPARE_GRIP 3.0F     // m/s^2
#define WALKING_SPEED 9.0F      // m/s; any slower, and the nose says more than the velocity.
#define RECOVERY_SPEED 11.0F    // m/s
#define BOOST_HEADROOM 8.0F     // m/s under the limit

void driver_locate(Driver *driver) {
    const Track *track = driver->course->track;
    TrackPlace place = driver->racer->place;
    bool at_fork =
        route_section(&track->routes[place.route], place.section)->flags & SECTION_SHARED;
    if (at_fork && driver->plan.route != place.route) {
        Vec3 position = driver->craft->motion.pose.position;
        TrackPlace chosen =
            track_locate_on_route(track, driver->plan.route, position, place.lap_distance);
        bool is_between_ends =
            chosen.along > 0 && chosen.along < track->routes[chosen.route].length;
        if (chosen.edge_room > 0 && is_between_ends) {
            place = chosen;
        }
    }
    driver->place = place;
}

// The craft is between points 1 and 2 of the four. The lane's direction at each is from the point
// before to the point after, and it turns smoothly from the one to the other.
LaneFix driver_fix_on_lane(const Driver *driver, float lane) {
    const TrackPlace *place = &driver->place;
    const CraftMotion *motion = &driver->craft->motion;
    Vec3 points[4];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = course_lane_point(driver->course, place->route, place->section - 1 + i, lane);
    }
    Vec3 along =
        vec3_lerp(vec3_sub(points[2], points[0]), vec3_sub(points[3], points[1]), place->t);
    Vec3 nearest = vec3_lerp(points[1], points[2], place->t);
    LaneFix fix = {.forward = vec3_unit(vec3_on_plane(along, VEC3_UP))};
    fix.right = vec3_cross(fix.forward, VEC3_UP);
    Vec3 over_road = vec3_add_scaled(motion->pose.position, driver->craft->ground.normal,
                                     -driver->craft->spec.ride_height);
    fix.error = vec3_dot(vec3_sub(over_road, nearest), fix.right);
    fix.error_rate = vec3_dot(motion->velocity, fix.right);
    return fix;
}

// v = sqrt(a / curvature) in a bend, and v = sqrt(2 a s) before one: so using the share k of the
// grip and the brakes scales every limit by sqrt(k).
AcrossLanes driver_speed_limits(const Driver *driver, TrackPlace place) {
    AcrossLanes limits = course_speed_limits(driver->course, driver->craft->variant, place);
    float share = sqrtf(driver->skill.grip_use);
    return (AcrossLanes){limits.left * share, limits.ideal * share, limits.right * share};
}

// The acceleration to the right, in m/s^2, that holds a craft to a path of this curvature (1/m)
// at this speed, and that brings its sideways drift off that path (m/s) to the drift wanted.
// a = v^2 curvature + k (u_wanted - u). The hull takes time to swing, so a greater correction than
// MAX_CORRECTION could not be taken off again in time, and the craft would weave.
static float path_acceleration(float speed, float curvature, float drift, float wanted_drift) {
    float cornering = square(speed) * curvature;
    float correction = DRIFT_RATE * (wanted_drift - drift);
    return cornering + clamp_float(correction, -MAX_CORRECTION, MAX_CORRECTION);
}

// u = -k error, but no faster or steeper than a craft changes lane.
float drift_toward_path(float error, float speed) {
    float fastest = min_float(FASTEST_DRIFT, STEEPEST_DRIFT * speed);
    return clamp_float(-CLOSING_RATE * error, -fastest, fastest);
}

// A drift must be stopped again with whatever grip the bend leaves spare: u <= sqrt(2 a error).
static float drift_that_can_be_stopped(const Driver *driver, float error, float curvature) {
    const Craft *craft = driver->craft;
    float cornering = square(craft->motion.speed) * curvature * sign_of(error);
    float spare = max_float(craft_grip_here(craft) - cornering, 0);
    return sqrtf(2 * SPARE_GRIP_SHARE * max_float(spare, MIN_SPARE_GRIP) * fabsf(error));
}

// Toward the lane, but no nearer to a craft alongside than the plan allows. It gives way to that
// craft only as far as the road's side lines.
static float wanted_drift(const Driver *driver, const LaneFix *fix, TrackPlace ahead) {
    const DriverPlan *plan = &driver->plan;
    float speed = max_float(driver->craft->motion.speed, WALKING_SPEED);
    TrackPlace later = course_ahead(driver->course, ahead, speed / CLOSING_RATE);
    float curvature = lane_blend(course_curvatures(driver->course, later), plan->lane);
    float most = drift_that_can_be_stopped(driver, fix->error, curvature);
    float drift = clamp_float(drift_toward_path(fix->error, speed), -most, most);
    if (plan->least_drift < drift && drift < plan->most_drift) {
        return drift;
    }
    bool has_room = plan->least_drift <= plan->most_drift;
    drift = has_room ? clamp_float(drift, plan->least_drift, plan->most_drift)
                     : (plan->least_drift + plan->most_drift) / 2;
    AcrossLanes sides = course_offsets(driver->course, later);
    float offset = lane_blend(sides, plan->lane) + fix->error;
    return clamp_float(drift, drift_toward_path(offset - sides.left + SIDE_SLACK, speed),
                       drift_toward_path(offset - sides.right - SIDE_SLACK, speed));
}

static float limit_on_the_way(const Driver *driver, TrackPlace place) {
    AcrossLanes limits = driver_speed_limits(driver, place);
    return min_float(lane_blend(limits, driver->plan.lane),
                     lane_blend(limits, driver->settled_lane));
}

static float wanted_speed(const Driver *driver, TrackPlace ahead) {
    float limit = min_float(limit_on_the_way(driver, ahead), driver->plan.speed_cap);
    float margin = driver->skill.braking_margin + driver->personality->braking_margin;
    if (margin > 0) {
        TrackPlace early =
            course_ahead(driver->course, ahead, margin * driver->craft->motion.speed);
        limit = min_float(limit, limit_on_the_way(driver, early));
    }
    return limit;
}

// A craft that is running wide asks for more grip than there is. v^2 / r must then come down.
static float speed_within_grip(const Craft *craft, float acceleration, float curvature) {
    float grip = craft_grip_here(craft);
    float cornering = square(craft->motion.speed) * fabsf(curvature);
    float excess = acceleration * sign_of(curvature) - grip;
    if (excess <= 0 || cornering < grip / 2) {
        return INFINITY;
    }
    return craft->motion.speed * sqrtf(max_float(1 - EASING_SHARE * excess / cornering, 0));
}

// The drift off the lane as it will be when the steering acts. Steering by this damps a weave.
static float coming_drift(const Driver *driver, const LaneFix *fix, float from_road) {
    const Craft *craft = driver->craft;
    float curvature =
        lane_blend(course_curvatures(driver->course, driver->place), driver->plan.lane);
    float needed = square(craft->motion.speed) * curvature * craft->ground.normal.y;
    return fix->error_rate + PREVIEW_TIME * (controller_lateral_acceleration(craft) + from_road - needed);
}

// On banking the road's own push does some of the turning.
static float wanted_acceleration(const Driver *driver, const LaneFix *fix, float curvature,
                                 float drift) {
    Vec3 normal = driver->craft->ground.normal;
    float from_road = STANDARD_GRAVITY * vec3_dot(normal, fix->right);
    float in_plan = path_acceleration(driver->craft->motion.speed, curvature,
                                      coming_drift(driver, fix, from_road), drift);
    return in_plan * normal.y - from_road;
}

static Command follow_lane(const Driver *driver) {
    const Craft *craft = driver->craft;
    float speed = craft->motion.speed;
    TrackPlace ahead = course_ahead(driver->course, driver->place, PREVIEW_TIME * speed);
    LaneFix fix = driver_fix_on_lane(driver, driver->plan.lane);
    float curvature = lane_blend(course_curvatures(driver->course, ahead), driver->plan.lane);
    float drift = wanted_drift(driver, &fix, ahead);
    float acceleration = wanted_acceleration(driver, &fix, curvature, drift);

    Command command = {0};
    if (speed > WALKING_SPEED) {
        command.steer = controller_steer_for_acceleration(craft, acceleration);
    } else {
        Vec3 heading = vec3_add_scaled(fix.forward, fix.right, drift / WALKING_SPEED);
        command.steer = controller_steer_toward(craft, heading);
    }
    float target = wanted_speed(driver, ahead);
    controller_hold_speed(craft, min_float(target, speed_within_grip(craft, acceleration, curvature)),
                    &command);
    command.boost = driver->plan.boost && command.thrust == 1 && target > speed + BOOST_HEADROOM;
    command.thrust = min_float(command.thrust, driver->skill.throttle);
    return command;
}

static Command recover(const Driver *driver) {
    const Craft *craft = driver->craft;
    if (driver_is_doing(driver, ACTION_BACK_OUT)) {
        return (Command){.brake = 1};
    }
    Vec3 way = vec3_unit(vec3_sub(driver->plan.heading_for, craft->motion.pose.position));
    return controller_command_for_velocity(craft, vec3_scale(way, RECOVERY_SPEED));
}

Command driver_command(Driver *driver) {
    driver_locate(driver);
    float settling = LANE_SETTLING_RATE * TICKS_PER_COMMAND * TICK_SECONDS;
    driver->settled_lane = approach(driver->settled_lane, driver->plan.lane, settling);
    Command command =
        driver->machine.state == STATE_RECOVER ? recover(driver) : follow_lane(driver);
    command.fire = driver->plan.fire;
    command.rescue = driver->plan.rescue;
    return command;
}
