// The helm turns what a driver wants into the command that a keyboard could have sent. It knows
// the craft's equations and runs them backward, so it asks only for what the craft can do.
#pragma once

#include "game/craft/craft.h"

// m/s^2 to its right that the craft has now, from its keel and its thrust.
float helm_side_acceleration(const Craft *craft);

// The steering that gives a moving craft this acceleration to its right, in m/s^2.
float helm_steer_for_acceleration(const Craft *craft, float acceleration);

// The steering that turns the nose toward a direction.
float helm_steer_toward(const Craft *craft, Vec3 direction);

// Sets the thrust and the brake that bring the craft to a speed in m/s.
void helm_hold_speed(const Craft *craft, float speed, Command *command);

// The whole command for a wanted velocity. For one behind it, the craft slows and turns.
Command helm_command_for_velocity(const Craft *craft, Vec3 velocity);
