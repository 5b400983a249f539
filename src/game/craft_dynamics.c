// The forces and torques on a craft: thrust, drag and grip, the hover springs, and steering.
#include "game/craft_dynamics.h"

#include "game/engine.h"
#include "physics/world.h"
#include "physics/world_queries.h"

// ---- Speed classes

float craft_pace(const CraftSpec *spec) {
    static const float PACES[SPEED_CLASSES] = {1, 1.25F, 1.5F};
    return PACES[spec->speed_class];
}

// Dynamic similarity: a craft k times as fast would follow the same path if all its forces were
// k^2 times as great. The thrust, the springs and the gravity in a jump are, so hills and gaps ride
// alike in every class. The grip and the brakes grow only by k^1.5, so bends ask for more.
CraftSpec craft_spec_in_class(const CraftSpec *row, SpeedClass speed_class) {
    CraftSpec spec = *row;
    spec.speed_class = speed_class;
    float pace = craft_pace(&spec);
    float root = sqrtf(pace);
    spec.thrust *= square(pace);
    spec.boost_thrust *= square(pace);
    spec.skirt_friction *= square(pace);
    spec.air_brake_drag *= pace;
    spec.grip *= pace * root;
    spec.brake_friction *= pace * root;
    spec.turn_rate *= root;
    spec.air_brake_turn *= root;
    spec.slip_time /= root;
    return spec;
}

// ---- Drifts and side shifts

#define DRIFT_BITE 10.0F      // m/s^2 that a drift adds to the grip, for each rad/s of its turn.
#define MIN_DRIFT_SPEED 15.0F // m/s; an air brake needs air to work.
#define SHIFT_DISTANCE 3.0F   // m
#define SHIFT_DURATION 0.36F  // s

float craft_drift_grip(const CraftSpec *spec) {
    return craft_grip(spec) + DRIFT_BITE * craft_pace(spec) * spec->air_brake_turn;
}

float craft_drift_grip_here(const Craft *craft) {
    return craft_drift_grip(&craft->spec) * craft->surface_grip;
}

float craft_air_brake_side(const Craft *craft) {
    return (float)(craft->obeyed.right_air_brake - craft->obeyed.left_air_brake);
}

// m/s to the right that a side shift adds, `later` seconds from now. It rises steadily and falls
// again, so the craft ends on a parallel path; the area under that triangle is the distance.
static float shift_speed(const Craft *craft, float later) {
    float time = SHIFT_INTERVAL - craft->shift_time + later;
    float peak = 2 * SHIFT_DISTANCE / SHIFT_DURATION;
    return craft->shift_side * peak * ramp(fabsf(time - SHIFT_DURATION / 2), SHIFT_DURATION / 2, 0);
}

// To the right, along the ground.
static Vec3 side_axis(const Craft *craft) {
    return vec3_unit(vec3_cross(craft->motion.forward, craft->ground.normal));
}

// m/s at which it slides to the right. A side shift is meant, so nothing resists that.
static float slide_speed(const Craft *craft) {
    return vec3_dot(craft->motion.velocity, side_axis(craft)) - shift_speed(craft, 0);
}

// The slide at which the keel's force reaches its limit: m v / tau = mu N.
static float max_keel_slide(const Craft *craft) {
    return craft_grip_here(craft) * craft->spec.slip_time;
}

bool craft_is_sliding(const Craft *craft) {
    return fabsf(slide_speed(craft)) > max_keel_slide(craft);
}

float craft_drift_depth(const Craft *craft) {
    float side = craft_air_brake_side(craft);
    if (side == 0 || craft->motion.speed < MIN_DRIFT_SPEED) {
        return 0;
    }
    float excess = -side * slide_speed(craft) - max_keel_slide(craft);
    return craft->ground.contact * ramp(excess / craft->motion.speed, 0, DRIFT_SLIP);
}

// ---- Driving forces

