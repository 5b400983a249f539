// What every computer pilot does alike, in a race or an arena.
#pragma once

#include "game/craft.h"

// ---- The controller
// It turns what a pilot wants into the command that a keyboard could have sent. It works by inverse
// dynamics, running the craft's equations backward, so it asks only for what the craft can do.

// m/s^2 to its right that the craft has now, from its keel and its thrust.
float controller_lateral_acceleration(const Craft *craft);

// The steering that gives a moving craft this acceleration to its right, in m/s^2.
float controller_steer_for_acceleration(const Craft *craft, float acceleration);

// The steering that turns the nose toward a direction.
float controller_steer_toward(const Craft *craft, Vec3 direction);

// Sets the thrust and the brake that bring the craft to a speed in m/s.
void controller_hold_speed(const Craft *craft, float speed, Command *command);

// The whole command for a wanted velocity. For one behind it, the craft slows and turns.
Command controller_command_for_velocity(const Craft *craft, Vec3 velocity);
