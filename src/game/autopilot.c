// What every computer pilot does alike, in a race or an arena: control and gunnery.
#include "game/autopilot.h"

#include "game/craft_dynamics.h"
#include "game/items.h"
#include "hover/ai.h"

// ---- The controller

#define SLIP_RESPONSE_TIME 0.1F     // s in which the nose is brought to the slip angle wanted.
#define HEADING_RESPONSE_TIME 0.22F // s
#define SPEED_RESPONSE_TIME 0.15F   // s
#define SLIP_BEYOND_GRIP 1.15F // Past the keel's limit, more slip gains only the thrust's part.
#define MAX_SLIP_SINE 0.6F
#define MIN_SPEED 1.0F // m/s, to divide by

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
    return max_float(craft->thrust, 0) / craft->spec.mass;
}

// m/s^2 that a full drift to this side would add to the keel's grip, with the air brakes as they
// are.
static float drift_bite(const Craft *craft, float side) {
    bool is_out = craft_air_brake_side(craft) * side > 0;
    return is_out ? craft_drift_grip_here(craft) - craft_grip_here(craft) : 0;
}

// a = (v / tau + T / m) sin b for the slip angle b, until the keel has no more to give. Beyond
// that, a drift bites.
float controller_lateral_acceleration(const Craft *craft) {
    float grip = craft_grip_here(craft);
    float slip = slip_of(craft);
    float keel = clamp_float(craft->motion.speed / craft->spec.slip_time * slip, -grip, grip);
    float drift = sign_of(slip) * craft_drift_depth(craft) * drift_bite(craft, slip);
    return keel + drift + thrust_of(craft) * slip;
}

// That equation, run backward: the sine of the slip angle that gives an acceleration.
static float slip_for_acceleration(const Craft *craft, float acceleration) {
    float keel = max_float(craft->motion.speed, MIN_SPEED) / craft->spec.slip_time;
    float keel_is_full_at = craft_grip_here(craft) / keel;
    float slope = keel + thrust_of(craft);
    float slip = min_float(fabsf(acceleration) / slope, SLIP_BEYOND_GRIP * keel_is_full_at);
    float bite = drift_bite(craft, acceleration);
    float beyond_keel = fabsf(acceleration) - slope * keel_is_full_at;
    if (bite > 0 && beyond_keel > 0) {
        float drift_slope = bite / DRIFT_SLIP + thrust_of(craft);
        slip =
            keel_is_full_at + min_float(beyond_keel / drift_slope, SLIP_BEYOND_GRIP * DRIFT_SLIP);
    }
    return sign_of(acceleration) * min_float(slip, MAX_SLIP_SINE);
}