#define REVERSE_FRACTION 0.5F   // Of the thrust.
#define REVERSE_SPEED 12.0F     // m/s at which the reverse thrust has faded out.
#define STANDSTILL 0.5F         // m/s forward, below which the brake reverses.
#define SLIPSTREAM_SAVING 0.25F // Of the drag.
#define DAMAGED_POWER 0.8F // The fraction of the thrust that is left with the last of the hull.
#define KEEL_FRACTION_IN_AIR 0.4F // Of its grip on the ground.
#define GRAVITY_IN_AIR 2.25F      // Times the world's own: jumps are short and land firmly.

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

// The kick from a drift or a launch follows the throttle, so it never spoils a pilot's braking.
static float engine_thrust(const GameEngine *engine, const Craft *craft) {
    const CraftSpec *spec = &craft->spec;
    if (craft->held) {
        return 0;
    }
    if (is_reversing(craft)) {
        float backward_speed = -vec3_dot(craft->motion.velocity, craft->motion.forward);
        float fade = ramp(backward_speed, REVERSE_SPEED, REVERSE_SPEED / 2);
        return -REVERSE_FRACTION * spec->thrust * craft->obeyed.brake * fade;
    }
    float damage = craft->racing ? ramp(craft_hull(engine, craft), SOUND_HULL, LAST_HULL) : 0;
    float kick = craft->kick_time > 0 ? spec->boost_thrust : 0;
    float throttled = spec->thrust * lerp(1, DAMAGED_POWER, damage) + kick;
    float boost = craft->obeyed.boost ? spec->boost_thrust : 0;
    float turbo_gain = craft->turbo_time > 0 ? engine->tuning.items[ITEM_TURBO].thrust_gain : 0;
    return throttled * craft->obeyed.thrust + boost + turbo_gain * spec->thrust;
}

// F = -(c |v| + b) v: the hull's drag grows with the square of the speed, an air brake's with it.
// A side shift costs as much as one more air brake.
static Vec3 air_force(const Craft *craft) {
    float hull = craft->spec.drag * (1 - SLIPSTREAM_SAVING * craft->slipstream);
    int brakes_out =
        craft->obeyed.left_air_brake + craft->obeyed.right_air_brake + (shift_speed(craft, 0) != 0);
    float air_brakes = craft->spec.air_brake_drag * (float)brakes_out;
    return vec3_scale(craft->motion.velocity, -(hull * craft->motion.speed + air_brakes));
}

// A slide loses the power P = |F v_side|. Like a boat's, the keel turns a fraction e of that into
// drive along the nose: F_drive = e P v_ahead / |v|^2, which can never give back more than P.
static Vec3 cornering_force(const Craft *craft) {
    const CraftSpec *spec = &craft->spec;
    float side_speed = slide_speed(craft);
    float ahead_speed = vec3_dot(craft->motion.velocity, craft->motion.forward);
    float hold = max_float(craft->ground.contact * craft->surface_grip, KEEL_FRACTION_IN_AIR);
    float bite = craft_drift_depth(craft) * (craft_drift_grip_here(craft) - craft_grip_here(craft));

    float limit = spec->grip * hold * pressing_force(craft);
    float keel = keel_force(side_speed, spec->mass, spec->slip_time, limit) +
                 craft_air_brake_side(craft) * spec->mass * bite;
    float lost_power = fabsf(keel * side_speed);
    float drive = spec->keel_efficiency * lost_power * ahead_speed /
                  max_float(square(craft->motion.speed), square(STANDSTILL));
    return vec3_add_scaled(vec3_scale(side_axis(craft), keel), craft->motion.forward, drive);
}

// m/s^2. In a stunt the road's field turns the world's gravity toward the road.
static Vec3 felt_gravity(const GameEngine *engine, const Craft *craft) {
    return vec3_add_scaled(engine->gravity, vec3_sub(craft->field.vertical, VEC3_UP),
                           engine->gravity.y);
}

