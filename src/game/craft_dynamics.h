// The forces and torques on a craft: thrust and grip, the hover springs, and steering.
#pragma once

#include "game/craft.h"

// ---- Speed classes

// How many times as fast as its table says a craft is.
float craft_pace(const CraftSpec *spec);

// A row of the craft table, as it races in a class.
CraftSpec craft_spec_in_class(const CraftSpec *row, SpeedClass speed_class);

// ---- Forces
// The forces that drive, turn and stop a craft. All are in newtons and in the world's axes.

// Thrust acts along the hull's own nose (-z), wherever that points.
Vec3 thrust_force(Quat rotation, float thrust);

// Dry friction on a body of this mass that slips over the ground while `other_force` pushes it
// along. It is whatever would stop the slip within the step, but never more than `limit` = mu N:
// so a sliding body slows steadily, and one at rest stays so until the push exceeds the limit.
Vec3 dry_friction_force(Vec3 slip, Vec3 other_force, float mass, float limit, float time_step);

// The keel's force to the right, against a slide to the right at `side_speed` m/s. It would end
// the slide with the time constant `slip_time`, but is never more than `limit` = mu N.
float keel_force(float side_speed, float mass, float slip_time, float limit);

// Applies thrust, drag, the keel, brakes and pads, for the command that the craft is obeying.
void drive_update(GameEngine *engine, Craft *craft);

// What it can do on level ground of normal grip.
float craft_top_speed(const CraftSpec *spec); // m/s, with no boost
float craft_grip(const CraftSpec *spec);      // m/s^2 sideways
float craft_braking(const CraftSpec *spec);   // m/s^2, without the drag

// m/s^2 sideways, on the ground that it is over now.
float craft_grip_here(const Craft *craft);

// ---- Drifts and side shifts
// With an air brake out on the inside, a slide past the keel's limit bites again: that is a drift.

#define DRIFT_SLIP 0.17F    // The sine of the slip angle, past that limit, at which it bites fully.
#define SHIFT_INTERVAL 1.0F // s from one side shift to the next

float craft_drift_grip(const CraftSpec *spec);   // m/s^2 sideways, in a full drift
float craft_drift_grip_here(const Craft *craft); // Likewise, on the ground that it is over now.

// -1 with only the left air brake out, 1 with only the right, and otherwise 0.
float craft_air_brake_side(const Craft *craft);

// Whether the keel has no more grip to give.
bool craft_is_sliding(const Craft *craft);

// From 0, where it does not drift, to 1, where the air brake bites fully.
float craft_drift_depth(const Craft *craft);

// ---- Hover
// The hover springs: a ray down from each corner of the hull, and a force from what it finds.

#define HOVER_RANGE 2.5F // m: beyond this the craft is in the air.
#define HOVER_PULL 20.0F // m/s^2: the most with which the springs draw a craft down, over a crest.

typedef struct HoverSpring {
    float mass;          // kg that it carries
    float gravity;       // m/s^2 that presses that mass toward the ground
    float rest_height;   // m
    float natural_rate;  // rad/s
    float damping_ratio; // 1 is critical.
} HoverSpring;

// The force in N with which a spring pushes away from the ground, at `height` m and rising at
// `climb_rate` m/s. It carries its weight at the rest height, pushes harder below that and pulls
// above it, though never with more than mass * HOVER_PULL.
float hover_spring_force(HoverSpring spring, float height, float climb_rate);

// Casts the four rays, applies their forces, and notes the craft's contact with the ground.
void hover_update(GameEngine *engine, Craft *craft);

// ---- Steering
// The torques that turn a craft on the ground and keep it level in the air.

#define YAW_RESPONSE_TIME 0.06F // s in which the turn rate follows the rudder.

// Moves the rudder (-1 to 1) toward the steering asked for, so that a key gives a smooth turn:
// half lock in 0.09 s, full in 0.22 s, back to the centre in 0.1 s, and twice that fast when the
// steering is the other way.
float rudder_follow(float rudder, float wanted, float time_step);

// rad/s at full lock. It eases with speed, where a small turn already uses all the grip.
float craft_turn_rate(const CraftSpec *spec, float speed);

// The torque in N m, in the world's axes, that gives a body this angular acceleration in rad/s^2,
// also in the world's axes. `inertia` is about the body's own three axes.
Vec3 torque_for_acceleration(Quat rotation, Vec3 inertia, Vec3 acceleration);

// Applies the torque for the command that the craft is obeying. If a wall pressed on it in the last
// step, that also takes back whatever turn the wall gave it.
void steering_update(GameEngine *engine, Craft *craft, bool is_on_wall);
