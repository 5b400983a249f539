#include "game/craft_dynamics.h"
#include "game/engine.h"

#define HALF_LOCK 0.5F

// Locks a second: each is a share of the lock over the seconds that it takes.
#define RUDDER_RATE_TO_HALF (HALF_LOCK / 0.09F)
#define RUDDER_RATE_TO_FULL (HALF_LOCK / 0.13F)
#define RUDDER_RATE_TO_CENTRE 10.0F

#define TURN_SHARE_AT_SPEED 0.55F   // Of the turn rate, that is left at this speed:
#define EASED_SPEED 70.0F           // m/s
#define MAX_YAW_ACCELERATION 30.0F  // rad/s^2
#define WEATHERVANE_RATE 6.0F       // rad/s for each radian of slide beyond the keel's grip
#define WEATHERVANE_MIN_SPEED 10.0F // m/s; the fins need air to work.

#define LEVELLING_RATE 7.0F  // rad/s: the natural frequency of the attitude in the air
#define MAX_PITCH 0.4F       // The tangent by which the pitch command tilts the nose.
#define MIN_JUMP_SPEED 35.0F // m/s: a slower craft does not point its nose down a fall.
#define PATH_FOLLOWING 0.5F  // The share of a jump's climb or fall that the nose follows.

float rudder_follow(float rudder, float wanted, float time_step) {
    float rate = fabsf(rudder) < HALF_LOCK ? RUDDER_RATE_TO_HALF : RUDDER_RATE_TO_FULL;
    bool is_counter_steering = rudder * wanted < 0;
    if (is_counter_steering) {
        rate = 2 * RUDDER_RATE_TO_CENTRE;
    } else if (fabsf(wanted) < fabsf(rudder)) {
        rate = RUDDER_RATE_TO_CENTRE;
    }
    return approach(rudder, wanted, rate * time_step);
}

float craft_turn_rate(const CraftSpec *spec, float speed) {
    return spec->turn_rate * lerp(1, TURN_SHARE_AT_SPEED, ramp(speed, 0, EASED_SPEED));
}

// torque = R I R^T a: into the body's axes, where the inertia is three numbers, and out again.
Vec3 torque_for_acceleration(Quat rotation, Vec3 inertia, Vec3 acceleration) {
    Vec3 in_body_axes = quat_unrotate(rotation, acceleration);
    Vec3 torque = vec3_mul(inertia, in_body_axes);
    return quat_rotate(rotation, torque);
}

// Once the keel has no more to give, the fins swing the nose back toward the velocity. So full
// lock holds a drift, and does not spin the craft. In rad/s to the right.
static float weathervane_rate(const Craft *craft) {
    float side_speed = vec3_dot(craft->motion.velocity, craft->motion.right);
    float keel_is_full_at = craft_grip(&craft->spec) * craft->spec.slip_time;
    float excess = side_speed - clamp_float(side_speed, -keel_is_full_at, keel_is_full_at);
    return WEATHERVANE_RATE * excess / max_float(craft->motion.speed, WEATHERVANE_MIN_SPEED);
}

// a = (w_wanted - w) / T, about the ground's normal. A turn to the right is a negative spin.
static Vec3 yaw_acceleration(const Craft *craft, float time_step) {
    const Command *obeyed = &craft->obeyed;
    float air_brake = (float)(obeyed->right_air_brake - obeyed->left_air_brake);
    float to_the_right = obeyed->steer * craft_turn_rate(&craft->spec, craft->motion.speed) +
                         air_brake * craft->spec.air_brake_turn;
    float wanted = craft->held ? 0 : -(to_the_right + weathervane_rate(craft));
    float shortfall = wanted - vec3_dot(craft->motion.spin, craft->footing.normal);
    float acceleration = shortfall / max_float(YAW_RESPONSE_TIME, time_step);
    return vec3_scale(craft->footing.normal,
                      clamp_float(acceleration, -MAX_YAW_ACCELERATION, MAX_YAW_ACCELERATION));
}

// Upright, but tipped back to raise the nose for a climb or for the pitch command.
static Vec3 wanted_up(const Craft *craft) {
    Vec3 heading = vec3_unit(vec3_on_plane(craft->motion.forward, VEC3_UP));
    float climb = craft->motion.velocity.y / max_float(craft->motion.speed, MIN_JUMP_SPEED);
    float tilt = PATH_FOLLOWING * climb + MAX_PITCH * craft->obeyed.pitch;
    return vec3_unit(vec3_add_scaled(VEC3_UP, heading, -tilt));
}

// A critically damped spring on the tilt e: a = w^2 e - 2 w spin. A craft on its back rolls over.
static Vec3 levelling_acceleration(const Craft *craft, float time_step) {
    const CraftMotion *motion = &craft->motion;
    Vec3 up = wanted_up(craft);
    Vec3 axis = vec3_unit_or(vec3_cross(motion->up, up), motion->forward);
    Vec3 tilt = vec3_scale(axis, trig_acos(vec3_dot(motion->up, up)));
    Vec3 tumble = vec3_on_plane(motion->spin, motion->up);
    float rate = min_float(LEVELLING_RATE, STIFFEST_SPRING / time_step);
    return vec3_add_scaled(vec3_scale(tilt, square(rate)), tumble, -2 * rate);
}

Vec3 craft_steering_torque(const GameEngine *engine, const Craft *craft) {
    Vec3 acceleration = yaw_acceleration(craft, engine->time_step);
    if (craft->footing.contact < 1) {
        Vec3 levelling = levelling_acceleration(craft, engine->time_step);
        acceleration = vec3_add_scaled(acceleration, levelling, 1 - craft->footing.contact);
    }
    return torque_for_acceleration(craft->motion.pose.rotation, craft->inertia, acceleration);
}