// F = m (g_felt - g + w x v). The last term bends the path as fast as the road turns, so the
// springs carry the same load in a loop as on a straight. Like a magnet's force, it does no work.
static Vec3 field_force(const GameEngine *engine, const Craft *craft) {
    Vec3 turned = vec3_sub(felt_gravity(engine, craft), engine->gravity);
    Vec3 centripetal = vec3_cross(craft->field.spin, craft->motion.velocity);
    return vec3_scale(vec3_add(turned, centripetal), craft->spec.mass);
}

// The skirt and the brake are one dry friction, along the ground.
static Vec3 skirt_force(const GameEngine *engine, const Craft *craft, Vec3 other_force) {
    const CraftSpec *spec = &craft->spec;
    float brake = is_reversing(craft) ? 0 : craft->obeyed.brake;
    float coefficient = (spec->skirt_friction + brake * spec->brake_friction) * craft->surface_grip;
    float limit = coefficient * craft->ground.contact * pressing_force(craft);
    Vec3 push = vec3_add_scaled(other_force, engine->gravity, spec->mass);
    Vec3 normal = craft->ground.normal;
    return dry_friction_force(vec3_on_plane(craft->motion.velocity, normal),
                              vec3_on_plane(push, normal), spec->mass, limit, engine->time_step);
}

// F = m du/dt, for the shift's speed u.
static Vec3 shift_force(const Craft *craft, float time_step) {
    float change = shift_speed(craft, time_step) - shift_speed(craft, 0);
    return vec3_scale(side_axis(craft), craft->spec.mass * change / time_step);
}

