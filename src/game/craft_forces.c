#include "game/craft_dynamics.h"
#include "game/engine.h"

#define REVERSE_SHARE 0.5F         // Of the thrust.
#define REVERSE_SPEED 12.0F        // m/s at which the reverse thrust has faded out.
#define STANDSTILL 0.5F            // m/s forward, below which the brake reverses.
#define SLIPSTREAM_SAVING 0.25F    // Of the drag.
#define AIR_BRAKE_LOOSENING 1.6F   // Times the slip time, with one air brake out.
#define KEEL_SHARE_IN_AIR 0.4F     // Of its grip on the ground.
#define EXTRA_GRAVITY_IN_AIR 1.25F // Of the world's own: jumps are short and land firmly.

// F = T R (0, 0, -1)
Vec3 thrust_force(Quat rotation, float thrust) {
    Vec3 nose = quat_rotate(rotation, VEC3_FORWARD);
    return vec3_scale(nose, thrust);
}

// F = -(m v / dt + F_other), with |F| <= mu N
Vec3 dry_friction_force(Vec3 slip, Vec3 other_force, float mass, float limit, float time_step) {
    Vec3 to_stop = vec3_scale(slip, -mass / time_step);
    Vec3 to_hold = vec3_negate(other_force);
    return vec3_limit(vec3_add(to_stop, to_hold), limit);
}

// F = -m v_side / tau, with |F| <= mu N
float keel_force(float side_speed, float mass, float slip_time, float limit) {
    float wanted = -mass * side_speed / slip_time;
    return clamp_float(wanted, -limit, limit);
}

// The skirt's field presses on the ground with the craft's weight for as long as the ground is in
// reach, so a crest does not steal the steering: N = m g.
static float pressing_force(const Craft *craft) {
    return craft->spec.mass * STANDARD_GRAVITY;
}

static bool is_reversing(const Craft *craft) {
    bool can_drive = !craft->held && !craft->wrecked;
    return can_drive && craft->obeyed.brake > craft->obeyed.thrust &&
           vec3_dot(craft->motion.velocity, craft->motion.forward) < STANDSTILL;
}

static float engine_thrust(const Craft *craft, float turbo_gain) {
    const CraftSpec *spec = &craft->spec;
    if (craft->held) {
        return 0;
    }
    if (is_reversing(craft)) {
        float backward_speed = -vec3_dot(craft->motion.velocity, craft->motion.forward);
        float fade = ramp(backward_speed, REVERSE_SPEED, REVERSE_SPEED / 2);
        return -REVERSE_SHARE * spec->thrust * craft->obeyed.brake * fade;
    }
    float boost = craft->obeyed.boost ? spec->boost_thrust : 0;
    float turbo = craft->turbo_time > 0 ? turbo_gain * spec->thrust : 0;
    return spec->thrust * craft->obeyed.thrust + boost + turbo;
}

// F = -(c |v| + b) v: the hull's drag grows with the square of the speed, an air brake's with it.
static Vec3 air_force(const Craft *craft) {
    float hull = craft->spec.drag * (1 - SLIPSTREAM_SAVING * craft->slipstream);
    int brakes_out = craft->obeyed.left_air_brake + craft->obeyed.right_air_brake;
    float air_brakes = craft->spec.air_brake_drag * (float)brakes_out;
    return vec3_scale(craft->motion.velocity, -(hull * craft->motion.speed + air_brakes));
}

// A slide loses the power P = |F v_side|. Like a boat's, the keel turns a share e of that into
// drive along the nose: F_drive = e P v_ahead / |v|^2, which can never give back more than P.
static Vec3 cornering_force(const Craft *craft) {
    const CraftSpec *spec = &craft->spec;
    Vec3 side = vec3_unit(vec3_cross(craft->motion.forward, craft->footing.normal));
    float side_speed = vec3_dot(craft->motion.velocity, side);
    float ahead_speed = vec3_dot(craft->motion.velocity, craft->motion.forward);
    bool loosened = craft->obeyed.left_air_brake != craft->obeyed.right_air_brake;
    float slip_time = spec->slip_time * (loosened ? AIR_BRAKE_LOOSENING : 1);
    float hold = max_float(craft->footing.contact * craft->surface_grip, KEEL_SHARE_IN_AIR);

    float keel =
        keel_force(side_speed, spec->mass, slip_time, spec->grip * hold * pressing_force(craft));
    float lost_power = fabsf(keel * side_speed);
    float drive = spec->keel_efficiency * lost_power * ahead_speed /
                  max_float(square(craft->motion.speed), square(STANDSTILL));
    return vec3_add_scaled(vec3_scale(side, keel), craft->motion.forward, drive);
}

// The skirt and the brake are one dry friction, along the ground.
static Vec3 skirt_force(const GameEngine *engine, const Craft *craft, Vec3 other_force) {
    const CraftSpec *spec = &craft->spec;
    float brake = is_reversing(craft) ? 0 : craft->obeyed.brake;
    float coefficient = (spec->skirt_friction + brake * spec->brake_friction) * craft->surface_grip;
    float limit = coefficient * craft->footing.contact * pressing_force(craft);
    Vec3 push = vec3_add_scaled(other_force, engine->gravity, spec->mass);
    Vec3 normal = craft->footing.normal;
    return dry_friction_force(vec3_on_plane(craft->motion.velocity, normal),
                              vec3_on_plane(push, normal), spec->mass, limit, engine->time_step);
}

Vec3 craft_driving_force(const GameEngine *engine, const Craft *craft) {
    float thrust = engine_thrust(craft, engine->tuning.items[ITEM_TURBO].thrust_gain);
    Vec3 force = thrust_force(craft->motion.pose.rotation, thrust);
    force = vec3_add(force, air_force(craft));
    force = vec3_add(force, cornering_force(craft));
    if (craft->push_time > 0) {
        force = vec3_add_scaled(force, craft->push, craft->spec.mass);
    }
    if (craft->footing.contact == 0) {
        return vec3_add_scaled(force, engine->gravity, EXTRA_GRAVITY_IN_AIR * craft->spec.mass);
    }
    return vec3_add(force, skirt_force(engine, craft, force));
}

// Thrust balances drag and friction: T = c v^2 + mu m g.
float craft_top_speed(const CraftSpec *spec) {
    float friction = spec->skirt_friction * spec->mass * STANDARD_GRAVITY;
    return sqrtf(max_float(spec->thrust - friction, 0) / spec->drag);
}

float craft_grip(const CraftSpec *spec) {
    return spec->grip * STANDARD_GRAVITY;
}

float craft_grip_here(const Craft *craft) {
    return craft_grip(&craft->spec) * craft->surface_grip;
}

float craft_braking(const CraftSpec *spec) {
    return (spec->skirt_friction + spec->brake_friction) * STANDARD_GRAVITY;
}
