// What every computer pilot does alike, in a race or an arena.
#include "game/autopilot.h"

#include "game/craft_dynamics.h"

// ---- The controller

#define SLIP_RESPONSE_TIME 0.1F     // s in which the nose is brought to the slip angle wanted.
#define HEADING_RESPONSE_TIME 0.22F // s
#define SPEED_RESPONSE_TIME 0.15F   // s
#define SLIP_BEYOND_GRIP 1.15F // Past the keel's limit, more slip gains only the thrust's part.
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

// a = (v / tau + T / m) sin b for the slip angle b, until the keel has no more to give.
float controller_lateral_acceleration(const Craft *craft) {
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
    float max_slip = min_float(SLIP_BEYOND_GRIP * grip / keel, MAX_SLIP_SINE);
    float wanted_slip = clamp_float(acceleration / (keel + thrust_of(craft)), -max_slip, max_slip);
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