void drive_update(GameEngine *engine, Craft *craft) {
    float mass = craft->spec.mass;
    float pace = craft_pace(&craft->spec);
    craft->thrust = engine_thrust(engine, craft);
    Vec3 force = thrust_force(craft->motion.pose.rotation, craft->thrust);
    force = vec3_add(force, air_force(craft));
    force = vec3_add(force, cornering_force(craft));
    force = vec3_add(force, shift_force(craft, engine->time_step));
    force = vec3_add(force, field_force(engine, craft));
    if (craft->push_time > 0) {
        force = vec3_add_scaled(force, craft->push, pace * mass);
    }
    if (craft->ground.contact == 0) {
        force = vec3_add_scaled(force, felt_gravity(engine, craft),
                                (GRAVITY_IN_AIR * square(pace) - 1) * mass);
    } else {
        force = vec3_add(force, skirt_force(engine, craft, force));
    }
    physics_apply_force(engine->world, craft->body, force);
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

// ---- Hover springs
// A ray-cast suspension: a damped spring along a ray from each corner of the hull.

enum { FRONT_LEFT, FRONT_RIGHT, BACK_LEFT, BACK_RIGHT, CORNERS };

// m, in the hull's frame
static const Vec3 MOUNTS[CORNERS] = {
    [FRONT_LEFT] = {-0.8F, 0, -1.4F},
    [FRONT_RIGHT] = {0.8F, 0, -1.4F},
    [BACK_LEFT] = {-0.8F, 0, 1.4F},
    [BACK_RIGHT] = {0.8F, 0, 1.4F},
};

#define LEAN_SLOPE 0.2F // The hull rolls into a turn by this tangent: 11 degrees at full lock.
#define MAX_TURN_PER_TICK 0.2F // rad of a spring's cycle; any stiffer, and it would be unstable.

typedef struct HoverRay {
    Vec3 mount; // m, in the world
    bool found;
    PhysicsHit ground;
} HoverRay;

// F = m (g + w^2 (h0 - h) - 2 z w dh/dt)
float hover_spring_force(HoverSpring spring, float height, float climb_rate) {
    float stiffness = square(spring.natural_rate);
    float damping = 2 * spring.damping_ratio * spring.natural_rate;
    float lift = spring.gravity + stiffness * (spring.rest_height - height) - damping * climb_rate;
    return spring.mass * max_float(lift, -HOVER_PULL);
}

static void cast_hover_rays(const GameEngine *engine, const Craft *craft, HoverRay *rays) {
    _Static_assert((int)CORNERS == (int)PACKET_RAYS, "the hover rays are cast as one packet");
    PhysicsRay down[CORNERS];
    PhysicsHit hits[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        down[i] = (PhysicsRay){transform_to_world(craft->motion.pose, MOUNTS[i]),
                               vec3_negate(craft->motion.up), HOVER_RANGE};
    }
    physics_cast_packet(engine->world, down, (PhysicsFilter){.mask = LAYER_GROUND}, hits);
    for (int i = 0; i < CORNERS; i++) {
        rays[i] = (HoverRay){down[i].origin, !handle_is_none(hits[i].body), hits[i]};
    }
}

// The plane through all four feet rides over the facets of a mesh, whose own normals would jolt
// the dampers at each edge.
static Vec3 normal_across_feet(const HoverRay *rays) {
    Vec3 one_diagonal = vec3_sub(rays[FRONT_RIGHT].ground.point, rays[BACK_LEFT].ground.point);
    Vec3 other_diagonal = vec3_sub(rays[FRONT_LEFT].ground.point, rays[BACK_RIGHT].ground.point);
    return vec3_cross(one_diagonal, other_diagonal);
}

static CraftGround contact_from(const HoverRay *rays, const CraftMotion *motion) {
    Vec3 point_sum = VEC3_ZERO;
    Vec3 normal_sum = VEC3_ZERO;
    int found = 0;
    for (int i = 0; i < CORNERS; i++) {
        if (rays[i].found) {
            point_sum = vec3_add(point_sum, rays[i].ground.point);
            normal_sum = vec3_add(normal_sum, rays[i].ground.normal);
            found++;
        }
    }
    Vec3 normal = found == CORNERS ? normal_across_feet(rays) : normal_sum;
    return (CraftGround){.contact = (float)found / CORNERS,
                         .point = vec3_scale(point_sum, 1 / (float)max_int(found, 1)),
                         .normal = vec3_unit_or(normal, motion->up)};
}

// The springs on the inner side of a turn rest lower, which leans the hull into it. Each is
// described in the standard class's time, which in a faster class runs `pace` times as quickly.
static HoverSpring spring_at(const GameEngine *engine, const Craft *craft, int corner) {
    const CraftSpec *spec = &craft->spec;
    float pace = craft_pace(spec);
    return (HoverSpring){
        .mass = square(pace) * spec->mass / CORNERS,
        .gravity = -vec3_dot(felt_gravity(engine, craft), craft->ground.normal) / square(pace),
        .rest_height = spec->ride_height - LEAN_SLOPE * craft->obeyed.steer * MOUNTS[corner].x,
        .natural_rate =
            min_float(spec->spring_rate, MAX_TURN_PER_TICK / (pace * engine->time_step)),
        .damping_ratio = spec->spring_damping};
}

// The ground takes the opposite force, which matters when it is a loose body. The dampers do not
// resist the turning of the road itself.
static void push_off_ground(GameEngine *engine, const Craft *craft, int corner,
                            const HoverRay *ray) {
    Vec3 normal = craft->ground.normal;
    Vec3 carried =
        vec3_cross(craft->carried_spin, vec3_sub(ray->mount, craft->motion.pose.position));
    Vec3 velocity =
        vec3_sub(physics_body_velocity_at(engine->world, craft->body, ray->mount), carried);
    float lift = hover_spring_force(spring_at(engine, craft, corner), ray->ground.distance,
                                    vec3_dot(velocity, normal) / craft_pace(&craft->spec));
    physics_apply_force_at(engine->world, craft->body, vec3_scale(normal, lift), ray->mount);
    if (body_is_dynamic(world_body(engine->world, ray->ground.body.index))) {
        physics_apply_force_at(engine->world, ray->ground.body, vec3_scale(normal, -lift),
                               ray->ground.point);
    }
}

void hover_update(GameEngine *engine, Craft *craft) {
    HoverRay rays[CORNERS];
    cast_hover_rays(engine, craft, rays);
    craft->ground = contact_from(rays, &craft->motion);
    for (int i = 0; i < CORNERS; i++) {
        if (rays[i].found) {
            push_off_ground(engine, craft, i, &rays[i]);
        }
    }
}

// ---- Steering

#define HALF_LOCK 0.5F

// Locks a second: each is a fraction of the lock over the seconds that it takes.
#define RUDDER_RATE_TO_HALF (HALF_LOCK / 0.09F)
#define RUDDER_RATE_TO_FULL (HALF_LOCK / 0.13F)
#define RUDDER_RATE_TO_CENTRE 10.0F

#define TURN_FRACTION_AT_SPEED 0.55F // Of the turn rate, that is left at this speed:
#define EASED_SPEED 70.0F            // m/s
#define MAX_YAW_ACCELERATION 30.0F   // rad/s^2
#define WEATHERVANE_RATE 6.0F        // rad/s for each radian of slide beyond the keel's grip
#define WEATHERVANE_MIN_SPEED 10.0F  // m/s; the fins need air to work.
#define WALL_WAKE_TIME 0.3F // s after touching a wall in which the fins do not work either.
#define MAX_TWIST 0.5F      // rad; a hull that is wedged cannot turn back, and must not wind up.
#define UNTWIST_TIME 0.08F  // s in which it turns back by the angle that a wall turned it.

#define LEVELLING_RATE 7.0F  // rad/s: the natural frequency of the attitude in the air
#define MAX_PITCH 0.4F       // The tangent by which the pitch command tilts the nose.
#define MIN_JUMP_SPEED 35.0F // m/s: a slower craft does not point its nose down a fall.
#define PATH_FOLLOWING 0.5F  // The fraction of a jump's climb or fall that the nose follows.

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
    float easing = ramp(speed, 0, EASED_SPEED * craft_pace(spec));
    return spec->turn_rate * lerp(1, TURN_FRACTION_AT_SPEED, easing);
}