// The nose must turn as fast as the path does, w = a / v, and a little more to reach the slip
// angle. An air brake that is out gives some of that turn.
float controller_steer_for_acceleration(const Craft *craft, float acceleration) {
    float speed = max_float(craft->motion.speed, MIN_SPEED);
    float path_rate = controller_lateral_acceleration(craft) / speed;
    float slip_rate =
        (slip_for_acceleration(craft, acceleration) - slip_of(craft)) / SLIP_RESPONSE_TIME;
    float air_brake = craft_air_brake_side(craft) * craft->spec.air_brake_turn;
    return steer_for_turn_rate(craft, path_rate + slip_rate - air_brake);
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

// Cosines of the angle between the nose and the heading.
#define AHEAD_COSINE 0.88F    // Nearer than this, it goes at full speed;
#define HARD_TURN_COSINE 0.8F // further than this, it uses an air brake to come round;
#define ABEAM_COSINE 0.2F     // and further than this, it goes at its turning speed.

Command controller_follow_heading(const Craft *craft, Vec3 heading, float speed,
                                  float turning_speed) {
    Command command = {.steer = controller_steer_toward(craft, heading)};
    float alignment = vec3_dot(heading, craft->motion.forward);
    float t = ramp(alignment, ABEAM_COSINE, AHEAD_COSINE);
    controller_hold_speed(craft, lerp(min_float(speed, turning_speed), speed, t), &command);
    bool turns_hard = alignment < HARD_TURN_COSINE && speed > 0;
    command.left_air_brake = turns_hard && command.steer < 0;
    command.right_air_brake = turns_hard && command.steer > 0;
    return command;
}

// ---- Gunnery

#define WORN_HULL 0.6F // Below this fraction of its hull, it uses a repair.

// A shot keeps its craft's velocity, so the lead is worked out in the craft's own frame. A target
// that no shot can catch is aimed at directly, and then the result is false.
static bool lead(const Craft *craft, const GunneryTarget *target, Vec3 *aim) {
    Vec3 offset = vec3_sub(target->position, craft->motion.pose.position);
    Vec3 velocity = vec3_sub(target->velocity, craft->motion.velocity);
    bool can_lead = craft->item.speed > 0 && ai_lead_shot(offset, velocity, craft->item.speed, aim);
    *aim = quat_rotate(quat_from_axis_angle(VEC3_UP, target->aim_error), can_lead ? *aim : offset);
    return can_lead;
}

Vec3 gunnery_aim(const Craft *craft, const GunneryTarget *target) {
    Vec3 aim;
    lead(craft, target, &aim);
    return aim;
}

// The shot flies straight for the time t while the target turns or dodges: it misses by a t^2 / 2.
// It must also lie within the gun's swivel, and burst clear of the craft that fires it.
static bool has_a_shot(const Craft *craft, const GunneryTarget *target, float max_miss) {
    Vec3 aim;
    if (target == NULL || !lead(craft, target, &aim)) {
        return false;
    }
    float range = vec3_length(aim);
    float miss = target->acceleration * square(range / craft->item.speed) / 2;
    return miss < max_miss && range > craft->item.blast_radius &&
           vec3_dot(aim, craft->motion.forward) > range * trig_cos(AIM_SWIVEL);
}

// An attack is one burst of the gun, or one missile, and then a rest. A pilot rests after a chance
// that it lets go as well.
static bool attack(Gunner *gunner, ItemKind weapon, const GunneryStyle *style, Random *random,
                   float elapsed) {
    bool fires = gunner->burst_time > 0 || random_chance(random, style->keenness);
    gunner->burst_time += elapsed;
    if (!fires || gunner->burst_time > (weapon == ITEM_GUN ? style->burst_time : 0)) {
        gunner->burst_time = 0;
        gunner->cooldown = style->rest_time;
    }
    return fires;
}

// For any item but a gun or a missile.
static bool is_time_for(ItemKind item, const GunnerySituation *situation, bool is_stale) {
    switch (item) {
    case ITEM_MINE:
        return situation->may_lay_mine && (situation->mine_has_victim || is_stale);
    case ITEM_SHIELD:
        return situation->is_threatened || is_stale;
    case ITEM_TURBO:
        return situation->has_room_for_turbo;
    case ITEM_REPAIR:
        return situation->hull < WORN_HULL || is_stale;
    default:
        return false;
    }
}

bool gunner_update(Gunner *gunner, const Craft *craft, const GunnerySituation *situation,
                   const GunneryStyle *style, Random *random, float elapsed) {
    ItemKind item = craft->item.kind;
    bool uses;
    if (item_is_shot(item)) {
        uses = gunner->cooldown <= 0 && has_a_shot(craft, situation->target, style->max_miss) &&
               attack(gunner, item, style, random, elapsed);
    } else {
        uses = is_time_for(item, situation, gunner->item_time >= style->max_hold_time);
    }
    gunner->cooldown = max_float(gunner->cooldown - elapsed, 0);
    gunner->item_time = item != ITEM_NONE && !uses ? gunner->item_time + elapsed : 0;
    return uses;
}
