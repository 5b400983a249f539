// The torques that turn a craft on the ground and keep it level in the air.
#pragma once

#include "game/craft/craft.h"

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

// N m, for the command that the craft is obeying.
Vec3 craft_steering_torque(const GameEngine *engine, const Craft *craft);