// torque = R I R^T a: into the body's axes, where the inertia is three numbers, and out again.
Vec3 torque_for_acceleration(Quat rotation, Vec3 inertia, Vec3 acceleration) {
    Vec3 in_body_axes = quat_unrotate(rotation, acceleration);
    Vec3 torque = vec3_mul(inertia, in_body_axes);
    return quat_rotate(rotation, torque);
}

// Once the keel has no more to give, the fins swing the nose back toward the velocity. So full
// lock holds a slide, and does not spin the craft. An air brake lets the tail out further, to
// where the drift bites fully. Beside a wall the fins would steer along it, so there they rest.
// In rad/s to the right.
static float weathervane_rate(const Craft *craft) {
    if (craft->off_wall_time < WALL_WAKE_TIME) {
        return 0;
    }
    float slide = slide_speed(craft);
    float allowed = craft_grip(&craft->spec) * craft->spec.slip_time;
    if (craft_air_brake_side(craft) * slide < 0) {
        allowed += DRIFT_SLIP * craft->motion.speed;
    }
    float excess = slide - clamp_float(slide, -allowed, allowed);
    return WEATHERVANE_RATE * excess / max_float(craft->motion.speed, WEATHERVANE_MIN_SPEED);
}

// a = (w_wanted - w) / T, about the ground's normal. A turn to the right is a negative spin.
static float yaw_acceleration(const Craft *craft, float untwisting, float time_step) {
    float to_the_right = craft->obeyed.steer * craft_turn_rate(&craft->spec, craft->motion.speed) +
                         craft_air_brake_side(craft) * craft->spec.air_brake_turn;
    float wanted = craft->held ? 0 : untwisting - (to_the_right + weathervane_rate(craft));
    float acceleration = (wanted - craft->yaw_rate) / max_float(YAW_RESPONSE_TIME, time_step);
    return clamp_float(acceleration, -MAX_YAW_ACCELERATION, MAX_YAW_ACCELERATION);
}

// A wall pushes on a corner of the hull, which would swing the nose down the road. Whatever spin
// the craft did not give itself is therefore taken off at once, and the angle that this spin has
// already turned it is steered back. In rad/s^2 about the ground's normal.
static float update_yaw(Craft *craft, bool is_on_wall, float time_step) {
    float spin = vec3_dot(craft->motion.spin, craft->ground.normal);
    if (is_on_wall) {
        craft->wall_twist += (spin - craft->yaw_rate) * time_step;
    } else {
        craft->yaw_rate = spin;
    }
    float untwisting = -craft->wall_twist / max_float(UNTWIST_TIME, time_step);
    untwisting = clamp_float(untwisting, -craft->spec.turn_rate, craft->spec.turn_rate);
    craft->wall_twist =
        clamp_float(craft->wall_twist + untwisting * time_step, -MAX_TWIST, MAX_TWIST);
    craft->yaw_rate += yaw_acceleration(craft, untwisting, time_step) * time_step;
    return (craft->yaw_rate - spin) / time_step;
}

// Upright, but tipped back to raise the nose for a climb or for the pitch command.
static Vec3 wanted_up(const Craft *craft) {
    Vec3 vertical = craft->field.vertical;
    Vec3 heading = vec3_unit(vec3_on_plane(craft->motion.forward, vertical));
    float climb =
        vec3_dot(craft->motion.velocity, vertical) / max_float(craft->motion.speed, MIN_JUMP_SPEED);
    float tilt = PATH_FOLLOWING * climb + MAX_PITCH * craft->obeyed.pitch;
    return vec3_unit(vec3_add_scaled(vertical, heading, -tilt));
}

// A critically damped spring on the tilt e: a = w^2 e - 2 w spin. A craft on its back rolls over.
static Vec3 levelling_acceleration(const Craft *craft, float time_step) {
    const CraftMotion *motion = &craft->motion;
    Vec3 up = wanted_up(craft);
    Vec3 axis = vec3_unit_or(vec3_cross(motion->up, up), motion->forward);
    Vec3 tilt = vec3_scale(axis, trig_acos(vec3_dot(motion->up, up)));
    Vec3 tumble = vec3_on_plane(vec3_sub(motion->spin, craft->carried_spin), motion->up);
    float rate = min_float(LEVELLING_RATE * craft_pace(&craft->spec), MAX_SPRING_TURN / time_step);
    return vec3_add_scaled(vec3_scale(tilt, square(rate)), tumble, -2 * rate);
}

// The field turns the hull with the road, as it does the path: a = dw/dt.
static Vec3 update_carried_spin(Craft *craft, float time_step) {
    Vec3 change = vec3_sub(craft->field.spin, craft->carried_spin);
    craft->carried_spin = craft->field.spin;
    return vec3_scale(change, 1 / time_step);
}

void steering_update(GameEngine *engine, Craft *craft, bool is_on_wall) {
    Vec3 acceleration =
        vec3_scale(craft->ground.normal, update_yaw(craft, is_on_wall, engine->time_step));
    if (craft->ground.contact < 1) {
        Vec3 levelling = levelling_acceleration(craft, engine->time_step);
        acceleration = vec3_add_scaled(acceleration, levelling, 1 - craft->ground.contact);
    }
    acceleration = vec3_add(acceleration, update_carried_spin(craft, engine->time_step));
    Vec3 torque =
        torque_for_acceleration(craft->motion.pose.rotation, craft->inertia, acceleration);
    physics_apply_torque(engine->world, craft->body, torque);
}
